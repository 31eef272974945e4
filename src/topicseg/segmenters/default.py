"""The default segmenter.

Cohesion, local cues and a prior on lengths give a posterior over all segmentations. The answer is
the split with the lowest expected Pk, which leaves out the cuts whose place is uncertain.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from topicseg.arrays import Array
from topicseg.segmentation import Segmentation
from topicseg.segmenters.bands import at_starts
from topicseg.segmenters.base import Analysis, Passage
from topicseg.segmenters.constants import EMBEDDED, LEXICAL, Constants
from topicseg.segmenters.evidence import WIDTH, Evidence
from topicseg.segmenters.profile import Profile
from topicseg.segmenters.risk import expected_gains, implausibility
from topicseg.segmenters.search import best_split, best_with_count, segment_posteriors

_COUNT_ROUNDS, _COUNT_TOLERANCE, _LARGEST_STEP = 8, 0.005, 12
_LONGEST_IN_MEANS = 4
_WIDEST_BAND_CELLS = 10_000_000
_TIE_BREAK = 0.01
_SWEEP = (-6, -4, -3, -2, -1, 0, 1, 2, 4, 7, 12, 20, 40)


def _weighed(weights: Mapping[str, float], values: Mapping[str, Any]) -> Any:
    return sum(weight * values[name] for name, weight in weights.items())


class Model:
    def __init__(self, evidence: Evidence, c: Constants) -> None:
        self.profile, self.c = evidence.profile, c
        self.scores: Array = _weighed(c.bands, evidence.bands)
        self.scores *= np.exp(_weighed(c.tempering, evidence.traits), dtype=np.float32)
        self.cues = (_weighed(c.cues, evidence.cues) + self.profile.layout).astype(np.float32)
        self.penalty = c.penalty + _weighed(c.penalties, evidence.traits)
        self.size, self.width = self.scores.shape

    def _posteriors(
        self, log_length: float, log_spread: float, penalty: float, tempering: float = 0
    ) -> tuple[Array, Array]:
        logs = np.log(np.arange(1, self.width + 1))
        prior = -(((logs - log_length) / np.exp(log_spread)) ** 2) / 2 - logs
        prior -= np.logaddexp.reduce(prior) + penalty
        band = np.exp(tempering, dtype=np.float32) * self.scores
        band += at_starts(self.cues, self.width)
        band += prior.astype(np.float32)
        return segment_posteriors(band)

    def posteriors(self, shift: float = 0.0) -> tuple[Array, Array]:
        return self._posteriors(self.c.log_length, self.c.log_spread, self.penalty + shift)

    def posteriors_for(self, count: int) -> tuple[Array, Array]:
        """At the cost of a cut that makes `count` the expected count, found by secants."""
        prior = np.log(self.size / count), self.c.count_log_spread
        penalty, step, before = 0.0, 0.0, 0.0
        for _ in range(_COUNT_ROUNDS):
            segments, opens = self._posteriors(*prior, penalty, self.c.count_tempering)
            excess = np.log(opens.sum() / count)
            if abs(excess) < _COUNT_TOLERANCE:
                break
            fall = max((before - excess) / step, 1e-3) if step else 0.2
            step = np.clip(excess / fall, -_LARGEST_STEP, _LARGEST_STEP)
            penalty, before = penalty + step, excess
        return segments, opens

    def _gains(self, segments: Array, opens: Array, caution: float = 0.0) -> Array:
        gains = expected_gains(segments, opens, caution)
        gains += _TIE_BREAK * self.scores
        return gains

    def _is_forced(self, start: int, cut: int, end: int) -> bool:
        """Whether a cut stands only because no segment may be longer than the band."""
        if end - start <= WIDTH:
            return False
        first, last = max(start, cut - WIDTH // 2), min(end, cut + WIDTH // 2) - 1
        apart = self.scores[cut - 1, cut - 1 - first] + self.scores[last, last - cut]
        return bool(apart - self.c.penalty < self.scores[last, last - first])

    def free(self, shift: float) -> tuple[Segmentation, Array]:
        """The split when the count is open, and the probability of a cut at each gap."""
        segments, opens = self.posteriors(shift - self.c.eagerness)
        edges = (0, *best_split(self._gains(segments, opens, self.c.caution)).cuts, self.size)
        kept = [0]
        for cut, end in pairwise(edges[1:]):
            if not self._is_forced(kept[-1], cut, end):
                kept.append(cut)
        return Segmentation.at(self.size, kept[1:]), opens

    def with_count(self, count: int) -> Segmentation:
        longest = min(self.size, _LONGEST_IN_MEANS * self.size // count)
        if longest > self.width:
            if longest * self.size <= _WIDEST_BAND_CELLS:
                return model_of(self.profile, self.c, longest).with_count(count)
            if self.size > count * WIDTH / 2:
                return self._pooled(count)
        segments, opens = self.posteriors_for(count)
        gains = self._gains(segments, opens)
        gains -= at_starts(implausibility(opens), self.width)
        return best_with_count(gains, count)

    def _pooled(self, count: int) -> Segmentation:
        """Segments too long for the band are built from shorter ones, each taken as one unit."""
        pieces = self.with_count(max(3 * count, self.size // 16))
        cuts = model_of(self.profile.pooled(pieces), self.c).with_count(count).cuts
        return Segmentation.at(self.size, [pieces.cuts[cut - 1] for cut in cuts])


class Blend(Model):
    """Embeddings and words err in different places, so their two posteriors are averaged."""

    def __init__(self, evidence: Evidence, c: Constants, lexical: Model) -> None:
        super().__init__(evidence, c)
        self.lexical = lexical

    def _mixed(self, own: tuple[Array, Array], lexical: tuple[Array, Array]) -> tuple[Array, Array]:
        for total, part in zip(own, lexical, strict=True):
            total *= 1 - self.c.lexical_share
            part *= self.c.lexical_share
            total += part
        return own

    def posteriors(self, shift: float = 0.0) -> tuple[Array, Array]:
        return self._mixed(super().posteriors(shift), self.lexical.posteriors(shift))

    def posteriors_for(self, count: int) -> tuple[Array, Array]:
        return self._mixed(super().posteriors_for(count), self.lexical.posteriors_for(count))


def model_of(profile: Profile, c: Constants, longest: int = WIDTH) -> Model:
    if profile.vectors is None:
        return Model(Evidence.of(profile, longest), c)
    lexical = model_of(replace(profile, vectors=None), LEXICAL, longest)
    return Blend(Evidence.of(profile, longest), c, lexical)


def analyse(passage: Passage, *, threshold: float = 0.0) -> Analysis:
    """`threshold` is added to the cost of each cut."""
    constants = LEXICAL if passage.vectors is None else EMBEDDED
    model = model_of(Profile.of(passage), constants)
    free = cache(model.free)
    return Analysis(
        passage.size,
        lambda: free(threshold)[1],
        lambda shift: free(shift)[0],
        model.with_count,
        threshold,
        _SWEEP,
        evidence_is_probability=True,
    )
