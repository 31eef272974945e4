"""The default theme finder.

LSA vectors are smoothed over their neighbour graph and cut by k-means. The best of several starts
is then refined on the terms themselves, which recovers what the projection blurred.
"""

import warnings
from typing import Annotated

import numpy as np
from annotated_types import Ge
from scipy import sparse

from topicseg.arrays import Array, Sparse, unit_rows
from topicseg.cluster.cem import margins
from topicseg.cluster.leave_one_out import refine
from topicseg.cluster.neighbours import modularity, neighbour_graph
from topicseg.cluster.runs import smooth_runs
from topicseg.features.counts import tfidf
from topicseg.features.lsa import truncated_svd
from topicseg.finders.base import Assignment, Collection, candidate_counts

Positive = Annotated[int, Ge(1)]
_KMEANS_SAMPLE = 6000
_TRIAL_ROUNDS, _FINAL_ROUNDS = 3, 15
_MODULARITY_TOLERANCE = 0.01
# Terms are not independent evidence: a paragraph counts as this many at most.
_EFFECTIVE_TERMS = 5


def _centred(vectors: Array) -> Array:
    rows = unit_rows(vectors)
    return unit_rows((rows - rows.mean(axis=0)) * rows.any(axis=1, keepdims=True))


def _order_links(vectors: Array, runs: list[Array], graph: Sparse) -> Sparse:
    """Links between consecutive paragraphs, as heavy as the order is informative."""
    before = np.concatenate([run[:-1] for run in runs])
    after = np.concatenate([run[1:] for run in runs])
    likeness = np.einsum("ij,ij->i", vectors[before], vectors[after]).sum() / max(len(before), 1)
    weight = max(likeness, 0) * graph.nnz / len(vectors)
    links = sparse.csr_array(
        (np.full(len(before), weight, np.float32), (before, after)), graph.shape
    )
    return links + links.T


def _kmeans(points: Array, count: int, rng: np.random.Generator) -> Array:
    from sklearn.cluster import KMeans  # slow to import, and a config check loads this module
    from sklearn.exceptions import ConvergenceWarning

    sample = points[rng.permutation(len(points))[: max(_KMEANS_SAMPLE, count)]]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # fewer distinct points than themes
        model = KMeans(count, n_init=2, max_iter=30, random_state=rng.integers(2**31)).fit(sample)
    return model.predict(points)


def _estimate_count(points: Array, graph: Sparse, rng: np.random.Generator) -> int:
    """The fewest themes that cut the graph about as well as any number does."""
    fits = {k: modularity(graph, _kmeans(points, k, rng)) for k in candidate_counts(len(points))}
    return min(k for k, fit in fits.items() if fit >= max(fits.values()) - _MODULARITY_TOLERANCE)


def find(
    collection: Collection,
    count: int | None,
    seed: int,
    *,
    dimensions: Positive = 100,
    neighbours: Positive = 15,
    smoothing: Annotated[int, Ge(0)] = 5,
    restarts: Positive = 10,
) -> Assignment:
    rng = np.random.default_rng(seed)
    weights = tfidf(collection.matrix).astype(np.float32)
    rows, values, _ = truncated_svd(weights, dimensions, seed)
    vectors = _centred(rows * values)
    if collection.vectors is not None:
        vectors = unit_rows(np.hstack([vectors, _centred(collection.vectors)]))
    graph = neighbour_graph(vectors, min(neighbours, int(np.sqrt(collection.size))), rng)
    if collection.runs:
        graph = graph + _order_links(vectors, collection.runs, graph)
    for _ in range(smoothing):
        vectors = unit_rows(graph @ vectors)
    count = count or _estimate_count(vectors, graph, rng)

    shares = (weights * (1 / np.maximum(weights.sum(axis=1), 1e-9))[:, None]).tocsr()
    starts = (_kmeans(vectors, count, rng) for _ in range(restarts))
    trials = (refine(shares, labels, count, _TRIAL_ROUNDS) for labels in starts)
    best = max(trials, key=lambda fit: (fit.likelihood < 0, fit.likelihood))
    scores = refine(shares, best.labels, count, _FINAL_ROUNDS).log_joint
    scores = scores * np.minimum(np.diff(weights.indptr), _EFFECTIVE_TERMS)[:, None]
    labels = smooth_runs(scores, collection.runs) if collection.runs else scores.argmax(axis=1)
    return Assignment(labels, margins(scores))
