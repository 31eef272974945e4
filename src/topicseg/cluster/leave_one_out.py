"""Classification EM in which a row never votes for its own cluster.

Plain CEM barely moves sparse rows: their rare terms hold them where they started.
"""

import numpy as np

from topicseg.arrays import Array, Sparse, group_sums
from topicseg.cluster.cem import Fit

_PRIOR_SHARE = 0.1
_SETTLED_SHARE = 0.002


def refine(weights: Sparse, labels: Array, clusters: int, rounds: int) -> Fit:
    """Improve `labels` without emptying a cluster. Each row of `weights` sums to 1."""
    size = weights.shape[0]
    rows = np.repeat(np.arange(size), np.diff(weights.indptr))
    mass = weights.sum(axis=1)
    background = (weights.sum(axis=0) / mass.sum() + 1 / weights.shape[1]) / 2
    prior = _PRIOR_SHARE * mass.sum() / clusters * background
    fit = Fit(np.eye(clusters)[labels])
    for _ in range(rounds):
        totals = (group_sums(weights, labels, clusters) + prior).astype(np.float32)
        sums = totals.sum(axis=1)
        scores = weights @ np.log(totals / sums[:, None]).T
        own_share = weights.data / totals[labels[rows], weights.indices]
        without_self = np.bincount(
            rows, weights.data * np.log1p(-own_share.clip(max=0.999999)), size
        )
        scores[np.arange(size), labels] += without_self - mass * np.log1p(-mass / sums[labels])
        moved = scores.argmax(axis=1)
        if len(np.unique(moved)) < len(np.unique(labels)):
            break
        fit, settled = Fit(scores), np.mean(moved != labels) <= _SETTLED_SHARE
        labels = moved
        if settled:
            break
    return fit
