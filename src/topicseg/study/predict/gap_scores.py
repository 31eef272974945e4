"""Turns a score for each gap into cuts, at any threshold or with the count given."""

from collections.abc import Sequence

import numpy as np

from topicseg.core.segmentation import Segmentation
from topicseg.segmenters.base import Analysis
from topicseg.study.predict.answers import Answer

_SHARES_CUT = np.concatenate([np.linspace(0.9, 0.35, 8), np.geomspace(0.3, 0.0005, 40), [0]])


class ScoredGaps(Analysis):
    """Its thresholds are on the scale of its scores, and so come from a whole corpus."""


def analysis_of(answer: Answer) -> ScoredGaps:
    """Cut wherever the score is above a threshold. NaN stands for the answer's own cuts."""
    scores, own = np.array(answer.scores), answer.given_cuts.segmentation()
    best_first = np.argsort(-scores[1:], kind="stable") + 1

    def at_threshold(level: float) -> Segmentation:
        above = np.flatnonzero(scores[1:] > level) + 1
        return own if np.isnan(level) else Segmentation(answer.size, tuple(above.tolist()))

    def with_count(count: int) -> Segmentation:
        return Segmentation.at(answer.size, best_first[: count - 1])

    return ScoredGaps(answer.size, lambda: scores, at_threshold, with_count, np.nan)


def levels_of(analyses: Sequence[ScoredGaps]) -> list[float]:
    """Return rising thresholds, which cut from most of these texts' gaps down to none."""
    scores = np.concatenate([analysis.evidence()[1:] for analysis in analyses])
    return np.unique(np.quantile(scores, 1 - _SHARES_CUT, method="lower")).tolist()
