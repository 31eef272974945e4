"""The default theme finder.

LSA vectors are smoothed over their neighbour graph and cut by k-means. For long texts, the best of
several starts is then refined on the terms themselves, which recovers what the projection blurred.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

import numpy as np
from annotated_types import Ge
from scipy import sparse

from topicseg.features.counts import TermCounts, inverse_frequencies, tfidf
from topicseg.features.lsa import truncated_svd
from topicseg.features.word_vectors import shipped_vectors
from topicseg.finders.base import Assignment, Collection
from topicseg.numeric.arrays import (
    Array,
    Positive,
    Sparse,
    centred_rows,
    group_sums,
    one_hot,
    unit_rows,
)
from topicseg.numeric.cem import margins, refine
from topicseg.numeric.kmeans import kmeans
from topicseg.numeric.smoothing import modularity, neighbour_graph, smooth_runs

_KMEANS_SAMPLE = 6000
_TRIAL_ROUNDS, _FINAL_ROUNDS = 3, 15
# At 1 this is plain modularity, which follows the finest structure. People name broader themes.
_RESOLUTION = 0.25
_LADDER = (*range(2, 9), 10, 12, 15, 20, 25, 30, 40, 50, 65, 80, 100, 130, 170, 220, 300, 400, 500)
_PATIENCE = 5  # counts to try past the best so far
# Times the root of the number of texts. It was chosen on Banking77's training questions.
_SUBTHEMES = 1.7
_LEAST_MEAN_SUBTHEME = 8  # texts
_SHORT_TEXT = 12  # distinct terms
_MOSTLY_KNOWN = 0.8
_OWN_SHARE = 0.02  # of its own vector that smoothing leaves a text, so that none become equal
_WORDS_BESIDE_EMBEDDINGS = 0.4  # in short texts
# Terms are not independent evidence: a paragraph counts as this many at most.
_EFFECTIVE_TERMS = 5


def _order_links(vectors: Array, runs: list[Array], graph: Sparse) -> Sparse:
    """Return links between consecutive paragraphs, as heavy as the order is informative."""
    before = np.concatenate([run[:-1] for run in runs])
    after = np.concatenate([run[1:] for run in runs])
    similarity = np.einsum("ij,ij->i", vectors[before], vectors[after]).sum() / max(len(before), 1)
    weight = max(similarity, 0) * graph.nnz / len(vectors)
    links = sparse.csr_array(
        (np.full(len(before), weight, np.float32), (before, after)), graph.shape
    )
    return links + links.T


def _kmeans(points: Array, count: int, rng: np.random.Generator) -> Array:
    return kmeans(points.astype(np.float32), count, rng, _KMEANS_SAMPLE, starts=2)


def _estimate_count(points: Array, graph: Sparse, rng: np.random.Generator) -> int:
    fits: dict[int, float] = {}
    for count in (count for count in _LADDER if count * 3 <= len(points)):
        fits[count] = modularity(graph, _kmeans(points, count, rng), _RESOLUTION)
        if np.argmax([*fits.values()]) < len(fits) - _PATIENCE:
            break
    return max(fits, key=fits.__getitem__, default=1)


def _is_short(counts: TermCounts) -> bool:
    return bool(counts.matrix.nnz < _SHORT_TEXT * counts.matrix.shape[0])


def _lexicon_rows(counts: TermCounts) -> Array:
    return np.array([shipped_vectors().stem_numbers.get(t, -1) for t in counts.vocabulary], int)


def needs_word_vectors(counts: TermCounts) -> bool:
    """Return whether the texts are short, and most of their terms are English."""
    matrix = counts.matrix
    return _is_short(counts) and bool(
        matrix[:, _lexicon_rows(counts) >= 0].sum() >= _MOSTLY_KNOWN * matrix.sum()
    )


def word_vectors(counts: TermCounts) -> Array:
    """Sum the shipped word vectors of each text."""
    lexicon, rows = shipped_vectors(), _lexicon_rows(counts)
    known, rows = counts.matrix[:, rows >= 0], rows[rows >= 0]
    return tfidf(known, np.sqrt(lexicon.rarity[rows])).astype(np.float32) @ lexicon.vectors[rows]


def _vectors(collection: Collection, is_short: bool, dimensions: int, seed: int) -> Array:
    """Make a unit vector for each text. In short texts, rare words get less weight than usual."""
    idf = inverse_frequencies(collection.matrix).clip(0) ** (0.5 if is_short else 1)
    weights, rank = tfidf(collection.matrix, idf), dimensions * (1 + is_short)
    if collection.size <= rank:  # nothing is cut off, and numpy alone is quicker
        squares, rows = np.linalg.eigh((weights @ weights.T).toarray())
        values = np.sqrt(squares.clip(0))
        rows = rows * (values > 1e-6) * np.diff(weights.indptr).astype(bool)[:, None]
    else:
        rows, values, _ = truncated_svd(weights, rank, seed)
    by_words = centred_rows(rows * values ** (1.5 if is_short else 1))
    if collection.vectors is None:
        if not needs_word_vectors(collection.counts):
            return by_words
        return unit_rows(np.hstack([by_words, centred_rows(word_vectors(collection.counts))]))
    share = _WORDS_BESIDE_EMBEDDINGS if is_short else 1
    return unit_rows(np.hstack([share * by_words, centred_rows(collection.vectors)]))


def _by_terms(
    collection: Collection, starts: Iterable[Array], count: int
) -> tuple[Array, list[Array]]:
    """Return each text's score for each theme, and the labels that each start led to."""
    weights = tfidf(collection.matrix).astype(np.float32)
    shares = (weights * (1 / np.maximum(weights.sum(axis=1), 1e-9))[:, None]).tocsr()
    fits = (refine(shares, labels, count, _TRIAL_ROUNDS) for labels in starts)
    trials = [((fit.likelihood < 0, fit.likelihood), fit.labels) for fit in fits]
    scores = refine(
        shares, max(trials, key=lambda trial: trial[0])[1], count, _FINAL_ROUNDS
    ).log_joint
    evidence = np.clip(np.diff(weights.indptr), 1e-3, _EFFECTIVE_TERMS)
    return scores * evidence[:, None], [labels for _, labels in trials]


def _by_vectors(points: Array, starts: Iterable[Array], count: int) -> tuple[Array, list[Array]]:
    """Do what `_by_terms` does, for texts with too few terms to improve on k-means."""
    trials = list(starts)
    best = max(
        trials, key=lambda labels: np.linalg.norm(group_sums(points, labels, count), axis=1).sum()
    )
    closeness = points @ unit_rows(group_sums(points, best, count)).T.astype(np.float32)
    closeness[np.arange(len(best)), best] = closeness.max(axis=1) + 1e-4
    return _EFFECTIVE_TERMS * closeness, trials


def _with_every_theme(smoothed: Array, own: Array) -> Array:
    """Give a theme its texts back if smoothing has left it empty."""
    while len(lost := np.setdiff1d(own, smoothed)):
        smoothed = np.where(np.isin(own, lost), own, smoothed)
    return smoothed


def _agreement(labels: Array, trials: list[Array]) -> Array:
    """Return how often the restarts put each text with most of its theme.

    This is a better confidence than the margin, which is highest for boilerplate.
    """
    size = max(labels.max(), *(trial.max() for trial in trials)) + 1
    themes = one_hot(labels, size)
    return np.mean(
        [group_sums(themes, t, size).argmax(axis=1)[t] == labels for t in trials], axis=0
    )


def find(
    collection: Collection,
    count: int | None,
    seed: int,
    *,
    detail: float = 0,
    dimensions: Positive = 100,
    neighbours: Positive = 15,
    smoothing: Annotated[int, Ge(0)] = 5,
    restarts: Positive = 10,
    subthemes: bool = False,
) -> Assignment:
    """Find themes. Without a count, each step of `detail` doubles or halves the estimated one.

    With `subthemes`, the labels are those of the finer level.
    """
    rng, size = np.random.default_rng(seed), collection.size
    is_short = _is_short(collection.counts)
    points = own = _vectors(collection, is_short, dimensions, seed)
    graph = neighbour_graph(
        own, max(1, min(neighbours, int(np.sqrt(size)), size // (count or 1))), rng
    )
    if collection.runs:
        graph = graph + _order_links(own, collection.runs, graph)
    for _ in range(smoothing):
        points = unit_rows(graph @ points)
    points = unit_rows(points + _OWN_SHARE * own)
    count = count or int(
        np.clip(round(_estimate_count(points, graph, rng) * 2**detail), 1, min(size, _LADDER[-1]))
    )

    starts = (_kmeans(points, count, rng) for _ in range(restarts))
    scores, trials = (
        _by_vectors(points, starts, count) if is_short else _by_terms(collection, starts, count)
    )
    labels = scores.argmax(axis=1)
    if collection.runs:
        labels = _with_every_theme(smooth_runs(scores, collection.runs), labels)
    confidence = _agreement(labels, trials) + 0.01 * np.tanh(margins(scores) / _EFFECTIVE_TERMS)
    return Assignment(subdivided(collection, labels, seed) if subthemes else labels, confidence)


def can_be_divided(matrix: Sparse) -> bool:
    return bool(matrix.nnz and (matrix.max(axis=0) != matrix.min(axis=0)).nnz)


def _first_copies(matrix: Sparse, vectors: Array | None) -> list[int]:
    """Return the index of each text's first duplicate, so that duplicates share a subtheme."""
    rows = np.split(matrix.indices, matrix.indptr[1:-1]) if vectors is None else vectors
    firsts: dict[bytes, int] = {}
    return [firsts.setdefault(row.tobytes(), i) for i, row in enumerate(rows)]


def subdivided(collection: Collection, labels: Array, seed: int) -> Array:
    """Split each theme into subthemes of about the same mean size, and return their labels."""
    total = min(_SUBTHEMES * np.sqrt(collection.size), _LADDER[-1])
    usual_size = max(collection.size / total, _LEAST_MEAN_SUBTHEME)
    finer, used = np.zeros(collection.size, int), 0
    for members in (np.flatnonzero(labels == theme) for theme in np.unique(labels)):
        counts = replace(collection.counts, matrix=collection.matrix[members])
        count = max(1, round(len(members) / usual_size))
        if count > 1 and can_be_divided(counts.matrix):
            vectors = None if collection.vectors is None else collection.vectors[members]
            finer[members] = find(
                Collection(counts, vectors=vectors), count, seed, restarts=3
            ).labels
            finer[members] = finer[members[_first_copies(counts.matrix, vectors)]]
        finer[members] += used
        used += count
    return finer
