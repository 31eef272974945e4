"""Cohesion, cues and a prior on lengths give a posterior over all segmentations."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from topicseg.arrays import Array
from topicseg.segmenters._search.bands import at_starts
from topicseg.segmenters._search.optimal import segment_posteriors
from topicseg.segmenters.default.evidence import Evidence
from topicseg.segmenters.default.weights import Placement, Weighing

UNGUIDED_LENGTH = 7  # units; the prior's centre where only the evidence decides
_ROUNDS = 10
_COUNT_TOLERANCE = 0.04  # on a log scale
_USUAL_SLOPE = 0.25  # how far the log count falls for each unit of penalty
_LEAST_SLOPE, _LARGEST_STEP = 1e-3, 12


@dataclass(frozen=True)
class Posterior:
    segments: Array  # P(segment), as a band
    opens: Array  # P(a segment opens), by unit

    @property
    def count(self) -> float:
        return float(self.opens.sum())


class _Trial(NamedTuple):
    penalty: float
    excess: float


def weighed(weights: Weighing, values: Mapping[str, Any]) -> Any:
    return sum(weight * values[name] for name, weight in weights.items() if name in values)


def length_prior(width: int, length: float, log_spread: float) -> Array:
    """Log-normal, with about this mean."""
    logs, spread = np.log(np.arange(1, width + 1)), np.exp(log_spread)
    prior = -(((logs - np.log(length) + spread**2 / 2) / spread) ** 2) / 2 - logs
    return prior - np.logaddexp.reduce(prior)


def next_step(excess: float, slope: float = _USUAL_SLOPE, largest: float = _LARGEST_STEP) -> float:
    """The change of penalty that should remove this excess in the log count."""
    return float(np.clip(excess / max(slope, _LEAST_SLOPE), -largest, largest))


@dataclass(frozen=True)
class Scores:
    """A text's evidence, weighed."""

    cohesion: Array  # a band
    cues: Array
    unguided_penalty: float
    log_spread: float

    @classmethod
    def of(cls, evidence: Evidence, bands: Iterable[tuple[str, Array]], p: Placement) -> "Scores":
        tempering = float(np.exp(weighed(p.tempering, evidence.traits)))
        cohesion: Any = 0
        for name, band in bands:
            cohesion += np.float32(tempering * p.bands.get(name, 0)) * band
        cues = (weighed(p.cues, evidence.cues) + evidence.profile.layout).astype(np.float32)
        return cls(cohesion, cues, weighed(p.penalties, evidence.traits), p.log_spread)

    def band(self, length: float, penalty: float) -> Array:
        width = self.cohesion.shape[1]
        band = self.cohesion + at_starts(self.cues, width)
        band += (length_prior(width, length, self.log_spread) - penalty).astype(np.float32)
        return band

    def unguided(self) -> Posterior:
        return Posterior(*segment_posteriors(self.band(UNGUIDED_LENGTH, self.unguided_penalty)))

    def _solved(self, count: float) -> tuple[Posterior, float]:
        """By secants on the log of the expected count, kept within a bracket.

        Where clear breaks make the count jump past the target, the side with more cuts is kept.
        """
        length, penalty, slope = len(self.cues) / count, 1.0, _USUAL_SLOPE
        low, high = -np.inf, np.inf
        last: _Trial | None = None
        for _ in range(_ROUNDS):
            posterior = Posterior(*segment_posteriors(self.band(length, penalty)))
            excess = np.log(posterior.count / count)
            if abs(excess) < _COUNT_TOLERANCE:
                return posterior, penalty
            low, high = (penalty, high) if excess > 0 else (low, penalty)
            slope = (last.excess - excess) / (penalty - last.penalty) if last else slope
            last = _Trial(penalty, excess)
            penalty += next_step(excess, slope, _LARGEST_STEP + 2 * abs(penalty))
            penalty = penalty if low < penalty < high else (low + high) / 2
        penalty = low if np.isfinite(low) else high
        return Posterior(*segment_posteriors(self.band(length, penalty))), penalty

    def guided(self, count: float) -> Posterior:
        return self._solved(count)[0]

    def penalty_for(self, count: float) -> float:
        """The cost of a cut that makes `count` the expected count."""
        return self._solved(count)[1]
