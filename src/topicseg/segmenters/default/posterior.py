"""Turns the scores of all candidate segments into the probability of each segment and each cut.

A split's probability grows with the sum of its segments' scores, less a penalty for each segment.
A piece is a unit or, in a long text, a few units. A band is an array with one value for each
candidate segment, as numeric/bands.py describes.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from topicseg.metrics.boundaries import TOLERANCE
from topicseg.numeric.arrays import Array, prefix_sums
from topicseg.numeric.bands import at_starts
from topicseg.numeric.search import segment_posteriors

# --- Computes the posterior over all splits, for an expected number of segments.

# These steer the search for a penalty. They change how fast it ends, and not what it finds.
_USUAL_PENALTY, _USUAL_SLOPE, _LARGEST_STEP, _ROUNDS = 7.0, 0.25, 12, 12
_TOLERANCE = 0.03  # the search ends when the log of the expected count is this near


@dataclass(frozen=True)
class Posterior:
    segments: Array  # the probability of each segment, as a band
    opens: Array  # the probability that a segment opens at each piece
    penalty: float

    @classmethod
    def of(cls, scores: Array, penalty: float) -> "Posterior":
        return cls(*segment_posteriors(scores - np.float32(penalty)), penalty)

    @classmethod
    def with_counts(
        cls, scores: Array, counts: Sequence[float], deviation: float = 0.0
    ) -> Iterator["Posterior"]:
        """Yield, for each count, the posterior that expects that many segments.

        The secant method finds its penalty. `deviation` is the error of the counts' logs: the less
        sure the counts are, the sooner the search may stop.
        """
        found, slope = cls.of(scores, _USUAL_PENALTY), _USUAL_SLOPE
        fewest = np.ceil(len(scores) / scores.shape[1])  # segments, given the band's width
        for count in np.clip(counts, fewest, len(scores)):
            low, high = -np.inf, np.inf
            for _ in range(_ROUNDS):
                excess, last = np.log(found.count / count), found
                if abs(excess) < max(_TOLERANCE, deviation / 4):
                    break
                low, high = (last.penalty, high) if excess > 0 else (low, last.penalty)
                largest = _LARGEST_STEP + abs(last.penalty)
                penalty = last.penalty + np.clip(excess / slope, -largest, largest)
                found = cls.of(scores, penalty if low < penalty < high else (low + high) / 2)
                slope = max(np.log(last.count / found.count) / (found.penalty - last.penalty), 1e-3)
            yield found

    @property
    def count(self) -> float:
        return float(self.opens.sum())

    @property
    def window(self) -> int:
        """Return Pk's window, which is half of a mean segment."""
        size, width = self.segments.shape
        return min(max(1, round(size / self.count / 2)), width - 1)

    def undivided(self, window: int) -> Array:
        """Return the probability that each piece shares a segment with the one `window` later."""
        size, width = self.segments.shape
        long_enough, starts = self.segments[:, window:], at_starts(np.arange(size), width)
        # Such a segment holds every window from its start to `window` before its end.
        changes = np.bincount(starts[:, window:].ravel(), long_enough.ravel(), size)
        changes[1 : size - window + 1] -= long_enough[window:].sum(axis=1)
        return np.cumsum(changes)


# --- Computes what each candidate segment is expected to add to Pk and F1 under the posterior.

LEAST_GAIN = 0.15  # a cut is made only if it is expected to find this much of a gold cut
_SLIVER_COST, _SURPRISE_COST = 0.05, 0.02  # in gold cuts too; see `readability_cost`
_EXACT = 0.2  # the share of a cut's worth that it earns only in exactly the right place


def _missed(probabilities: Array, starts: Array, width: int, tolerance: int) -> Array:
    """Return a band: how many gold cuts a segment would miss, as they lie far from its ends."""
    size, totals = len(probabilities), prefix_sums(probabilities).astype(np.float32)
    first = np.append(1, starts[1:] + tolerance + 1).clip(max=size)
    stop = np.append(starts[1:] - tolerance, size).clip(min=0)
    return (totals[stop, None] - at_starts(totals[first], width)).clip(min=0)


def cuts_missed(probabilities: Array, starts: Array, width: int) -> Array:
    """Weigh the misses of exact and of tolerant matching. `starts` has each piece's first unit."""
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


# --- Turns the posterior into the probability that an author would cut within one unit of a gap.


def within_one_unit(probabilities: Array) -> Array:
    """Sum the posterior's probabilities of a cut at each gap and at its two neighbours."""
    cuts = np.concatenate([[0, 0], probabilities[1:], [0]])  # the first unit is no cut
    return sliding_window_view(cuts, 3).sum(axis=1).clip(0, 1)


def calibrated(strengths: Array, curve: Sequence[float]) -> Array:
    """Map the posterior's probabilities onto a narrower range, since it is overconfident.

    Authors sometimes cut where the words do not change, and sometimes ignore a clear change.
    """
    lowest, highest, power = curve
    return lowest + (highest - lowest) * strengths**power
