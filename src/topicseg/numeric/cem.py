"""Classification EM for a mixture of multinomials, in two forms."""

from dataclasses import dataclass

import numpy as np

from topicseg.numeric.arrays import Array, Sparse, dense, group_sums, one_hot

# --- Classification EM (Celeux and Govaert 1992) for a mixture of multinomials.


@dataclass(frozen=True)
class Fit:
    log_joint: Array  # rows × clusters

    @property
    def labels(self) -> Array:
        return self.log_joint.argmax(axis=1)

    @property
    def likelihood(self) -> float:
        """Return the classification log likelihood, Eq. 6 of Caillet et al."""
        return float(self.log_joint.max(axis=1).sum())


def margins(scores: Array) -> Array:
    """Return how far each row's best score is above its second best."""
    ordered = np.sort(scores, axis=1)
    return ordered[:, -1] - ordered[:, -min(2, scores.shape[1])]


def log_parameters(totals: Array, labels: Array) -> tuple[Array, Array]:
    """Return the Laplace-smoothed priors and feature probabilities of Eq. 10, in logs.

    `totals` holds each cluster's count of each feature.
    """
    clusters, features = totals.shape
    priors = (np.bincount(labels, minlength=clusters) + 1) / (len(labels) + clusters)
    return np.log(priors), np.log((totals + 1) / (totals.sum(axis=1, keepdims=True) + features))


def cem(counts: Sparse, clusters: int, *, rounds: int, rng: np.random.Generator) -> Fit:
    """Start from a random partition, and stop when no row moves."""
    labels = rng.permutation(counts.shape[0]) % clusters
    totals = group_sums(counts, labels, clusters)
    for _ in range(rounds):
        log_priors, log_features = log_parameters(totals, labels)
        fit = Fit(counts @ log_features.T.astype(counts.dtype, order="C") + log_priors)
        before, labels = labels, fit.labels
        if not len(moved := np.flatnonzero(labels != before)):
            break
        moves = one_hot(labels[moved], clusters) - one_hot(before[moved], clusters)
        totals += dense(moves.T.tocsr() @ counts[moved])
    return fit


# --- Classification EM in which a row never votes for its own cluster.
#
# Plain CEM barely moves sparse rows: their rare terms hold them where they started.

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
