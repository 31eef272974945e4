"""Kernel change-point detection on sentence embeddings, by ruptures' `KernelCPD`."""

from typing import Annotated

import numpy as np
from annotated_types import Interval

from topicseg.core.segmentation import Segmentation
from topicseg.numeric.arrays import dense, unit_rows
from topicseg.numeric.search import even_split
from topicseg.segmenters.base import Analysis, Passage
from topicseg.study.predict.rivals.segmenters import check_size, squared_errors, vectors_of

_SHORTEST = 2
_MOST_CUTS = 200  # without a count
_USUAL_SIZE = 100
_SWEEP = (0, *np.geomspace(0.5, 20, 28).round(3).tolist(), 1000)


def analyse(
    passage: Passage,
    *,
    centred: bool = False,
    growth: Annotated[float, Interval(ge=0, le=1)] = 0,
    threshold: float = 1.5,
) -> Analysis:
    """A cut costs `threshold` × (units / 100) ** `growth`. `centred` takes the text's mean away.

    One search gives the best split for every number of cuts, and each penalty picks among them.
    """
    from ruptures import KernelCPD

    check_size(passage, "Kernel change-point detection")
    size, vectors = passage.size, dense(vectors_of(passage, "embeddings"))
    vectors = unit_rows(vectors - vectors.mean(axis=0) if centred else vectors)
    # On unit vectors the linear kernel is the cosine, and ruptures computes it faster.
    search = KernelCPD("linear", min_size=_SHORTEST).fit(vectors)

    def with_count(count: int) -> Segmentation:
        if count == 1 or count * _SHORTEST > size:
            return even_split(size, count)
        return Segmentation.at(size, search.predict(n_bkps=count - 1)[:-1])

    most = min(size // _SHORTEST, _MOST_CUTS + 1)
    splits = [with_count(count) for count in range(most, 0, -1)][::-1]
    errors = squared_errors(vectors)
    costs = np.array([errors[(0, *s.cuts), (*s.cuts, size)].sum() for s in splits])

    def at_threshold(level: float) -> Segmentation:
        penalty = level * (size / _USUAL_SIZE) ** growth
        return splits[int(np.argmin(costs + penalty * np.arange(most)))]

    return Analysis(size, lambda: np.zeros(size), at_threshold, with_count, threshold, _SWEEP)
