"""A text as the default segmenter sees it: each unit's terms, stop words and vector."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from topicseg.arrays import Array, Matrix, Sparse, one_hot, squared_norms, unit_rows
from topicseg.features.counts import count_terms, tfidf
from topicseg.segmentation import Segmentation
from topicseg.segmenters.base import Passage
from topicseg.text.openers import leans_back
from topicseg.text.terms import term_of, without_accents, words

_TERM_LETTERS = 5


@dataclass(frozen=True)
class Profile:
    counts: Sparse  # of terms, cut to their first letters: that joins derived and mistyped forms
    style: Sparse  # of stop words and numbers, which shift with voice and tense
    vectors: Array | None
    leaning: Array
    layout: Array

    @classmethod
    def of(cls, passage: Passage) -> "Profile":
        sentences = [words(unit) for unit in passage.units]
        written = count_terms(sentences)
        found = (term_of(word, passage.language) for word in written.vocabulary)
        keys = np.array([without_accents(term)[:_TERM_LETTERS] for term in found], str)
        distinct, columns = np.unique(keys[keys != ""], return_inverse=True)
        return cls(
            written.matrix[:, keys != ""] @ one_hot(columns, len(distinct)),
            written.matrix[:, keys == ""],
            passage.vectors,
            np.array(leans_back(sentences, passage.language)),
            np.zeros(passage.size) if passage.layout is None else passage.layout,
        )

    def pooled(self, pieces: Segmentation) -> "Profile":
        """The same text, with each piece as one unit."""
        pool = one_hot(pieces.labels, pieces.count).T.tocsr()
        vectors = None if self.vectors is None else pool @ self.vectors
        starts = [0, *pieces.cuts]
        return Profile(
            pool @ self.counts,
            pool @ self.style,
            vectors,
            self.leaning[starts],
            self.layout[starts],
        )

    @property
    def size(self) -> int:
        return int(self.counts.shape[0])

    @cached_property
    def term_rows(self) -> Sparse:
        return tfidf(self.counts.sign())

    @cached_property
    def vector_rows(self) -> Array:
        """Unit vectors, without what the whole text has in common."""
        vectors = np.asarray(self.vectors, np.float32)
        return unit_rows(vectors - vectors.mean(axis=0))

    @property
    def rows(self) -> Matrix:
        """The best account of each unit's subject."""
        return self.term_rows if self.vectors is None else self.vector_rows

    @cached_property
    def chance_likeness(self) -> float:
        """The mean cosine of any two of those rows."""
        all_pairs = (self.rows.sum(axis=0, dtype=float) ** 2).sum() - squared_norms(self.rows).sum()
        return float(all_pairs / (self.size * (self.size - 1)))
