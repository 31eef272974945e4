"""The default segmenter.

Cohesion, local cues and a prior on lengths give a posterior over all segmentations. The prior's
mean is re-estimated from the text itself. The answer is the split with the lowest expected Pk,
which leaves out the cuts whose place is uncertain.
"""

from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np

from topicseg.arrays import Array, prefix_sums
from topicseg.segmentation import Segmentation
from topicseg.segmenters.bands import at_starts
from topicseg.segmenters.base import Analysis, Passage
from topicseg.segmenters.cohesion import LONG_TEXT, WIDTH, Cohesion
from topicseg.segmenters.constants import EMBEDDED, LEXICAL, Constants
from topicseg.segmenters.search import best_split, best_with_count, segment_posteriors
from topicseg.text.openers import leans_back

_LENGTH_ROUNDS = 2
_SAMPLES = 3  # stretches of a long text that are enough to estimate the mean length
_WHOLE = slice(None)
_COUNT_ROUNDS = 5
_LONGEST_IN_MEANS = 4
_WIDEST_BAND_CELLS = 10_000_000
_SHORT_TEXT = 40
_LIKELY_CUT = 0.3
_TIE_BREAK = 0.01
_SWEEP = (-6, -4, -3, -2, -1, 0, 1, 2, 4, 7, 12, 20, 40)


class Model:
    def __init__(self, cohesion: Cohesion, leaning: Array, layout: Array, c: Constants) -> None:
        self.cohesion, self.c, self.size = cohesion, c, cohesion.size
        self.leaning, self.layout = leaning, layout
        cues = c.word_dip * cohesion.lexical_dips + c.vector_dip * cohesion.vector_dips
        self.cues = (cues + layout - c.leaning * leaning).astype(np.float32)
        self.scores = cohesion.scores(c)

    def _posteriors(
        self, mean: float, spread: float, penalty: float, weight: float = 1, part: slice = _WHOLE
    ) -> tuple[Array, Array]:
        logs = np.log(np.arange(1, self.cohesion.width + 1))
        prior = -((logs - np.log(mean)) ** 2) / (2 * spread**2) - logs
        prior -= np.logaddexp.reduce(prior) + penalty
        band = weight * self.scores[part]
        band += at_starts(self.cues[part], len(prior))
        band += prior.astype(np.float32)
        return segment_posteriors(band)

    def _penalty(self, mean: float) -> float:
        c, shortness = self.c, max(0, np.log(_SHORT_TEXT / self.size))
        scaled = c.length_penalty * np.log(mean / 10) + c.drift_penalty * self.cohesion.drift
        scaled += c.unity_penalty * self.cohesion.unity
        return float(c.penalty + scaled + c.short_penalty * shortness)

    def mean_length(self) -> float:
        mean = min(self.c.length * np.sqrt(min(self.size, LONG_TEXT) / 100), WIDTH / 3)
        parts = [_WHOLE]
        if self.size > _SAMPLES * LONG_TEXT:
            starts = np.linspace(0, self.size - LONG_TEXT, _SAMPLES).astype(int)
            parts = [slice(start, start + LONG_TEXT) for start in starts]
        for _ in range(_LENGTH_ROUNDS):
            prior = mean, self.c.spread, self._penalty(mean)
            mean = 1 / np.mean([self._posteriors(*prior, part=part)[1] for part in parts])
        return float(mean)

    def _gains(self, segments: Array, opens: Array, caution: float) -> Array:
        """For each candidate segment, the windows inside it that it is expected to get right."""
        size, width = segments.shape
        window = int(np.clip(round(size / opens.sum() / 2), 1, max(1, width - 1)))
        # A window lies inside one segment if that segment starts by its first unit and ends later.
        reaching = np.cumsum(segments[:, : window - 1 : -1], axis=1)
        inside = np.zeros(size + width)
        for last in range(size):
            inside[last + 1 : last + 1 + width - window] += reaching[last]
        totals = prefix_sums(2 * inside[width:] - 1 + caution)
        ends = totals[np.maximum(np.arange(1, size + 1) - window, 0)]
        # Two likely gaps side by side are one cut, unless the unit between them stands alone.
        doubled = self.c.sharpness * window * (1 - _LIKELY_CUT - segments[:, 0]).clip(0)
        gains = segments  # its memory is free now
        np.subtract(ends[:, None], at_starts(totals[:-1], width), out=gains, casting="same_kind")
        gains[:, :window] = 0
        gains[:, 0] -= doubled
        gains += at_starts(self.c.sharpness * window * (opens - _LIKELY_CUT), width)
        gains += _TIE_BREAK * self.scores
        return gains

    def _is_forced(self, start: int, cut: int, end: int) -> bool:
        """Whether a cut stands only because no segment may be longer than the band."""
        if end - start <= WIDTH:
            return False
        first, last = max(start, cut - WIDTH // 2), min(end, cut + WIDTH // 2) - 1
        apart = self.scores[cut - 1, cut - 1 - first] + self.scores[last, last - cut]
        return bool(apart - self.c.penalty < self.scores[last, last - first])

    def free(self, mean: float, shift: float) -> tuple[Segmentation, Array]:
        """The split when the count is open, and the probability of a cut at each gap."""
        penalty = self._penalty(mean) + shift
        segments, opens = self._posteriors(mean, self.c.spread, penalty)
        edges = (0, *best_split(self._gains(segments, opens, self.c.caution)).cuts, self.size)
        kept = [0]
        for cut, end in pairwise(edges[1:]):
            if not self._is_forced(kept[-1], cut, end):
                kept.append(cut)
        return Segmentation.at(self.size, kept[1:]), opens

    def with_count(self, count: int) -> Segmentation:
        longest = min(self.size, _LONGEST_IN_MEANS * self.size // count)
        if longest > self.cohesion.width:
            if longest * self.size <= _WIDEST_BAND_CELLS:
                wider = replace(self.cohesion, longest=longest)
                return Model(wider, self.leaning, self.layout, self.c).with_count(count)
            if self.size > count * WIDTH / 2:
                return self._pooled(count)
        c = self.c
        penalty, step = c.penalty, 6.0
        for _ in range(_COUNT_ROUNDS):
            segments, opens = self._posteriors(
                self.size / count, c.count_spread, penalty, c.count_weight
            )
            excess = np.log(opens.sum() / count)
            if abs(excess) < 0.05:
                break
            penalty, step = penalty + step * excess, step * 1.5
        return best_with_count(self._gains(segments, opens, 0), count)

    def _pooled(self, count: int) -> Segmentation:
        """Segments too long for the band are built from shorter ones, each taken as one unit."""
        pieces = self.with_count(max(3 * count, self.size // 16))
        starts = np.array([0, *pieces.cuts])
        model = Model(
            self.cohesion.pooled(pieces), self.leaning[starts], self.layout[starts], self.c
        )
        return Segmentation.at(self.size, starts[list(model.with_count(count).cuts)])


def analyse(passage: Passage, *, threshold: float = 0.0) -> Analysis:
    """`threshold` is added to the cost of each cut."""
    model = Model(
        Cohesion.of(passage),
        np.array(leans_back(passage.units, passage.language)),
        np.zeros(passage.size) if passage.layout is None else passage.layout,
        LEXICAL if passage.vectors is None else EMBEDDED,
    )
    mean_length = cache(model.mean_length)
    free = cache(lambda shift: model.free(mean_length(), shift))
    return Analysis(
        passage.size,
        lambda: free(threshold)[1],
        lambda shift: free(shift)[0],
        model.with_count,
        threshold,
        _SWEEP,
        evidence_is_probability=True,
    )
