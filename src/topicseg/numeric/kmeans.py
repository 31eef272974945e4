"""k-means, and X-means, which also chooses the number of clusters."""

from collections import deque

import numpy as np

from topicseg.numeric.arrays import Array, Matrix, group_sums, squared_norms

# --- k-means in plain numpy. Importing scikit-learn takes longer than a small collection does.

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


# --- X-means (Pelleg and Moore 2000) for sparse or dense points: split while the BIC rises.

_LLOYD_ROUNDS = 30
# Identical points have no variance, and so an infinite likelihood.
_MIN_VARIANCE = 1e-12


def bic(sizes: Array, squared_error: float, dimensions: int) -> float:
    """Return the BIC of spherical Gaussians that share one variance."""
    points, clusters = sizes.sum(), len(sizes)
    variance = max(squared_error / (dimensions * (points - clusters)), _MIN_VARIANCE)
    log_likelihood = (
        (sizes * np.log(sizes / points)).sum()
        - points * dimensions / 2 * np.log(2 * np.pi * variance)
        - dimensions * (points - clusters) / 2
    )
    return float(log_likelihood - clusters * (dimensions + 1) / 2 * np.log(points))


def _two_means(points: Matrix, rng: np.random.Generator) -> tuple[Array, float]:
    """Run 2-means from random halves. Return each point's side, and the squared error saved."""
    size, transposed = points.shape[0], points.T
    total = transposed @ np.ones(size, points.dtype)
    side = rng.permutation(size) < size // 2
    for remaining in reversed(range(_LLOYD_ROUNDS)):
        chosen, chosen_sum = int(side.sum()), transposed @ side.astype(points.dtype)
        near, far = chosen_sum / chosen, (total - chosen_sum) / (size - chosen)
        moved = points @ (near - far) > (near @ near - far @ far) / 2
        if not remaining or moved.all() or not moved.any() or np.array_equal(moved, side):
            break
        side = moved
    return side, float(chosen * (size - chosen) / size * ((near - far) ** 2).sum())


def xmeans(points: Matrix, *, max_clusters: int, seed: int) -> Array:
    """Return the cluster of each point. As in Caillet et al., the first split is always made."""
    rng = np.random.default_rng(seed)
    size, dimensions = points.shape
    norms = squared_norms(points)
    labels = np.zeros(size, int)
    clusters = 1
    pending = deque([np.arange(size)])
    while pending and clusters < max_clusters:
        members = pending.popleft()
        if len(members) < 3:
            continue
        block = points[members]
        error = norms[members].sum() - (block.sum(axis=0) ** 2).sum() / len(members)
        side, saved = _two_means(block, rng)
        whole = bic(np.array([len(members)]), error, dimensions)
        if clusters == 1 or bic(np.bincount(side), error - saved, dimensions) > whole:
            labels[members[side]] = clusters
            clusters += 1
            pending += [members[~side], members[side]]
    return labels
