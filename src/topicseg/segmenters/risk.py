"""From a posterior over segments to the scores whose best split has the lowest expected Pk."""

import numpy as np

from topicseg.arrays import Array, prefix_sums
from topicseg.segmenters.bands import at_starts

_LIKELY_CUT = 0.3
_SHARPNESS = 0.2  # reward for cutting at the very gap that is likeliest, which Pk barely asks for


def _window(opens: Array) -> int:
    return max(1, round(float(len(opens) / opens.sum() / 2)))


def undivided(segments: Array, window: int) -> Array:
    """For each unit, the probability that the unit `window` further on is in its segment."""
    size, width = segments.shape
    # A window lies inside one segment if that segment starts by its first unit and ends later.
    reaching = np.cumsum(segments[:, : window - 1 : -1], axis=1)
    inside = np.zeros(size + width)
    for last in range(size):
        inside[last + 1 : last + 1 + width - window] += reaching[last]
    return inside[width:]


def expected_gains(segments: Array, opens: Array, caution: float = 0.0) -> Array:
    """For each candidate segment, the windows inside it that it is expected to get right.

    `caution` is how far above even odds a window must be to hold a cut. Overwrites `segments`.
    """
    size, width = segments.shape
    window = min(_window(opens), width - 1)
    totals = prefix_sums(2 * undivided(segments, window) - 1 + caution)
    ends = totals[np.maximum(np.arange(1, size + 1) - window, 0)]
    # Two likely gaps side by side are one cut, unless the unit between them stands alone.
    doubled = _SHARPNESS * window * (1 - _LIKELY_CUT - segments[:, 0]).clip(0)
    gains = segments
    np.subtract(ends[:, None], at_starts(totals[:-1], width), out=gains, casting="same_kind")
    gains[:, :window] = 0
    gains[:, 0] -= doubled
    gains += at_starts(_SHARPNESS * window * (opens - _LIKELY_CUT), width)
    return gains


def implausibility(opens: Array) -> Array:
    """A cost for each cut. Without it, Pk would spend a given count's spare cuts on slivers."""
    return -_SHARPNESS * _window(opens) * np.log(opens.clip(1e-9))
