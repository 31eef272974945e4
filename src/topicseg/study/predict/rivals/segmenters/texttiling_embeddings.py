"""TextTiling on sentence embeddings (Solbiati et al. 2021)."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from topicseg.arrays import Positive, dense, unit_rows
from topicseg.segmenters.base import Analysis, Passage
from topicseg.study.predict.rivals.segmenters._shared import valley_analysis, vectors_of


def analyse(
    passage: Passage, *, window: Positive = 15, smooth: bool = True, threshold: float = 0.0
) -> Analysis:
    """Each side of a gap is the element-wise maximum of its `window` units."""
    vectors = dense(vectors_of(passage, "embeddings"))
    padded = np.pad(vectors, ((window - 1, window - 1), (0, 0)), mode="edge")
    pooled = unit_rows(sliding_window_view(padded, window, axis=0).max(axis=2))
    curve = (pooled[: passage.size - 1] * pooled[window:]).sum(axis=1)
    if smooth:
        curve = np.convolve(np.pad(curve, 1, mode="edge"), np.ones(3) / 3, mode="valid")
    return valley_analysis(curve, threshold)
