"""Describes themes by centroids, which measure how typical a text is and assign new texts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from topicseg.arrays import Array, Sparse, dense, group_sums, one_hot, unit_rows
from topicseg.features.counts import TermCounts, count_known, inverse_frequencies, tfidf
from topicseg.text.terms import topic_terms

_TERMS_A_THEME = 300
_BLOCK_ROWS = 20_000
_SHARPNESS = 6  # log odds between two themes, for each unit of similarity between them
_LEAST_SIMILARITY = 0.25  # of a usual member's; under it, a text matches nothing
_WORDS_SHARE = 0.3  # of the similarity, where there are embeddings too


class Matches(NamedTuple):
    labels: Array
    similarity: Array  # to the text's theme; 1 is that of a usual member
    confidence: Array

    @property
    def is_unmatched(self) -> Array:
        return self.similarity < _LEAST_SIMILARITY


def _strongest(rows: Sparse) -> Sparse:
    for start, end in zip(rows.indptr, rows.indptr[1:], strict=False):
        row = rows.data[start:end]
        row[np.argsort(-row, kind="stable")[_TERMS_A_THEME:]] = 0
    rows.eliminate_zeros()
    return unit_rows(rows)


@dataclass(frozen=True)
class ThemeModel:
    language: str
    embeddings: bool | str
    vocabulary: list[str]
    idf: Array
    centroids: Sparse  # themes × terms
    centre: Array | None  # of all the embeddings
    directions: Array | None  # of each theme's embeddings from it
    usual: float = 1  # the median similarity of a text to its theme
    finer: "ThemeModel | None" = None  # the same for the subthemes

    @classmethod
    def of(
        cls,
        counts: TermCounts,
        vectors: Array | None,
        labels: Array,
        language: str,
        embeddings: bool | str,
    ) -> "ThemeModel":
        idf, size = inverse_frequencies(counts.matrix).clip(0.01), labels.max() + 1
        centroids = _strongest((one_hot(labels, size).T @ tfidf(counts.matrix, idf)).tocsr())
        centre = None if vectors is None else vectors.mean(axis=0)
        directions = (
            None if vectors is None else unit_rows(group_sums(vectors - centre, labels, size))
        )
        parts = language, embeddings, counts.vocabulary, idf, centroids, centre, directions
        similarity = cls(*parts).match(counts.matrix, vectors, labels).similarity
        return cls(*parts, usual=max(float(np.median(similarity)), 0.01))

    def counts(self, texts: Sequence[str]) -> Sparse:
        return count_known(topic_terms(texts, self.language), self.vocabulary)

    def _similarity(self, counts: Sparse, vectors: Array | None) -> Array:
        by_words = dense(tfidf(counts, self.idf) @ self.centroids.T)
        if vectors is None or self.directions is None:
            return by_words / self.usual
        by_embeddings = unit_rows(vectors - self.centre) @ self.directions.T
        return (_WORDS_SHARE * by_words + (1 - _WORDS_SHARE) * by_embeddings) / self.usual

    def _by_block(self, counts: Sparse, vectors: Array | None) -> Iterator[tuple[slice, Array]]:
        """Yield blocks of rows, with each row's similarity to each theme."""
        for first in range(0, counts.shape[0], _BLOCK_ROWS):
            rows = slice(first, first + _BLOCK_ROWS)
            yield rows, self._similarity(counts[rows], None if vectors is None else vectors[rows])

    def nearest_within(self, counts: Sparse, vectors: Array | None, allowed: Sparse) -> Array:
        """Return each text's nearest theme among those that its row of `allowed` marks."""
        found = [
            np.where(dense(allowed[rows]), similarity, -np.inf).argmax(axis=1)
            for rows, similarity in self._by_block(counts, vectors)
        ]
        return np.concatenate(found)

    def match(self, counts: Sparse, vectors: Array | None, labels: Array | None = None) -> Matches:
        """Assign each text to its nearest theme or, given `labels`, measure its fit to its own."""
        blocks = []
        for rows, similarity in self._by_block(counts, vectors):
            chosen = similarity.argmax(axis=1) if labels is None else labels[rows]
            own = similarity[np.arange(len(chosen)), chosen]
            rivals = np.exp((_SHARPNESS * (similarity - own[:, None])).clip(max=30)).sum(axis=1)
            blocks.append((chosen, own, np.clip(own / (2 * _LEAST_SIMILARITY), 0, 1) / rivals))
        return Matches(*map(np.concatenate, zip(*blocks, strict=True)))
