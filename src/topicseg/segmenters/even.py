"""Baseline: segments of equal length."""

from dataclasses import replace

from topicseg.numeric.search import even_split
from topicseg.segmenters.base import LENGTH_SWEEP, Analysis, Passage, count_for_length, no_evidence


def analyse(passage: Passage, *, threshold: float = 10.0) -> Analysis:
    """Cut at equal steps. `threshold` is the length of a segment, in units."""
    size = passage.size
    return replace(
        no_evidence(size),
        at_threshold=lambda length: even_split(size, count_for_length(size, length)),
        threshold=threshold,
        sweep=LENGTH_SWEEP,
    )
