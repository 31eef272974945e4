"""From a posterior to what each candidate segment is expected to earn in Pk and in F1."""

import numpy as np

from topicseg.arrays import Array, prefix_sums
from topicseg.metrics.boundaries import TOLERANCE
from topicseg.search.bands import at_starts
from topicseg.segmenters.default.posterior import Posterior

LEAST_GAIN = 0.15  # what a cut must earn, in gold cuts found
_SLIVER_COST, _SURPRISE_COST = 0.05, 0.02  # in the same measure, for each step of a log
_EXACT = 0.2  # the share of a cut's worth that it earns only in exactly the right place


def _missed(probabilities: Array, starts: Array, width: int, tolerance: int) -> Array:
    """A band: the gold cuts in a segment that are too far from both its ends to be found."""
    size, totals = len(probabilities), prefix_sums(probabilities).astype(np.float32)
    first = np.append(1, starts[1:] + tolerance + 1).clip(max=size)
    stop = np.append(starts[1:] - tolerance, size).clip(min=0)
    return (totals[stop, None] - at_starts(totals[first], width)).clip(min=0)


def cuts_missed(probabilities: Array, starts: Array, width: int) -> Array:
    """`probabilities` is by unit, and `starts` holds the first unit of each piece."""
    exactly, nearly = (_missed(probabilities, starts, width, reach) for reach in (0, TOLERANCE))
    return _EXACT * exactly + (1 - _EXACT) * nearly


def windows_right(posterior: Posterior) -> Array:
    """A band: how many more of Pk's windows are right if a segment leaves them undivided."""
    (size, width), window = posterior.segments.shape, posterior.window
    totals = prefix_sums(2 * posterior.undivided(window) - 1).astype(np.float32)
    ends = totals[np.maximum(np.arange(1, size + 1) - window, 0)]
    band = ends[:, None] - at_starts(totals[:-1], width)
    band[:, :window] = 0
    return band


def readability_cost(log_shares: Array, opens: Array, count: float) -> Array:
    """A band: what a reader minds and Pk hardly does.

    That is a segment under half of the mean length, and a cut where no topic is likely to open.
    """
    sliver = -(log_shares + np.float32(np.log(2 * count))).clip(max=0)
    surprise = -np.log(opens.clip(min=np.finfo(np.float32).tiny), dtype=np.float32)
    return _SLIVER_COST * sliver + _SURPRISE_COST * at_starts(surprise, log_shares.shape[1])
