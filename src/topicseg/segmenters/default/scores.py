"""Scores every candidate segment by its cohesion and by the cue at its start."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from topicseg.core.segmentation import Segmentation
from topicseg.numeric.arrays import Array, Sparse, one_hot, prefix_sums, unit_rows
from topicseg.numeric.bands import accumulate, at_starts, dot_products, repetitions, span_sums
from topicseg.segmenters.default.features import Text
from topicseg.segmenters.default.weights import ScoreWeights

# Long segments are built from pieces of several units, so that the work stays in line with the
# text whatever their length. A segment may be five times as long as the mean.
_PIECES_A_SEGMENT = 40
WIDTH = 5 * _PIECES_A_SEGMENT
# What the urn holds before any draw, and what is added to each term's uses in the text. On genres
# left out, half or twice either changes Pk and F1 by under a point.
_MASS, _SMOOTHING = 800, 4


def urn(terms: Sparse, width: int) -> Array:
    """Return a band: the log odds of a segment's terms under a Pólya urn, against the text's rates.

    In an urn, each use of a term makes the next more likely, as in a passage on one topic.
    """
    uses = terms.sum(axis=0).astype(int)
    rates = (uses + _SMOOTHING) / (uses + _SMOOTHING).sum()
    prior = np.repeat(_MASS * rates, uses).astype(np.float32)
    band = np.zeros((terms.shape[0], width), np.float32)
    for m, tokens, unit, back in repetitions(terms, width):
        np.add.at(band.ravel(), unit * width + back, np.log1p(1 / (m - 1 + prior[tokens])))
    accumulate(np.cumsum(band, axis=1, out=band))
    # Each term that is drawn also makes all the others less likely.
    drawn = span_sums(terms.sum(axis=1), width).astype(np.int32)
    band -= prefix_sums(np.log1p(np.arange(drawn.max()) / _MASS)).astype(np.float32)[drawn]
    return band


def similarity(rows: Array, width: int) -> Array:
    """Return a band: the sum of the cosines between a segment's rows, over its length plus 1."""
    pairs = dot_products(unit_rows(rows), width)
    pairs[:, 0] = 0
    band = accumulate(np.cumsum(pairs, axis=1, out=pairs))
    band /= np.arange(2, width + 2, dtype=np.float32)
    return band


def stride_for(units: int, count: float) -> int:
    return int(np.ceil(units / count / _PIECES_A_SEGMENT))


@dataclass(frozen=True)
class Pieces:
    """A text whose gaps are grouped `stride` at a time. Only a group's likeliest gap can be cut."""

    text: Text
    score_weights: ScoreWeights
    odds: Array  # of a cut before each unit
    stride: int

    def _blocks(self, odds: Array) -> Array:
        filled = np.pad(odds[1:], (0, -(len(odds) - 1) % self.stride), constant_values=-np.inf)
        return filled.reshape(-1, self.stride)

    @cached_property
    def starts(self) -> Array:
        best = self._blocks(self.odds).argmax(axis=1)
        return np.pad(1 + np.arange(len(best)) * self.stride + best, (1, 0))

    @cached_property
    def _pool(self) -> Sparse:
        labels = np.searchsorted(self.starts, np.arange(len(self.odds)), side="right") - 1
        return one_hot(labels, len(self.starts)).T.tocsr().astype(np.float32)

    @cached_property
    def _cohesion(self) -> Array:
        band = urn((self._pool @ self.text.terms).sign(), min(WIDTH, len(self.starts)))
        band *= self.score_weights.cohesion
        if self.text.word_vectors is not None:
            band += self.score_weights.word_vectors * similarity(
                self._pool @ self.text.word_vectors, band.shape[1]
            )
        return band

    def evidence(self, odds: Array) -> Array:
        """Return a band: each segment's cohesion, plus the `odds` of the gaps at its start."""
        by_piece = np.pad(np.logaddexp.reduce(self._blocks(odds), axis=1), (1, 0))
        return self._cohesion + at_starts(by_piece.astype(np.float32), self._cohesion.shape[1])

    def log_sizes(self) -> Array:
        """Return a band: the log of each segment's share of the text."""
        shares = self._pool @ self.text.sizes / self.text.size
        return np.log(span_sums(shares, self._cohesion.shape[1]), dtype=np.float32)

    @cached_property
    def scores(self) -> Array:
        """Return the evidence, plus the similarity of the embeddings if there are any."""
        band, weights = self.evidence(self.odds), self.score_weights
        if self.text.embeddings is not None:
            band += weights.embeddings * similarity(
                self._pool @ self.text.embeddings, band.shape[1]
            )
        return band

    def in_units(self, split: Segmentation) -> Segmentation:
        return Segmentation.at(len(self.odds), self.starts[list(split.cuts)])

    def by_unit(self, opens: Array) -> Array:
        """Share each piece's probability of opening a segment among the gaps in that piece."""
        blocks = self._blocks(self.odds)
        shares = np.exp(blocks - np.logaddexp.reduce(blocks, axis=1, keepdims=True))
        return np.append(1, shares * opens[1:, None])[: len(self.odds)]
