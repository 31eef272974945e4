"""Classification EM (Celeux and Govaert 1992) for a mixture of multinomials."""

from dataclasses import dataclass

import numpy as np

from topicseg.arrays import Array, Sparse, dense, group_sums, one_hot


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
