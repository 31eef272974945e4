"""Describes themes by centroids, which assign texts and measure how typical each is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from topicseg.features.counts import inverse_frequencies, tfidf
from topicseg.numeric.arrays import Array, Sparse, dense, one_hot, unit_rows
from topicseg.numeric.smoothing import smooth_runs

_TERMS_A_THEME, _TERMS_A_SUBTHEME = 1000, 300
BLOCK_ROWS = 20_000
_DIGITS = 6  # the model is rounded as its file is, so that both give the same themes
_CORRECTIONS = 5  # plain means would give a tenth of the texts another theme
_SHARPNESS = 6  # log odds between two themes, for each unit of similarity between them
_SURE_SIMILARITY = 0.5  # of a usual member's; under it, the confidence falls
_WORDS_SHARE = 0.3  # of the similarity, where there are embeddings too


class Matches(NamedTuple):
    labels: Array
    similarity: Array  # to the text's theme; 1 is that of a usual member
    confidence: Array


def _strongest(rows: Sparse, count: int) -> Sparse:
    for start, end in zip(rows.indptr, rows.indptr[1:], strict=False):
        row = rows.data[start:end]
        row[np.argsort(-row, kind="stable")[count:]] = 0
    rows.eliminate_zeros()
    rows = unit_rows(rows)
    rows.data = rows.data.round(_DIGITS)
    return rows


def _from(centre: Array | None, vectors: Array) -> Array:
    """Centre the vectors. A text with no known word keeps its vector of zeros."""
    return (vectors - centre) * vectors.any(axis=1, keepdims=True)


def _by_size(labels: Array, parents: Array) -> Array:
    """Return the labels that occur: by parent, then from the commonest down, then by first text."""
    found, firsts, _, sizes = np.unique_all(labels)
    return found[np.lexsort((firsts, -sizes, parents[found]))]


class Texts(NamedTuple):
    """What a model is given of some texts."""

    counts: Sparse
    vectors: Array | None
    runs: Sequence[Array] = ()  # the rows of each document's paragraphs
    within: Array | None = None  # each text's theme, when its subtheme is sought


@dataclass(frozen=True)
class ThemeModel:
    language: str
    embeddings: bool | str
    vocabulary: list[str]
    idf: Array
    centroids: Sparse  # themes × terms
    centre: Array | None  # the mean of the texts' embeddings or word vectors, if any are used
    directions: Array | None  # from that centre to each theme
    usual: float = 1  # the median similarity of a text to its theme
    least_fit: float = 0  # a text that fits no theme so well gets none
    against_order: float = 0  # a paragraph's weight against its neighbours'; 0 ignores them
    finer: "ThemeModel | None" = None  # the model of the subthemes
    parents: Array | None = None  # in a model of subthemes, the theme of each

    @classmethod
    def of(
        cls,
        texts: Texts,
        labels: Array,
        vocabulary: list[str],
        language: str,
        embeddings: bool | str,
    ) -> "ThemeModel":
        """Fit a model to the groups that `labels` make. It may put a few texts in another."""
        idf, size = inverse_frequencies(texts.counts).clip(0.01).round(_DIGITS), labels.max() + 1
        vectors, weights, parents = texts.vectors, tfidf(texts.counts, idf), np.zeros(size, int)
        parents[labels] = 0 if texts.within is None else texts.within
        centre = None if vectors is None else vectors.mean(axis=0, dtype=float).round(_DIGITS)
        count = _TERMS_A_THEME if texts.within is None else _TERMS_A_SUBTHEME
        pull = own = one_hot(labels, size).T
        for corrections_left in range(_CORRECTIONS, -1, -1):
            directions = (
                None if vectors is None else unit_rows(pull @ _from(centre, vectors)).round(_DIGITS)
            )
            parts = vocabulary, idf, _strongest((pull @ weights).tocsr(), count), centre, directions
            model = cls(language, embeddings, *parts, parents=parents)
            if corrections_left:  # a misplaced text draws its own centroid and repels the other
                pull = pull + (own - one_hot(model.nearest(texts), size).T) / 2
        usual = max(float(np.median(model.match(texts, labels).similarity)), 0.01)
        return replace(model, usual=usual)._with_order(texts).by_size(texts)

    def _with_order(self, texts: Texts) -> "ThemeModel":
        """Let a paragraph follow its neighbours, but not so far that a theme is left empty."""
        if not texts.runs:
            return self
        count = len(set(self.nearest(texts)))
        tried = (replace(self, against_order=_SHARPNESS * 3**step) for step in range(4))
        return next((model for model in tried if len(set(model.nearest(texts))) >= count), self)

    def by_size(self, texts: Texts, counted: Array | None = None, tries: int = 3) -> "ThemeModel":
        """Drop the themes that get no text, and number the others from the largest down.

        Only the texts that `counted` marks count, if it is given. A text that is as near to two
        themes goes to the first, so new numbers may move it.
        """
        labels, parents = self.nearest(texts), np.asarray(self.parents)
        order = _by_size(labels if counted is None else labels[counted], parents)
        if len(order) == len(parents) and (tries <= 0 or (np.diff(order) > 0).all()):
            return self
        directions = None if self.directions is None else self.directions[order]
        kept = replace(
            self, centroids=self.centroids[order], directions=directions, parents=parents[order]
        )
        return kept.by_size(texts, counted, tries - 1)

    def with_terms(self, is_kept: Array) -> "ThemeModel":
        """Return the model with only those terms of its vocabulary that `is_kept` marks."""
        return replace(
            self,
            vocabulary=list(compress(self.vocabulary, is_kept)),
            idf=self.idf[is_kept],
            centroids=self.centroids[:, np.flatnonzero(is_kept)],
            finer=self.finer and self.finer.with_terms(is_kept),
        )

    def _similarity(self, counts: Sparse, vectors: Array | None) -> Array:
        by_words = dense(tfidf(counts, self.idf) @ self.centroids.T)
        if vectors is None or self.directions is None:
            return by_words / self.usual
        by_embeddings = unit_rows(_from(self.centre, vectors)) @ self.directions.T
        return (_WORDS_SHARE * by_words + (1 - _WORDS_SHARE) * by_embeddings) / self.usual

    def _by_block(self, texts: Texts) -> Iterator[tuple[slice, Array]]:
        """Yield blocks of rows, with each row's similarity to each theme."""
        counts, vectors = texts.counts, texts.vectors
        for first in range(0, counts.shape[0], BLOCK_ROWS):
            rows = slice(first, first + BLOCK_ROWS)
            yield rows, self._similarity(counts[rows], None if vectors is None else vectors[rows])

    def nearest(self, texts: Texts) -> Array:
        """Return each text's theme."""
        if self.against_order and texts.runs:
            similarity = np.vstack([block for _, block in self._by_block(texts)])
            return smooth_runs(self.against_order * similarity, list(texts.runs))
        found = []
        for rows, similarity in self._by_block(texts):
            if texts.within is not None:
                similarity[texts.within[rows, None] != self.parents] = -np.inf
            found.append(similarity.argmax(axis=1))
        return np.concatenate(found)

    def match(self, texts: Texts, labels: Array) -> Matches:
        """Measure how well each text fits its theme."""
        blocks = []
        if not self.embeddings:  # by word vectors, any text is somewhat like some theme
            texts = texts._replace(vectors=None)
        for rows, similarity in self._by_block(texts):
            own = similarity[np.arange(len(similarity)), labels[rows]]
            rivals = np.exp((_SHARPNESS * (similarity - own[:, None])).clip(max=30)).sum(axis=1)
            blocks.append((own, np.clip(own / _SURE_SIMILARITY, 0, 1) / rivals))
        return Matches(labels, *map(np.concatenate, zip(*blocks, strict=True)))
