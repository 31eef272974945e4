"""k-means in plain numpy. Importing scikit-learn takes longer than a small collection does."""

import numpy as np

from topicseg.arrays import Array, group_sums, squared_norms

_ROUNDS = 30


def _distances(points: Array, centres: Array) -> Array:
    """Return squared distances, less each point's own squared norm, which changes no ranking."""
    return squared_norms(centres) - 2 * points @ centres.T


def nearest(points: Array, centres: Array) -> Array:
    blocks = np.array_split(points, len(points) // 20_000 + 1)
    return np.concatenate([_distances(block, centres).argmin(axis=1) for block in blocks])


def _seeds(points: Array, count: int, rng: np.random.Generator) -> Array:
    """Choose the starting centres by greedy k-means++."""
    norms, draws = squared_norms(points), 2 + int(np.log(count))
    chosen: list[int] = []
    closest = np.full(len(points), 4 * norms.max())
    for _ in range(count):
        totals = np.cumsum(closest, dtype=float)
        drawn: Array = totals.searchsorted(totals[-1] * rng.random(draws if chosen else 1))
        distances = norms - 2 * points[drawn] @ points.T + norms[drawn, None]
        after = np.minimum(closest, distances.clip(0))
        best = after.sum(axis=1).argmin()
        chosen.append(drawn[best])
        closest = after[best]
    return points[chosen]


def fit_centres(points: Array, count: int, rng: np.random.Generator) -> Array:
    """Run Lloyd's algorithm. A centre that loses all its points stays where it is."""
    centres, labels = _seeds(points, count, rng), np.full(len(points), -1)
    for _ in range(_ROUNDS):
        before, labels = labels, nearest(points, centres)
        if np.array_equal(before, labels):
            break
        sizes = np.bincount(labels, minlength=count)
        centres[sizes > 0] = group_sums(points, labels, count)[sizes > 0] / sizes[sizes > 0, None]
    return centres


def kmeans(points: Array, count: int, rng: np.random.Generator, sample: int, starts: int) -> Array:
    """Return the labels from the best of several starts on a sample of the points."""
    drawn = points[rng.permutation(len(points))[: max(sample, count)]]
    fits = (fit_centres(drawn, count, rng) for _ in range(starts))
    return nearest(points, min(fits, key=lambda x: _distances(drawn, x).min(axis=1).sum()))
