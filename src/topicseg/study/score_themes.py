"""Scores of stored themes, in percent, with one sample for each seed."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from topicseg.arrays import Array
from topicseg.corpus import Corpus
from topicseg.metrics.clusters import class_counts, confidence_curve, theme_scores
from topicseg.metrics.linear import linear_scores
from topicseg.segmentation import Segmentation

_CURVE_POINTS = 50


def _cut(labels: Array) -> Segmentation:
    return Segmentation.at(len(labels), np.flatnonzero(np.diff(labels)) + 1)


def _run_scores(classes: Array, labels: Array, orders: Mapping[str, Array]) -> dict[str, float]:
    scores = theme_scores(classes, labels)
    for name, order in orders.items():
        read = linear_scores(
            reference=_cut(classes[order]), predicted=_cut(labels[order]), tolerance=0
        )
        scores |= {f"{metric}_{name}": read[metric] for metric in ("f1", "pk", "windowdiff")}
    return {metric: 100 * value for metric, value in scores.items()} | {"themes": len(set(labels))}


def score(
    corpus: Corpus,
    orders: Mapping[str, Array],
    predictions: Mapping[str, tuple[list[str], dict[str, Array]]],
) -> dict[str, Any]:
    names, classes = np.unique([d.labels[0] for d in corpus.documents], return_inverse=True)
    samples, curves, counts = {}, {}, {}
    for finder, (suffixes, arrays) in predictions.items():
        settings = zip(suffixes, arrays["labels"], arrays["confidence"], strict=True)
        for suffix, labels, confidence in settings:
            method = finder + suffix
            rows = [
                _run_scores(classes, run, {name: orders[name][seed] for name in orders})
                for seed, run in enumerate(labels)
            ]
            runs = zip(labels, confidence, strict=True)
            swept = 100 * np.array([confidence_curve(classes, *run, _CURVE_POINTS) for run in runs])
            samples[method] = {metric: [row[metric] for row in rows] for metric in rows[0]}
            samples[method]["curve_precision"] = swept[:, :, 1].mean(axis=1).tolist()
            curves[method] = swept.mean(axis=0).tolist()
            counts[method] = np.mean([class_counts(classes, run) for run in labels], 0).tolist()
    sizes = dict(zip(names.tolist(), np.bincount(classes).tolist(), strict=True))
    return {
        "over": "seeds",
        "samples": samples,
        "curves": curves,
        "counts": counts,
        "classes": sizes,
    }
