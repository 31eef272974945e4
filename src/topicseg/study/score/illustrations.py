"""The numbers behind the two figures that show a method at work."""

from collections.abc import Mapping
from typing import Any

from topicseg.arrays import Matrix
from topicseg.segmenters import c99, transeg
from topicseg.segmenters.base import Passage
from topicseg.study.data.corpus import Document
from topicseg.study.predict.tuning import Tuned
from topicseg.study.rows import Variant

_SHOWN_UNITS = 200


def illustrate(
    document: Document,
    language: str,
    vectors: Matrix,
    cuts: Mapping[str, Tuned],
    params: Mapping[str, Any],
) -> dict[str, Any]:
    """Compute both figures' data. `cuts` and `params` have an entry for c99 and for transeg."""
    counts = Passage(document.units[:_SHOWN_UNITS], language).counts.matrix
    mask = {key: value for key, value in params["c99"].items() if key == "mask"}
    settings = {key: value for key, value in params["transeg"].items() if key != "threshold"}
    shown = {"c99": Variant.OWN, "transeg": Variant.TUNED_F1}
    marks: dict[str, Any] = {
        method: cuts[method].cuts(cuts[method].predictions.test[0][0], variant)
        for method, variant in shown.items()
    }
    marks["gold"] = document.gold.cuts
    choice = cuts["transeg"].choices.get(Variant.TUNED_F1)
    return {
        "ranks": c99.rank_matrix(counts, **mask).round(2).tolist(),
        "transition": transeg.scores(vectors, **settings)[0][:_SHOWN_UNITS].tolist(),
        "threshold": choice.level if choice else params["transeg"].get("threshold", float("nan")),
        **{name: [cut for cut in places if cut < _SHOWN_UNITS] for name, places in marks.items()},
    }
