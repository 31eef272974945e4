"""Latent semantic analysis, and the windows of sentences that it is fitted on."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from topicseg.features.counts import TermCounts, count_known, inverse_frequencies, tfidf
from topicseg.io.storage import PathLike, load_arrays, save_arrays
from topicseg.numeric.arrays import Array, Sparse, on_one_thread, unit_rows

# --- Groups sentences into windows, so that a space can be fitted without using gold boundaries.


def training_windows(units: Sequence[Sequence[str]], length: int) -> list[list[str]]:
    """Return the terms of each run of `length` units."""
    return [list(chain(*units[start : start + length])) for start in range(0, len(units), length)]


# --- Latent semantic analysis.


def truncated_svd(matrix: Sparse, dimensions: int, seed: int) -> tuple[Array, Array, Array]:
    """Return row vectors, singular values and column vectors, strongest first."""
    from sklearn.utils.extmath import randomized_svd  # a second to import, and seldom needed

    rank = max(1, min(dimensions, *matrix.shape))
    # The import starts scipy's own threads, which a limit that was set before it would miss.
    with on_one_thread():
        rows, values, columns = randomized_svd(
            matrix.astype(np.float32), rank, n_iter=4, random_state=seed
        )
    return rows, values, columns.T


@dataclass(frozen=True)
class LsaSpace:
    vocabulary: list[str]
    idf: Array
    term_vectors: Array

    @classmethod
    def fit(cls, counts: TermCounts, dimensions: int, seed: int) -> "LsaSpace":
        """Fit the space. Term vectors get unit length, since rare terms would otherwise vanish."""
        columns = truncated_svd(tfidf(counts.matrix), dimensions, seed)[2]
        return cls(counts.vocabulary, inverse_frequencies(counts.matrix), unit_rows(columns))

    def project(self, texts: Sequence[Sequence[str]]) -> Array:
        weights = tfidf(count_known(texts, self.vocabulary), self.idf)
        return weights.astype(np.float32) @ self.term_vectors

    def save(self, path: PathLike) -> None:
        save_arrays(path, "lsa", self.vocabulary, {"idf": self.idf, "vectors": self.term_vectors})

    @classmethod
    def load(cls, path: PathLike) -> "LsaSpace":
        vocabulary, arrays = load_arrays(path, "lsa")
        return cls(vocabulary, arrays["idf"], arrays["vectors"])
