"""Baseline: cuts at gaps drawn at random."""

import zlib

import numpy as np

from topicseg.core.segmentation import Segmentation
from topicseg.segmenters.base import LENGTH_SWEEP, Analysis, Passage, count_for_length


def analyse(passage: Passage, *, threshold: float = 10.0) -> Analysis:
    """Cut at random gaps. `threshold` is the mean length of a segment, in units."""
    size = passage.size
    text_seed = zlib.crc32("".join(passage.units).encode())
    draws = np.random.default_rng([passage.seed, text_seed]).random(size)
    gaps = (np.argsort(-draws[1:], kind="stable") + 1).tolist()

    def with_count(count: int) -> Segmentation:
        return Segmentation(size, tuple(sorted(gaps[: count - 1])))

    return Analysis(
        size,
        lambda: draws,
        lambda length: with_count(count_for_length(size, length)),
        with_count,
        threshold,
        LENGTH_SWEEP,
    )
