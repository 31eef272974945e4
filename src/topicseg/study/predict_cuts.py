"""Running one segmenter over one dataset."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from topicseg.corpus import Corpus, Document
from topicseg.errors import about
from topicseg.metrics.boundaries import matches, precision_recall_f1
from topicseg.metrics.windows import default_window, pk
from topicseg.segmentation import Segmentation
from topicseg.segmenters.base import Analysis

Analyser = Callable[[Sequence[str], int], Analysis]
_CALIBRATION_DOCUMENTS = 50


def _error(gold: Segmentation, predicted: Segmentation, protocol: str) -> float:
    if protocol == "benchmark":
        window = default_window(gold)
        return pk(reference=gold, predicted=predicted, window=window) if window < gold.size else 0
    hits = len(matches(gold.cuts, predicted.cuts))
    return 1 - precision_recall_f1(hits, len(predicted.cuts), len(gold.cuts))[2]


def _common_sweep(analyses: Sequence[Analysis]) -> list[float]:
    sweeps = [analysis.sweep for analysis in analyses if analysis.sweep]
    return np.median(sweeps, axis=0).tolist() if sweeps else []


def _calibrate(
    dev: Sequence[Document], analyse: Analyser, protocol: str
) -> tuple[Any, list[float]]:
    """The threshold that does best on dev, and the values tried."""
    cases = [(d.gold, analyse(d.units, 0)) for d in dev[:_CALIBRATION_DOCUMENTS]]
    sweep = _common_sweep([analysis for _, analysis in cases])

    def error(level: float) -> float:
        return sum(_error(gold, a.split(threshold=level), protocol) for gold, a in cases)

    return min(sweep, key=error, default=None), sweep


def predict(
    corpus: Corpus, analyse: Analyser, *, protocol: str, threshold: str, seeds: int
) -> dict[str, Any]:
    """Cuts by variant, test document and seed. Gold gives a segmenter nothing but the count."""
    needs_dev = threshold != "own" or protocol == "cell"
    tuned, sweep = _calibrate(corpus.dev if needs_dev else [], analyse, protocol)
    levels = {"own": {"": None}, "dev": {"": tuned}, "both": {"": None, "_tuned": tuned}}[threshold]
    variants, swept = defaultdict(list), []
    for document in corpus.test:
        # A variant that is itself drawn once per seed needs no more draws than that.
        is_redrawn = protocol == "controlled" or corpus.test[-1].tags.get("seed")
        with about(document.name):
            analyses = [analyse(document.units, seed) for seed in range(1 if is_redrawn else seeds)]
        for suffix, level in levels.items():
            variants[suffix].append([a.split(threshold=level).cuts for a in analyses])
        if protocol == "benchmark":
            variants["_k"].append([a.split(document.gold.count).cuts for a in analyses])
        if protocol == "cell":
            swept.append([analyses[0].split(threshold=level).cuts for level in sweep])
    return {"variants": variants, "swept": swept, "dev_threshold": tuned}
