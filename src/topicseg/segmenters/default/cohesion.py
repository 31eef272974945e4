"""The default segmenter's main evidence: how well each candidate segment holds together."""

from collections.abc import Iterator

import numpy as np

from topicseg.arrays import Array, Matrix, Sparse, squared_norms
from topicseg.segmenters._search.bands import accumulate, dot_products
from topicseg.segmenters.default.profile import Profile
from topicseg.segmenters.default.urn import dilute, repetition_gains

_ECHO, _ECHO_FADE = 0.15, 0.6
_SATURATION = 0.4  # a cosine far above this says no more about a shared topic
_PRIOR_UNITS = 2
_TERM_MASS, _TERM_SMOOTHING = 820, 5
_STYLE_MASS, _STYLE_SMOOTHING, _STYLE_DILUTION = 500, 0.5, 0.9
_USUAL_VOCABULARY, _LARGEST_VOCABULARY = 600, 4000
_MOST_TOKENS_A_UNIT = 16
# These bring the scores to about one scale.
_LIKENESS_SCALE, _URN_SCALE = 2, 0.05


def chance_likeness(rows: Matrix) -> float:
    """The mean cosine of any two rows."""
    size = rows.shape[0]
    all_pairs = (rows.sum(axis=0, dtype=float) ** 2).sum() - squared_norms(rows).sum()
    return float(all_pairs / (size * (size - 1)))


def _segment_sums(pairs: Array) -> Array:
    """In place. Neighbours echo each other whatever the topic, so their pairs count for less."""
    pairs[:, 0] = 0
    pairs[:, 1:] *= (1 - _ECHO * _ECHO_FADE ** np.arange(pairs.shape[1] - 1)).astype(np.float32)
    return accumulate(np.cumsum(pairs, axis=1, out=pairs))


def likeness(rows: Matrix, width: int) -> Array:
    """The squared error that a segment's own mean saves, without each unit's share in it."""
    pairs = dot_products(rows, width)
    pairs -= chance_likeness(rows)
    pairs /= _SATURATION
    band = _segment_sums(np.tanh(pairs, out=pairs))
    band *= (_LIKENESS_SCALE * _SATURATION / (np.arange(width) + _PRIOR_UNITS)).astype(np.float32)
    return band


def _thinned(counts: Sparse) -> Sparse:
    """A seeded sample of the tokens of long units. An urn's cost grows with their square."""
    rate = _MOST_TOKENS_A_UNIT * counts.shape[0] / max(counts.sum(), 1)
    if rate >= 1:
        return counts
    sample = counts.copy()
    sample.sort_indices()
    sample.data = np.floor(sample.data * rate + np.random.default_rng(0).random(sample.nnz))
    sample.eliminate_zeros()
    return sample


def _urn(counts: Sparse, width: int, mass: float, smoothing: float, dilution: float = 1) -> Array:
    sample = _thinned(counts)
    band = _segment_sums(repetition_gains(sample, width, mass, smoothing))
    band = dilute(band, sample, mass, dilution)
    band *= _URN_SCALE
    return band


def bands(profile: Profile, width: int) -> Iterator[tuple[str, Array]]:
    """One at a time, since each is as large as the text times the width."""
    yield "likeness", likeness(profile.term_rows, width)
    # The urn of terms is heaviest for a usual vocabulary.
    vocabulary = np.clip(profile.counts.shape[1], 1, _LARGEST_VOCABULARY) / _USUAL_VOCABULARY
    mass = _TERM_MASS * float(min(vocabulary**0.7, vocabulary**-1.2))
    yield "terms", _urn(profile.counts, width, mass, _TERM_SMOOTHING)
    yield "style", _urn(profile.style, width, _STYLE_MASS, _STYLE_SMOOTHING, _STYLE_DILUTION)
    if profile.vector_rows is not None:
        yield "vectors", likeness(profile.vector_rows, width)
    elif profile.sense_rows is not None:
        yield "senses", likeness(profile.sense_rows, width)
