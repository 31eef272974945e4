"""The default segmenter's main evidence: how well each candidate segment holds together."""

import numpy as np

from topicseg.arrays import Array
from topicseg.segmenters.bands import accumulate, dot_products
from topicseg.segmenters.profile import Profile
from topicseg.segmenters.urn import dilute, repetition_gains

_ECHO, _ECHO_FADE = 0.15, 0.6
_SATURATION = 0.4  # a cosine far above this says no more about a shared topic
_PRIOR_UNITS = 2
_TERM_MASS, _TERM_SMOOTHING = 820, 5
_STYLE_MASS, _STYLE_SMOOTHING, _STYLE_DILUTION = 500, 0.5, 0.9
_USUAL_VOCABULARY, _LARGEST_VOCABULARY = 600, 4000


def _segment_sums(pairs: Array) -> Array:
    """In place. Neighbours echo each other whatever the topic, so their pairs count for less."""
    pairs[:, 0] = 0
    pairs[:, 1:] *= (1 - _ECHO * _ECHO_FADE ** np.arange(pairs.shape[1] - 1)).astype(np.float32)
    return accumulate(np.cumsum(pairs, axis=1, out=pairs))


def likeness(profile: Profile, width: int) -> Array:
    """The squared error that a segment's own mean saves, without each unit's share in it."""
    pairs = dot_products(profile.rows, width)
    if profile.vectors is None:  # embeddings are centred already
        pairs -= profile.chance_likeness
    pairs /= _SATURATION
    band = _segment_sums(np.tanh(pairs, out=pairs))
    band *= (10 * _SATURATION / (np.arange(width) + _PRIOR_UNITS)).astype(np.float32)
    return band


def terms(profile: Profile, width: int) -> Array:
    """The log odds of a segment's terms under an urn, which is heaviest for a usual vocabulary."""
    vocabulary = np.clip(profile.counts.shape[1], 1, _LARGEST_VOCABULARY) / _USUAL_VOCABULARY
    mass = _TERM_MASS * float(min(vocabulary**0.7, vocabulary**-1.2))
    band = _segment_sums(repetition_gains(profile.counts, width, mass, _TERM_SMOOTHING))
    return dilute(band, profile.counts, mass)


def style(profile: Profile, width: int) -> Array:
    """The same for its stop words."""
    band = _segment_sums(repetition_gains(profile.style, width, _STYLE_MASS, _STYLE_SMOOTHING))
    return dilute(band, profile.style, _STYLE_MASS, _STYLE_DILUTION)
