"""The sequential information bottleneck (Slonim, Friedman and Tishby 2002), by sib-clustering."""

from scipy.sparse import csr_matrix

from topicseg.finders.base import Assignment, Collection
from topicseg.numeric.arrays import Positive
from topicseg.numeric.cem import margins
from topicseg.study.predict.rivals.finders import given


def find(
    collection: Collection, count: int | None, seed: int, *, restarts: Positive = 10
) -> Assignment:
    from sib import SIB

    counts = csr_matrix(collection.matrix, dtype=int)
    model = SIB(given(count), random_state=seed, n_init=restarts, n_jobs=1, fast_log=True).fit(
        counts
    )
    return Assignment(model.labels_, margins(-model.costs_))
