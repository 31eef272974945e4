"""Term counts, their weights, and the size of their vocabulary."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Annotated, NamedTuple

import numpy as np
from annotated_types import Ge
from scipy import sparse

from topicseg.io.storage import PathLike, load_matrix, save_matrix
from topicseg.numeric.arrays import Array, Sparse, one_hot, prefix_sums, unit_rows

# --- Term counts and their weights.


@dataclass(frozen=True)
class TermCounts:
    matrix: Sparse  # texts × terms
    vocabulary: list[str]

    def save(self, path: PathLike) -> None:
        save_matrix(path, "counts", self.vocabulary, self.matrix)

    @classmethod
    def load(cls, path: PathLike) -> "TermCounts":
        vocabulary, matrix = load_matrix(path, "counts")
        return cls(matrix, vocabulary)


def count_known(texts: Sequence[Sequence[str]], vocabulary: Sequence[str]) -> Sparse:
    """Count the terms of `vocabulary` in each text and ignore the others."""
    column_of = {term: column for column, term in enumerate(vocabulary)}
    starts = prefix_sums(np.array([len(text) for text in texts], int)).astype(np.int32)
    unknown = len(vocabulary)
    columns = np.fromiter(map(column_of.get, chain(*texts), repeat(unknown)), np.int32, starts[-1])
    counts = sparse.csr_array((np.ones(len(columns)), columns, starts), (len(texts), unknown + 1))
    counts.sum_duplicates()
    return counts[:, :unknown]


def document_frequencies(counts: Sparse) -> Array:
    return np.bincount(counts.indices, minlength=counts.shape[1])


def count_terms(texts: Sequence[Sequence[str]], *, min_texts: int = 1) -> TermCounts:
    """Count the terms that occur in at least `min_texts` texts."""
    vocabulary = sorted(set(chain(*texts)))
    counts = count_known(texts, vocabulary)
    if min_texts <= 1:
        return TermCounts(counts, vocabulary)
    kept = np.flatnonzero(document_frequencies(counts) >= min_texts)
    return TermCounts(counts[:, kept], [vocabulary[column] for column in kept])


def inverse_frequencies(counts: Sparse) -> Array:
    return np.log((counts.shape[0] + 1) / (document_frequencies(counts) + 0.5))


def tfidf(counts: Sparse, idf: Array | None = None) -> Sparse:
    """Return unit rows of (1 + log tf) × idf."""
    weights = inverse_frequencies(counts) if idf is None else idf
    weighted = counts.copy()
    weighted.data = (1 + np.log(weighted.data)) * weights[weighted.indices]
    return unit_rows(weighted)


# --- Measures the vocabulary that U00 and BayesSeg smooth over, and the length that prices a cut.

Context = Annotated[int, Ge(2)] | None
_LONG_TEXT = 200  # units; up to here, the methods are exactly as published


class Scale(NamedTuple):
    vocabulary: float
    words: float


def scale_of(counts: Sparse, context: int | None) -> Scale:
    """Count the distinct terms and words of the text or, in a long one, of `context` units of it.

    Smoothing over all the words of a long text drowns the few that a segment repeats.
    """
    size = counts.shape[0]
    blocks = max(1, round(size / context)) if context and size > _LONG_TEXT else 1
    pooled = one_hot(np.arange(size) * blocks // size, blocks).T @ counts
    return Scale(max(pooled.nnz / blocks, 1), max(counts.sum() / blocks, 2))
