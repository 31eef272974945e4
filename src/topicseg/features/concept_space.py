"""Caillet et al.'s concepts: clusters of terms that occur in the same paragraphs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from annotated_types import Ge
from scipy import sparse

from topicseg.features.counts import TermCounts, count_known, tfidf
from topicseg.features.lsa import truncated_svd
from topicseg.io.storage import PathLike, load_arrays, save_arrays
from topicseg.numeric.arrays import Array, Matrix, Sparse, group_sums, squared_norms, unit_rows
from topicseg.numeric.kmeans import xmeans

TermVectors = Literal["raw", "unit", "lsa"]
_LSA_DIMENSIONS = 100
_CANDIDATES = 16
_BLOCK_TERMS = 4096
_KMEANS_ROUNDS = 10


def _term_points(counts: Sparse, kind: TermVectors, seed: int) -> Matrix:
    if kind == "lsa":
        _, values, columns = truncated_svd(tfidf(counts), _LSA_DIMENSIONS, seed)
        return unit_rows(columns * values)
    return unit_rows(counts.T) if kind == "unit" else counts.T.tocsr()


def _smallest(values: Array, kept: int) -> Array:
    """Return the columns of each row's `kept` smallest values, in order."""
    if kept == 1:
        return values.argmin(axis=1)[:, None]
    columns = np.argpartition(values, kept - 1)[:, :kept]
    return np.take_along_axis(columns, np.take_along_axis(values, columns, 1).argsort(), 1)


def _nearest_centroids(points: Matrix, labels: Array, kept: int) -> tuple[Array, Array]:
    """Return each point's `kept` nearest centroids, and their distances beyond the nearest's."""
    _, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    centroids = (group_sums(points, labels, len(sizes)) / sizes[:, None]).astype(np.float32)
    columns, offsets = np.ascontiguousarray(centroids.T), squared_norms(centroids)
    kept = min(kept, len(sizes))
    orders, excesses = [], []
    for first in range(0, points.shape[0], _BLOCK_TERMS):
        block = points[first : first + _BLOCK_TERMS].astype(np.float32)
        squared = squared_norms(block)[:, None] - 2 * (block @ columns) + offsets
        orders.append(_smallest(squared, kept).astype(np.int32))
        distances = np.sqrt(np.maximum(np.take_along_axis(squared, orders[-1], axis=1), 0))
        excesses.append(distances - distances[:, :1])
    return np.concatenate(orders), np.concatenate(excesses)


@dataclass(frozen=True)
class ConceptSpace:
    vocabulary: list[str]
    candidates: Array  # terms × their nearest concepts, nearest first
    excess: Array  # how much farther each candidate is than the nearest

    @classmethod
    def learn(
        cls,
        counts: TermCounts,
        *,
        term_vectors: TermVectors = "raw",
        clustering: Literal["xmeans", "kmeans", "random"] = "xmeans",
        max_concepts: Annotated[int, Ge(2)] = 2000,
        seed: int = 0,
    ) -> "ConceptSpace":
        """Cluster the terms. The k-means and random controls use X-means' number of clusters."""
        points = _term_points(counts.matrix, term_vectors, seed)
        labels = xmeans(points, max_clusters=max_concepts, seed=seed)
        if clustering != "xmeans":
            labels = np.random.default_rng(seed).permutation(len(labels)) % (labels.max() + 1)
        if clustering == "random":
            return cls(counts.vocabulary, labels[:, None], np.zeros((len(labels), 1)))
        for _ in range(_KMEANS_ROUNDS if clustering == "kmeans" else 0):
            labels = _nearest_centroids(points, labels, 1)[0][:, 0]
        return cls(counts.vocabulary, *_nearest_centroids(points, labels, _CANDIDATES))

    @property
    def size(self) -> int:
        return int(self.candidates.max()) + 1

    def allowed(self, epsilon: float) -> Array:
        """Return which candidates satisfy Eq. 5."""
        return self.excess <= epsilon

    def represent(self, counts: Sparse, epsilon: float = 0.0) -> Sparse:
        """Count concepts (Eq. 4). A polysemic term takes its paragraph's commonest candidate."""
        entries = counts.tocoo()
        rows, terms = entries.coords
        shape = (counts.shape[0], self.size)
        allowed = self.allowed(epsilon)
        concepts = self.candidates[terms, 0]
        polysemic = (allowed.sum(axis=1) > 1)[terms]
        if polysemic.any():
            context = sparse.coo_array((entries.data * ~polysemic, (rows, concepts)), shape)
            options = self.candidates[terms[polysemic]]
            votes = context.astype(np.float32).toarray()[rows[polysemic, None], options]
            # Candidates are in order of distance, so a tie goes to the nearest.
            choice = np.where(allowed[terms[polysemic]], votes, -1).argmax(axis=1)
            concepts[polysemic] = options[np.arange(len(choice)), choice]
        return sparse.csr_array((entries.data, (rows, concepts)), shape)

    def project(self, texts: Sequence[Sequence[str]]) -> Sparse:
        return self.represent(count_known(texts, self.vocabulary))


def save_spaces(path: PathLike, spaces: Sequence[ConceptSpace]) -> None:
    """Store spaces over one vocabulary: one for each seed."""
    arrays = {f"candidates{i}": space.candidates for i, space in enumerate(spaces)}
    arrays |= {f"excess{i}": space.excess for i, space in enumerate(spaces)}
    save_arrays(path, "concepts", spaces[0].vocabulary, arrays)


def load_spaces(path: PathLike) -> list[ConceptSpace]:
    vocabulary, arrays = load_arrays(path, "concepts")
    seeds = range(len(arrays) // 2)
    return [ConceptSpace(vocabulary, arrays[f"candidates{i}"], arrays[f"excess{i}"]) for i in seeds]
