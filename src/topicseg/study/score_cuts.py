"""Scores of stored cuts, in percent, with one sample for each document or each seed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

import numpy as np

from topicseg.corpus import Document
from topicseg.errors import TopicsegError
from topicseg.metrics.boundaries import matches, precision_recall_f1
from topicseg.metrics.linear import linear_scores
from topicseg.metrics.windows import default_window
from topicseg.segmentation import Segmentation

_BOUNDARY_METRICS = ("precision", "recall", "f1")


def _boundary_scores(gold: Sequence[int], cuts: Sequence[int], tolerance: int) -> tuple[float, ...]:
    return precision_recall_f1(len(matches(gold, cuts, tolerance)), len(cuts), len(gold))


def document_scores(gold: Segmentation, cuts: Sequence[int], *, as_paper: bool) -> dict[str, float]:
    scores = linear_scores(reference=gold, predicted=Segmentation.at(gold.size, cuts))
    if as_paper:
        hits = len(matches(gold.cuts, cuts))
        extras = {
            "strict": _boundary_scores(gold.cuts, cuts, 0),
            "within_1": _boundary_scores(gold.cuts, cuts, 1),
            "with_first": precision_recall_f1(hits + 1, len(cuts) + 1, gold.count),
        }
        for kind, values in extras.items():
            scores |= {f"{m}_{kind}": v for m, v in zip(_BOUNDARY_METRICS, values, strict=True)}
    return {metric: 100 * value for metric, value in scores.items()} | {"segments": len(cuts) + 1}


def score(
    documents: Sequence[Document], predictions: Mapping[str, Any], *, as_paper: bool
) -> dict[str, Any]:
    scored = [i for i, d in enumerate(documents) if default_window(d.gold) < d.gold.size]
    if not any(documents[i].gold.cuts for i in scored):
        raise TopicsegError("no document has a gold boundary. Check the reader and the files.")
    by_seed = len({d.tags.get("seed") for d in documents}) > 1
    groups = defaultdict(list)
    for i in scored:
        groups[documents[i].tags["seed"] if by_seed else i].append(i)
    samples: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    curves = {}
    for method, stored in predictions.items():
        for suffix, runs in stored["variants"].items():
            for group in groups.values():
                pairs = ((documents[i].gold, cuts) for i in group for cuts in runs[i])
                rows = [document_scores(gold, cuts, as_paper=as_paper) for gold, cuts in pairs]
                for metric in rows[0]:
                    samples[method + suffix][metric].append(fmean(r[metric] for r in rows))
        if any(stored["swept"]):
            points = [
                [_boundary_scores(documents[i].gold.cuts, cuts, 2) for cuts in stored["swept"][i]]
                for i in scored
            ]
            curves[method] = (100 * np.mean(points, axis=0)[:, [1, 0]]).tolist()
    first_draw = [d for d in documents if d.tags.get("seed") == documents[0].tags.get("seed")]
    facts = {
        "texts": len(first_draw),
        "words": sum(d.words for d in first_draw),
        "sentences": sum(d.gold.size for d in first_draw),
        "segments": sum(d.gold.count for d in first_draw),
    }
    over = "seeds" if by_seed else "documents"
    return {"over": over, "samples": samples, "curves": curves, "facts": facts}
