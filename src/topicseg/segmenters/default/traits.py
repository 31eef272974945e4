"""What kind of text this is. The default segmenter sets its scale and its cost of a cut by it.

Each trait is near 0 for a usual text.
"""

import numpy as np

from topicseg.arrays import Array, Matrix, unit_rows
from topicseg.segmenters._search.bands import dot_products
from topicseg.segmenters.default.cohesion import chance_likeness, likeness
from topicseg.segmenters.default.profile import Profile

_LAGS, _NEARBY = 16, 11
_ORDER_IN_ERRORS = 1.5, 3
_SHORT_TEXT, _USUAL_TEXT, _LONG_TEXT = 40, 100, 400  # in units
_USUAL_UNITY, _USUAL_TERMS, _MOST_TERMS = 0.35, 9, 40
_MOST_EASE_BY_FLATNESS = (0.65, 0.9), (0.75, -0.25)
_SAME_WORDS = 0.2  # a mean cosine of units that running text does not reach
_EASE_WIDTH = 64
_FLOOR = 0.003  # steadies a ratio of two small cosines


def _total_likeness(a: Matrix, b: Matrix) -> float:
    return float(np.vdot(a, b) if isinstance(a, np.ndarray) else (a * b).sum())


def _unity(rows: Matrix) -> float:
    """How alike distant units are, against neighbours. Above 0, one subject runs throughout."""
    size = rows.shape[0]
    lags = np.arange(1, np.clip(size // 3, 1, _LAGS) + 1)
    close = np.array([_total_likeness(rows[lag:], rows[:-lag]) for lag in lags])
    everywhere = ((rows.sum(axis=0, dtype=float) ** 2).sum() - _total_likeness(rows, rows)) / 2
    distant = size - lags[-1]
    far = (everywhere - close.sum()) / max(distant * (distant - 1) / 2, 1)
    near = close[:3].sum() / (size - lags[:3]).sum()
    return float(np.clip((far + _FLOOR) / (max(near, 0) + _FLOOR), 0, 1)) - _USUAL_UNITY


def _disorder(nearby: Array, chance: float) -> float:
    """1 where neighbours are no more alike than in a shuffled text, 0 where they clearly are."""
    neighbours = np.concatenate([nearby[lag:, lag] for lag in (1, 2, 3)])
    excess = (neighbours.mean() - chance) / (neighbours.std() + _FLOOR) * np.sqrt(len(neighbours))
    # A short text cannot show much order, even where it has some.
    return float(np.interp(excess, _ORDER_IN_ERRORS, (1, 0)) * min(len(nearby) / _SHORT_TEXT, 1))


def _flatness(nearby: Array) -> float:
    """How much of the likeness of neighbours is left a few units on. It is 1 without drift."""
    by_lag = nearby.sum(axis=0) / (len(nearby) - np.arange(_NEARBY)).clip(1)
    return float((max(by_lag[5:].mean(), 0) + _FLOOR) / (max(by_lag[1:3].mean(), 0) + _FLOOR))


def _ease(scores: Array, flatness: float) -> float:
    """How well an arbitrary window scores. Where drift makes any do well, a good score says less.

    In a flat text the cause is long, clear topics, and their scores must keep their weight.
    """
    size, width = scores.shape
    backs = range(min(max(size // 5, 2), width - 1) + 1)
    ease = np.log((1 + 5 * max(0, *(scores[back:, back].mean() for back in backs))) / 5)
    return float(min(ease, np.interp(flatness, *_MOST_EASE_BY_FLATNESS)))


def traits(profile: Profile) -> dict[str, float]:
    size, rows = profile.size, profile.term_rows
    nearby = dot_products(rows, _NEARBY)
    disorder = _disorder(nearby, chance_likeness(rows))
    present = unit_rows(profile.counts.sign())
    if (vectors := profile.vector_rows) is not None:
        disorder = min(
            disorder, _disorder(dot_products(vectors, _NEARBY), chance_likeness(vectors))
        )
    return {
        "one": 1,
        "unity": _unity(present),
        "sameness": float(np.clip(chance_likeness(present) / _SAME_WORDS - 1, 0, 1)),
        "ease": _ease(likeness(rows, min(size, _EASE_WIDTH)), _flatness(nearby)),
        "disorder": disorder,
        "size": float(np.log(min(size, _LONG_TEXT) / _USUAL_TEXT)),
        "shortness": max(0, float(np.log(_SHORT_TEXT / size))),
        "wordiness": float(np.log(min(profile.counts.nnz / size + 1, _MOST_TERMS) / _USUAL_TERMS)),
    }
