"""Baseline: cuts at gaps drawn at random."""

import zlib

import numpy as np

from topicseg.segmenters.base import LENGTH_SWEEP, Analysis, Passage, count_for_length, strongest


def analyse(passage: Passage, *, threshold: float = 10.0) -> Analysis:
    """`threshold` is the mean length of a segment, in units."""
    size = passage.size
    text_seed = zlib.crc32("".join(passage.units).encode())
    draws = np.random.default_rng([passage.seed, text_seed]).random(size)
    return Analysis(
        size,
        lambda: draws,
        lambda length: strongest(draws, count_for_length(size, length), ()),
        lambda count: strongest(draws, count, ()),
        threshold,
        LENGTH_SWEEP,
    )
