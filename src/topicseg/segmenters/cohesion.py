"""The default segmenter's evidence: how well each candidate segment holds together."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from topicseg.arrays import Array, Matrix, Sparse, one_hot, unit_rows
from topicseg.features.counts import count_terms, tfidf
from topicseg.segmentation import Segmentation
from topicseg.segmenters.bands import accumulate, dot_products
from topicseg.segmenters.base import Passage
from topicseg.segmenters.constants import Constants
from topicseg.segmenters.urn import dilution_costs, repetition_gains
from topicseg.text.terms import term_of, without_accents, words

WIDTH = 200
LONG_TEXT = 400  # past this many units, length changes no setting
_LAGS = 16
_FADE = 0.6
_DIP_LAGS = 6
_ECHO = 0.15
_USUAL_UNITY = 0.35
_TERM_LETTERS = 5
_TERM_SMOOTHING, _STYLE_SMOOTHING, _STYLE_MASS = 5, 0.5, 500
_TYPICAL_VOCABULARY, _LARGEST_VOCABULARY = 600, 4000


def _lag_weights(width: int) -> Array:
    """Neighbours echo each other whatever the topic, so their likeness counts for less."""
    return np.concatenate([[0], 1 - _ECHO * _FADE ** np.arange(width - 1)]).astype(np.float32)


def _segment_sums(pairs: Array) -> Array:
    return accumulate(np.cumsum(pairs, axis=1, out=pairs))


def _total_likeness(a: Matrix, b: Matrix) -> float:
    return float(np.vdot(a, b) if isinstance(a, np.ndarray) else (a * b).sum())


def _dips(likeness: Array) -> Array:
    """For each gap, how weak the links across it are, in deviations from the text's mean."""
    size = len(likeness)
    links, weights = np.zeros(size), np.full(size, 1e-9)
    for lag in range(1, min(_DIP_LAGS + 1, size)):
        for ahead in range(lag):
            gaps = slice(lag - ahead, size - ahead)
            links[gaps] += _FADE**lag * likeness[lag:, lag]
            weights[gaps] += _FADE**lag
    strength = (links / weights)[1:]
    return np.pad((strength.mean() - strength) / (strength.std() + 1e-6), (1, 0))


@dataclass(frozen=True)
class Cohesion:
    counts: Sparse  # of terms, cut to their first letters: that joins derived and mistyped forms
    style: Sparse  # of stop words and numbers, which shift with voice and tense
    vectors: Array | None
    longest: int = WIDTH

    @classmethod
    def of(cls, passage: Passage) -> "Cohesion":
        written = count_terms([words(unit) for unit in passage.units])
        found = (term_of(word, passage.language) for word in written.vocabulary)
        keys = np.array([without_accents(term)[:_TERM_LETTERS] for term in found], str)
        distinct, columns = np.unique(keys[keys != ""], return_inverse=True)
        counts = written.matrix[:, keys != ""] @ one_hot(columns, len(distinct))
        return cls(counts, written.matrix[:, keys == ""], passage.vectors)

    def pooled(self, pieces: Segmentation) -> "Cohesion":
        """The same text, with each piece as one unit."""
        pool = one_hot(np.repeat(np.arange(pieces.count), pieces.lengths), pieces.count).T.tocsr()
        vectors = None if self.vectors is None else pool @ self.vectors
        return Cohesion(pool @ self.counts, pool @ self.style, vectors)

    @property
    def size(self) -> int:
        return int(self.counts.shape[0])

    @property
    def width(self) -> int:
        return min(self.longest, self.size)

    @cached_property
    def _lexical_likeness(self) -> Array:
        """The cosine of each unit with the few before it, above that of two random units."""
        rows, size = tfidf(self.counts), self.size
        chance = ((rows.sum(axis=0) ** 2).sum() - (rows.data**2).sum()) / (size * (size - 1))
        likeness = np.zeros((size, min(_LAGS + 1, size)))
        for lag in range(1, likeness.shape[1]):
            likeness[lag:, lag] = (rows[lag:] * rows[:-lag]).sum(axis=1) - chance
        return likeness

    @cached_property
    def _vector_likeness(self) -> Array:
        vectors = np.asarray(self.vectors, np.float32)
        return dot_products(unit_rows(vectors - vectors.mean(axis=0)), self.width)

    @cached_property
    def drift(self) -> float:
        """How long likeness lingers, on a log scale. Drifting prose is high, joined texts low."""
        by_lag = self._lexical_likeness[:, 1:].mean(axis=0)
        reach = (by_lag.cumsum().max() + 0.03) / (max(by_lag[0], 0) + 0.01)
        return float(np.log(np.clip(reach, 1, 12) / 3))

    @cached_property
    def unity(self) -> float:
        """How alike distant units are, against neighbours. Above 0, one subject runs throughout."""
        rows = unit_rows(self.counts.sign() if self.vectors is None else self.vectors)
        lags = np.arange(1, np.clip(self.size // 3, 1, _LAGS) + 1)
        close = np.array([_total_likeness(rows[lag:], rows[:-lag]) for lag in lags])
        everywhere = ((rows.sum(axis=0, dtype=float) ** 2).sum() - _total_likeness(rows, rows)) / 2
        distant = self.size - lags[-1]
        far = (everywhere - close.sum()) / max(distant * (distant - 1) / 2, 1)
        near = close[:3].sum() / (self.size - lags[:3]).sum()
        return float(np.clip((far + 0.003) / (max(near, 0) + 0.003), 0, 1)) - _USUAL_UNITY

    @cached_property
    def lexical_dips(self) -> Array:
        return _dips(self._lexical_likeness)

    @cached_property
    def vector_dips(self) -> Array:
        return np.zeros(self.size) if self.vectors is None else _dips(self._vector_likeness)

    def scores(self, c: Constants) -> Array:
        """The band of evidence, on a scale that is calibrated on the text itself."""
        size, width = self.size, self.width
        vocabulary = np.clip(self.counts.shape[1], 1, _LARGEST_VOCABULARY) / _TYPICAL_VOCABULARY
        mass = c.urn_mass * float(vocabulary) ** (
            c.urn_growth if vocabulary > 1 else c.small_urn_growth
        )
        lags = _lag_weights(width)
        band = c.words * repetition_gains(self.counts, width, mass, _TERM_SMOOTHING)
        if c.style:
            band += c.style * repetition_gains(self.style, width, _STYLE_MASS, _STYLE_SMOOTHING)
        band = _segment_sums(band * lags)
        band -= c.words * c.dilution * dilution_costs(self.counts, width, mass)
        if c.style:
            band -= c.style * c.style_dilution * dilution_costs(self.style, width, _STYLE_MASS)
        if self.vectors is not None:
            # The squared error that a segment's own mean saves, without each unit's share in it.
            weights = (2 * c.vectors / (np.arange(width) + 1.5)).astype(np.float32)
            band += _segment_sums(self._vector_likeness * lags) * weights
        # Where any window at all scores well, a good score says less.
        backs = range(min(max(size // 5, 2), width - 1, WIDTH - 1) + 1)
        typical = max(0.0, *(float(band[back:, back].mean()) for back in backs))
        band *= (
            (min(size, LONG_TEXT) / 100) ** -c.size_tempering
            * np.exp(-c.drift_tempering * self.drift - c.unity_tempering * self.unity)
            * ((1 + typical) / 5) ** -c.typical_tempering
        )
        return band
