"""The default theme finder.

LSA vectors are smoothed over their neighbour graph and cut by k-means. For long texts, the best of
several starts is then refined on the terms themselves, which recovers what the projection blurred.
"""

import warnings
from collections.abc import Iterable
from typing import Annotated

import numpy as np
from annotated_types import Ge
from scipy import sparse

from topicseg.arrays import Array, Sparse, group_sums, one_hot, unit_rows
from topicseg.cluster.cem import margins
from topicseg.cluster.leave_one_out import refine
from topicseg.cluster.neighbours import modularity, neighbour_graph
from topicseg.cluster.runs import smooth_runs
from topicseg.features.counts import TermCounts, inverse_frequencies, tfidf
from topicseg.features.lsa import truncated_svd
from topicseg.features.word_vectors import shipped_vectors
from topicseg.finders._collection import Assignment, Collection

Positive = Annotated[int, Ge(1)]
_KMEANS_SAMPLE = 6000
_TRIAL_ROUNDS, _FINAL_ROUNDS = 3, 15
# At 1 this is plain modularity, which follows the finest structure. People name broader themes.
_RESOLUTION = 0.25
_LADDER = (
    2,
    3,
    4,
    5,
    6,
    7,
    8,
    10,
    12,
    15,
    20,
    25,
    30,
    40,
    50,
    65,
    80,
    100,
    130,
    170,
    220,
    300,
    400,
    500,
)
_PATIENCE = 5  # counts to try past the best so far
_SHORT_TEXT = 12  # distinct terms
_MOSTLY_KNOWN = 0.8
_OWN_SHARE = 0.02  # of its own vector that smoothing leaves a text, so that none become equal
_WORDS_BESIDE_EMBEDDINGS = 0.4  # in short texts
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

    # Given single precision, scikit-learn would convert the points again for each centre.
    points = points.astype(float)
    sample = points[rng.permutation(len(points))[: max(_KMEANS_SAMPLE, count)]]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # fewer distinct points than themes
        model = KMeans(count, n_init=2, max_iter=30, random_state=rng.integers(2**31)).fit(sample)
    return model.predict(points)


def _estimate_count(points: Array, graph: Sparse, rng: np.random.Generator) -> int:
    fits: dict[int, float] = {}
    for count in (count for count in _LADDER if count * 3 <= len(points)):
        fits[count] = modularity(graph, _kmeans(points, count, rng), _RESOLUTION)
        if np.argmax([*fits.values()]) < len(fits) - _PATIENCE:
            break
    return max(fits, key=fits.__getitem__, default=1)


def _senses(counts: TermCounts) -> Array | None:
    """Sums of the small word vectors that ship with topicseg, if the terms are mostly English."""
    lexicon = shipped_vectors()
    rows = np.array([lexicon.stem_numbers.get(term, -1) for term in counts.vocabulary])
    known = counts.matrix[:, rows >= 0]
    if known.sum() < _MOSTLY_KNOWN * counts.matrix.sum():
        return None
    rows = rows[rows >= 0]
    return tfidf(known, np.sqrt(lexicon.rarity[rows])).astype(np.float32) @ lexicon.vectors[rows]


def _vectors(collection: Collection, is_short: bool, dimensions: int, seed: int) -> Array:
    """In a short text one rare word would outweigh all the rest, so common ones count for more."""
    idf = inverse_frequencies(collection.matrix).clip(0) ** (0.5 if is_short else 1)
    rows, values, _ = truncated_svd(
        tfidf(collection.matrix, idf), dimensions * (1 + is_short), seed
    )
    by_words = _centred(rows * values ** (1.5 if is_short else 1))
    if collection.vectors is None:
        senses = _senses(collection.counts) if is_short else None
        return by_words if senses is None else unit_rows(np.hstack([by_words, _centred(senses)]))
    share = _WORDS_BESIDE_EMBEDDINGS if is_short else 1
    return unit_rows(np.hstack([share * by_words, _centred(collection.vectors)]))


def _by_terms(
    collection: Collection, starts: Iterable[Array], count: int
) -> tuple[Array, list[Array]]:
    """Each text's score for each theme, and the labels that each start led to."""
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
    """The same where the terms are too few to improve on k-means."""
    trials = list(starts)
    best = max(
        trials, key=lambda labels: np.linalg.norm(group_sums(points, labels, count), axis=1).sum()
    )
    closeness = points @ unit_rows(group_sums(points, best, count)).T.astype(np.float32)
    closeness[np.arange(len(best)), best] = closeness.max(axis=1) + 1e-4
    return _EFFECTIVE_TERMS * closeness, trials


def _with_every_theme(smoothed: Array, own: Array) -> Array:
    """Smoothing may swallow a small theme whole. It gets its texts back."""
    while len(lost := np.setdiff1d(own, smoothed)):
        smoothed = np.where(np.isin(own, lost), own, smoothed)
    return smoothed


def _agreement(labels: Array, trials: list[Array]) -> Array:
    """How often the starts put a text with the bulk of its theme: margins alone reward
    boilerplate.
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
) -> Assignment:
    """Without a count, each step of `detail` doubles or halves the estimated one."""
    rng, size = np.random.default_rng(seed), collection.size
    is_short = collection.matrix.nnz < _SHORT_TEXT * size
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
    return Assignment(
        labels, _agreement(labels, trials) + 0.01 * np.tanh(margins(scores) / _EFFECTIVE_TERMS)
    )
