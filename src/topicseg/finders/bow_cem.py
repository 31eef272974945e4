"""BOW with CEM (Caillet et al. 2004): Classification EM on the bag of words."""

import numpy as np

from topicseg.finders.base import Assignment, Collection, candidate_counts
from topicseg.numeric.arrays import Positive, Sparse
from topicseg.numeric.cem import Fit, cem, margins


def cluster(counts: Sparse, count: int | None, seed: int, restarts: int, rounds: int) -> Assignment:
    """Keep the likeliest restart and, without a count, the number of themes with the best BIC."""
    rng, counts = np.random.default_rng(seed), counts.astype(np.float32)

    def bic(fit: Fit) -> float:
        return fit.likelihood - fit.log_joint.shape[1] * counts.shape[1] / 2 * np.log(counts.sum())

    sizes = [count] if count else candidate_counts(counts.shape[0])
    fits = (cem(counts, size, rounds=rounds, rng=rng) for size in sizes for _ in range(restarts))
    best = max(fits, key=bic)
    return Assignment(best.labels, margins(best.log_joint))


def find(
    collection: Collection,
    count: int | None,
    seed: int,
    *,
    restarts: Positive = 1,
    rounds: Positive = 30,
) -> Assignment:
    return cluster(collection.matrix, count, seed, restarts, rounds)
