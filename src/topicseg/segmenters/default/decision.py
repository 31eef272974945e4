"""From a posterior to the split with the best expected Pk and the most gold cuts found."""

from dataclasses import dataclass

import numpy as np

from topicseg.arrays import Array, prefix_sums
from topicseg.segmenters._search.bands import at_starts
from topicseg.segmenters._search.optimal import best_splits
from topicseg.segmenters.default.posterior import Posterior

# What a cut earns from a gold cut 0, 1 and 2 units away.
_CREDIT = (1, 0.75, 0.6)
_LEAST_CHANCE = 1e-9
_PLAUSIBILITY = 0.025
_PK_WEIGHT = 1.5
_EAGERNESS = 0.9  # cuts made for each one expected
_BARS = (0.35, 0.3, 0.26, 0.22, 0.19, 0.16, 0.13, 0.1, 0.07)


def undivided(segments: Array, window: int) -> Array:
    """For each unit, the probability that the unit `window` further on is in its segment."""
    size, width = segments.shape
    # A window lies inside one segment if that segment starts by its first unit and ends later.
    reaching = np.cumsum(segments[:, : window - 1 : -1], axis=1)
    inside = np.zeros(size + width)
    for last in range(size):
        inside[last + 1 : last + 1 + width - window] += reaching[last]
    return inside[width:]


def _credit(distance: int) -> float:
    return _CREDIT[distance] if distance < len(_CREDIT) else 0


def _found(opens: Array, width: int) -> Array:
    """A band: the gold cuts in each segment that the cuts at its two ends are expected to find."""
    size, reach = len(opens), len(_CREDIT)
    chances = np.pad(opens[1:], (2 * reach + 1, reach)).astype(np.float32)

    def at(offset: int) -> Array:
        """For each unit, the chance of a gold cut `offset` units on."""
        return chances[2 * reach + offset : 2 * reach + offset + size]

    after_start = np.sum([_CREDIT[d] * at(d) for d in range(reach)], axis=0)
    before_end = np.sum([_CREDIT[d] * at(1 - d) for d in range(1, reach)], axis=0)
    after_start[0] = before_end[-1] = 0  # the ends of the text are no cuts
    band = at_starts(after_start, width) + before_end[:, None]
    # In a short segment both ends reach the same gaps, and a gold cut is found only once.
    for back in range(min(2 * reach - 2, width)):
        credits = (max(_credit(d), _credit(back + 1 - d)) for d in range(back + 1))
        band[:, back] = np.sum([credit * at(d - back) for d, credit in enumerate(credits)], axis=0)
    return band


def _windows_right(posterior: Posterior) -> Array:
    """A band: the windows inside each segment that it is expected to get right, in
    window lengths.
    """
    size, width = posterior.segments.shape
    window = min(max(1, round(size / posterior.count / 2)), width - 1)
    totals = (prefix_sums(2 * undivided(posterior.segments, window) - 1) / window).astype(
        np.float32
    )
    ends = totals[np.maximum(np.arange(1, size + 1) - window, 0)]
    band = ends[:, None] - at_starts(totals[:-1], width)
    band[:, :window] = 0
    return band


@dataclass(frozen=True)
class Gains:
    """What each candidate segment is expected to earn, in gold cuts found."""

    band: Array
    opens: Array

    @classmethod
    def of(cls, posterior: Posterior) -> "Gains":
        band = _windows_right(posterior)
        band *= _PK_WEIGHT
        band += _found(posterior.opens, band.shape[1])
        return cls(band, posterior.opens)

    def usual_bar(self) -> float:
        """The chance of finding a gold cut at which a cut is made, so as to make about the expected
        number.
        """
        wanted = _EAGERNESS * self.opens[1:].sum()
        misses = [abs(len(split.cuts) - wanted) for split in best_splits(self.band, _BARS)]
        return _BARS[int(np.argmin(misses))]

    def for_a_count(self) -> Array:
        """Without a cost for unlikely places, a given count's spare cuts would go on slivers."""
        plausibility = _PLAUSIBILITY * np.log(self.opens.clip(_LEAST_CHANCE)).astype(np.float32)
        return self.band + at_starts(plausibility, self.band.shape[1])
