"""The default segmenter. It is trained: docs/methods.md says on what.

It predicts how many segments a text has, finds a posterior over the segmentations with about that
many, and picks the one that is expected to score best.
"""

from collections.abc import Mapping
from functools import cache

from topicseg.segmenters._search.analysis import Analysis, Passage
from topicseg.segmenters.default.evidence import Evidence
from topicseg.segmenters.default.model import Model
from topicseg.segmenters.default.profile import Profile
from topicseg.segmenters.default.weights import Settings, Weights, shipped

_SWEEP = (-100, -10, -5, -2, 0, 1, 2, 3, 4, 6, 8, 10, 12, 16, 100)


def evidence_of(passage: Passage, weights: Weights | None) -> Evidence:
    """Without weights, there is no learned cue and no word vector."""
    profile = Profile.of(passage, weights.lexicon if weights else None)
    return Evidence.of(profile, weights.network if weights else None)


def analysis_of(model: Model, threshold: float = 0.0) -> Analysis:
    return Analysis(
        model.size,
        lambda: model.chances,
        cache(lambda level: model.at_thresholds([level])[0]),
        cache(model.with_count),
        threshold,
        _SWEEP,
        evidence_is_probability=True,
        at_thresholds=model.at_thresholds,
    )


def analyse_with(passage: Passage, settings: Mapping[str, Settings]) -> Analysis:
    """With settings, by reading, that were fitted to a user's examples."""
    evidence = evidence_of(passage, shipped())
    return analysis_of(Model(evidence, {**shipped().settings, **settings}[evidence.reading]))


def analyse(passage: Passage, *, threshold: float = 0.0, learned: bool = True) -> Analysis:
    """A higher `threshold` asks more of each cut. `learned` false leaves the learned cue out."""
    evidence = evidence_of(passage, shipped() if learned else None)
    return analysis_of(Model(evidence, shipped().settings[evidence.reading]), threshold)
