"""TreeSeg (Gklezakos et al. 2024): top-down splits that most lower the squared error.

That is ruptures' `Binseg` with the `l2` cost.
"""

from typing import Annotated, Any

import numpy as np
from annotated_types import Ge

from topicseg.core.segmentation import Segmentation
from topicseg.numeric.arrays import Array, Positive, dense, unit_rows
from topicseg.numeric.search import even_split, strongest
from topicseg.segmenters.base import Analysis, Passage
from topicseg.study.predict.rivals.segmenters import check_size, squared_errors, vectors_of

_SWEEP = (0, *np.geomspace(0.3, 40, 30).round(3).tolist(), 1000)


def _search(vectors: Array, shortest: int) -> Any:
    from ruptures import Binseg
    from ruptures.costs import CostL2

    cost = CostL2()
    # ruptures would take each candidate segment's variance anew. A table has them all at once.
    cost.error = squared_errors(vectors).item
    return Binseg(custom_cost=cost, min_size=shortest, jump=1).fit(vectors)


def analyse(
    passage: Passage,
    *,
    context: Annotated[int, Ge(0)] = 4,
    shortest: Positive = 5,
    threshold: float = 2.0,
) -> Analysis:
    """A unit's vector is the mean of its own and of the `context` before it.

    Without a count, splitting stops at the first gain that is not above `threshold`.
    """
    check_size(passage, "TreeSeg")
    size, vectors = passage.size, dense(vectors_of(passage, "embeddings"))
    totals = np.cumsum(np.pad(vectors, ((context + 1, 0), (0, 0))), axis=0, dtype=float)
    search = _search(unit_rows(totals[context + 1 :] - totals[:size]), min(shortest, size // 2))

    def at_threshold(level: float) -> Segmentation:
        return Segmentation.at(size, search.predict(pen=level)[:-1])

    def with_count(count: int) -> Segmentation:
        """Split into `count` segments. If none is long enough to split again, even cuts fill up."""
        cuts = search.predict(n_bkps=min(count, size // search.min_size) - 1)[:-1]
        is_even = np.isin(np.arange(size), even_split(size, count).cuts)
        return strongest(is_even.astype(float), count, cuts)

    return Analysis(size, lambda: np.zeros(size), at_threshold, with_count, threshold, _SWEEP)
