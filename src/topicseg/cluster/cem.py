"""Classification EM (Celeux and Govaert 1992) for a mixture of multinomials."""

from dataclasses import dataclass

import numpy as np

from topicseg.arrays import Array, Sparse, group_sums


@dataclass(frozen=True)
class Fit:
    log_joint: Array  # rows × clusters

    @property
    def labels(self) -> Array:
        return self.log_joint.argmax(axis=1)

    @property
    def likelihood(self) -> float:
        """The classification log likelihood, Eq. 6 of Caillet et al."""
        return float(self.log_joint.max(axis=1).sum())


def margins(scores: Array) -> Array:
    """How far each row's best score is above its second best."""
    ordered = np.sort(scores, axis=1)
    return ordered[:, -1] - ordered[:, -min(2, scores.shape[1])]


def log_parameters(counts: Sparse, labels: Array, clusters: int) -> tuple[Array, Array]:
    """Laplace-smoothed priors and feature probabilities: Eq. 10, with rows that sum to 1."""
    priors = (np.bincount(labels, minlength=clusters) + 1) / (len(labels) + clusters)
    totals = group_sums(counts, labels, clusters) + 1
    return np.log(priors), np.log(totals / totals.sum(axis=1, keepdims=True))


def cem(counts: Sparse, clusters: int, *, rounds: int, rng: np.random.Generator) -> Fit:
    """Start from a random partition, and stop when no row moves."""
    labels = rng.permutation(counts.shape[0]) % clusters
    for _ in range(rounds):
        log_priors, log_features = log_parameters(counts, labels, clusters)
        fit = Fit(counts @ log_features.T + log_priors)
        if np.array_equal(fit.labels, labels):
            break
        labels = fit.labels
    return fit
