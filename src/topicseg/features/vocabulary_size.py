"""Measures the vocabulary that U00 and BayesSeg smooth over, and the length that prices a cut."""

from typing import Annotated, NamedTuple

import numpy as np
from annotated_types import Ge

from topicseg.arrays import Sparse, one_hot

Context = Annotated[int, Ge(2)] | None
_LONG_TEXT = 200  # units; up to here, the methods are exactly as published


class Scale(NamedTuple):
    vocabulary: float
    words: float


def scale_of(counts: Sparse, context: int | None) -> Scale:
    """Count the distinct terms and words of the text or, in a long one, of `context` units of it.

    Smoothing over all the words of a long text drowns the few that a segment repeats.
    """
    size = counts.shape[0]
    blocks = max(1, round(size / context)) if context and size > _LONG_TEXT else 1
    pooled = one_hot(np.arange(size) * blocks // size, blocks).T @ counts
    return Scale(max(pooled.nnz / blocks, 1), max(counts.sum() / blocks, 2))
