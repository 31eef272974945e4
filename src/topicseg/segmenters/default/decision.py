"""Computes what each candidate segment is expected to add to Pk and F1 under the posterior."""

import numpy as np

from topicseg.arrays import Array, prefix_sums
from topicseg.metrics.boundaries import TOLERANCE
from topicseg.search.bands import at_starts
from topicseg.segmenters.default.posterior import Posterior

LEAST_GAIN = 0.15  # what a cut must earn, in gold cuts found
_SLIVER_COST, _SURPRISE_COST = 0.05, 0.02  # in the same measure, for each step of a log
_EXACT = 0.2  # the share of a cut's worth that it earns only in exactly the right place


def _missed(probabilities: Array, starts: Array, width: int, tolerance: int) -> Array:
    """Return a band: the expected gold cuts that are too far inside a segment to be found."""
    size, totals = len(probabilities), prefix_sums(probabilities).astype(np.float32)
    first = np.append(1, starts[1:] + tolerance + 1).clip(max=size)
    stop = np.append(starts[1:] - tolerance, size).clip(min=0)
    return (totals[stop, None] - at_starts(totals[first], width)).clip(min=0)


def cuts_missed(probabilities: Array, starts: Array, width: int) -> Array:
    """Mix the exact and the tolerant misses. `starts` holds the first unit of each piece."""
    exactly, nearly = (_missed(probabilities, starts, width, reach) for reach in (0, TOLERANCE))
    return _EXACT * exactly + (1 - _EXACT) * nearly


def windows_right(posterior: Posterior) -> Array:
    """Return a band: the expected Pk windows that a segment gets right, less those wrong."""
    (size, width), window = posterior.segments.shape, posterior.window
    totals = prefix_sums(2 * posterior.undivided(window) - 1).astype(np.float32)
    ends = totals[np.maximum(np.arange(1, size + 1) - window, 0)]
    band = ends[:, None] - at_starts(totals[:-1], width)
    band[:, :window] = 0
    return band


def readability_cost(log_shares: Array, opens: Array, count: float) -> Array:
    """Return a band of costs for faults that a reader notices and Pk hardly does.

    That is a segment under half of the mean length, and a cut where no topic is likely to open.
    """
    sliver = -(log_shares + np.float32(np.log(2 * count))).clip(max=0)
    surprise = -np.log(opens.clip(min=np.finfo(np.float32).tiny), dtype=np.float32)
    return _SLIVER_COST * sliver + _SURPRISE_COST * at_starts(surprise, log_shares.shape[1])
