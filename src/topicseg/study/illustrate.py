"""The numbers behind the two figures that show a method at work."""

from collections.abc import Mapping
from typing import Any

from topicseg.arrays import Matrix
from topicseg.corpus import Document
from topicseg.segmenters import c99, transeg
from topicseg.segmenters.base import Passage

_SHOWN_UNITS = 200


def illustrate(
    document: Document,
    language: str,
    vectors: Matrix,
    cuts: Mapping[str, Any],
    params: Mapping[str, Any],
) -> dict[str, Any]:
    """`cuts` and `params` hold the stored predictions and the parameters of c99 and transeg."""
    counts = Passage(document.units[:_SHOWN_UNITS], language).counts.matrix
    mask = {key: value for key, value in params["c99"].items() if key == "mask"}
    settings = {key: value for key, value in params["transeg"].items() if key != "threshold"}
    marks = {method: stored["variants"][""][0][0] for method, stored in cuts.items()}
    marks["gold"] = document.gold.cuts
    return {
        "ranks": c99.rank_matrix(counts, **mask).round(2).tolist(),
        "transition": transeg.scores(vectors, **settings)[0][:_SHOWN_UNITS].tolist(),
        "threshold": cuts["transeg"]["dev_threshold"]
        or params["transeg"].get("threshold", float("nan")),
        **{name: [cut for cut in places if cut < _SHOWN_UNITS] for name, places in marks.items()},
    }
