"""The default segmenter's evidence: how well each candidate segment holds together."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import gammaln

from topicseg.arrays import Array, Sparse, prefix_sums, unit_rows
from topicseg.features.counts import tfidf
from topicseg.segmenters.bands import accumulate, at_starts, dot_products, repetitions
from topicseg.segmenters.constants import Constants

WIDTH = 200
_LAGS = 16
_FADE = 0.6
_DIP_LAGS = 6
_SMOOTHING = 5
_TYPICAL_VOCABULARY = 600


def _lag_weights(width: int, discount: float) -> Array:
    """Neighbours echo each other whatever the topic, so their likeness counts for less."""
    return np.concatenate([[0], 1 - discount * _FADE ** np.arange(width - 1)]).astype(np.float32)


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
    counts: Sparse
    vectors: Array | None

    @property
    def size(self) -> int:
        return int(self.counts.shape[0])

    @property
    def width(self) -> int:
        return min(WIDTH, self.size)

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
    def lexical_dips(self) -> Array:
        return _dips(self._lexical_likeness)

    @cached_property
    def vector_dips(self) -> Array:
        return np.zeros(self.size) if self.vectors is None else _dips(self._vector_likeness)

    def _word_scores(self, c: Constants) -> Array:
        """The log odds that a segment's words come from a Pólya urn, not from the whole text."""
        size, width, vocabulary = self.size, self.width, self.counts.shape[1]
        mass = c.urn_mass * (vocabulary / _TYPICAL_VOCABULARY) ** c.urn_growth
        frequencies = self.counts.sum(axis=0) + _SMOOTHING
        prior = mass * frequencies / frequencies.sum()
        band = np.zeros((size, width), np.float32)
        for m, term, unit, back in repetitions(self.counts, width):
            gain = np.log1p(1 / (m - 1 + prior[term])).astype(np.float32)
            np.add.at(band.ravel(), unit * width + back, gain)
        band *= _lag_weights(width, c.echo)
        accumulate(np.cumsum(band, axis=1, out=band))
        totals = prefix_sums(self.counts.sum(axis=1)).astype(np.int32)
        lengths = totals[1:, None] - at_starts(totals[:-1], width)
        n = np.arange(lengths.max() + 1)
        dilution = c.dilution * (gammaln(n + mass) - gammaln(mass) - n * np.log(mass))
        band -= dilution.astype(np.float32)[lengths]
        return band

    def _vector_scores(self, c: Constants) -> Array:
        """The squared error that a segment's own mean saves, without each unit's share in it."""
        band = self._vector_likeness * _lag_weights(self.width, c.echo)
        accumulate(np.cumsum(band, axis=1, out=band))
        band *= (2 / (np.arange(self.width) + 1.5)).astype(np.float32)
        return band

    def scores(self, c: Constants) -> Array:
        band = self._word_scores(c)
        band *= c.words
        if self.vectors is not None:
            band += np.float32(c.vectors) * self._vector_scores(c)
        band *= (min(self.size, 400) / 100) ** -c.size_tempering * np.exp(-c.tempering * self.drift)
        return band
