"""TextTiling on sentence embeddings (Solbiati et al. 2021)."""

from typing import Literal

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from topicseg.numeric.arrays import Positive, dense, unit_rows
from topicseg.segmenters.base import Analysis, Passage
from topicseg.study.predict.rivals.segmenters import valley_analysis, vectors_of

# The width of each moving average, in gaps. "wide" is the source's smoothing, made for meetings.
_PASSES = {False: (), True: (3,), "wide": (10, 10)}


def analyse(
    passage: Passage,
    *,
    window: Positive = 15,
    smooth: bool | Literal["wide"] = True,
    threshold: float = 0.0,
) -> Analysis:
    """Each side of a gap is the element-wise maximum of its `window` units."""
    vectors = dense(vectors_of(passage, "embeddings"))
    padded = np.pad(vectors, ((window - 1, window - 1), (0, 0)), mode="edge")
    pooled = unit_rows(sliding_window_view(padded, window, axis=0).max(axis=2))
    curve = (pooled[: passage.size - 1] * pooled[window:]).sum(axis=1)
    for number, width in enumerate(_PASSES[smooth]):
        # An even width leans half a gap to one side, so the second pass leans to the other.
        margins = (width // 2, (width - 1) // 2)[:: -1 if number else 1]
        curve = sliding_window_view(np.pad(curve, margins, mode="edge"), width).mean(axis=1)
    return valley_analysis(curve, threshold)
