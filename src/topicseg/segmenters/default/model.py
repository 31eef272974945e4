"""One text under one set of weights: its splits at any threshold or count."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from topicseg.arrays import Array
from topicseg.segmentation import Segmentation
from topicseg.segmenters._search.analysis import strongest
from topicseg.segmenters._search.optimal import best_splits, best_with_count
from topicseg.segmenters.default.cohesion import bands
from topicseg.segmenters.default.counting import Outlook
from topicseg.segmenters.default.decision import Gains
from topicseg.segmenters.default.evidence import Evidence
from topicseg.segmenters.default.posterior import Scores
from topicseg.segmenters.default.weights import Settings

WIDTH = 200  # the longest candidate segment, in units
_WIDER_BAND_CELLS = 1_000_000  # a text that is short enough may have longer ones
_LONGEST_IN_MEANS = 4
_PIECES_A_SEGMENT, _LEAST_PIECE = 20, 4
_ONE_TOPIC = 1.05  # an expected count under this needs no guiding
_FORCED_SLACK = 1.3  # nor does one that is little over what the band forces
_THRESHOLD_STEP, _FURTHEST_THRESHOLD = 1.15, 100  # a factor, for each unit of threshold


def band_width(size: int) -> int:
    return min(size, max(WIDTH, min(3 * WIDTH, _WIDER_BAND_CELLS // size)))


@dataclass(frozen=True)
class Model:
    evidence: Evidence
    settings: Settings
    _coarser: dict[int, tuple[Segmentation, "Model"]] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return self.evidence.profile.size

    @cached_property
    def scores(self) -> Scores:
        found = bands(self.evidence.profile, band_width(self.size))
        return Scores.of(self.evidence, found, self.settings.placement)

    @cached_property
    def _natural(self) -> Gains:
        """Under the count that the text is predicted to have."""
        posterior = self.scores.unguided()
        log_count = Outlook.of(self.evidence, posterior).log_count(self.settings.counting)
        count = min(float(np.exp(log_count)), self.size / 2)
        forced_cuts = (self.size - 1) // band_width(self.size)
        only_forced = max(count, posterior.count) < 1 + _FORCED_SLACK * forced_cuts
        if count > _ONE_TOPIC and not only_forced:
            del posterior  # a band is large
            posterior = self.scores.guided(count)
        return Gains.of(posterior)

    @cached_property
    def _bar(self) -> float:
        return self._natural.usual_bar()

    @property
    def chances(self) -> Array:
        """Of a cut before each unit."""
        return self._natural.opens

    def _without_forced_cuts(self, split: Segmentation) -> Segmentation:
        """Drop the cuts that stand only because no segment may be longer than the band."""
        cohesion, kept = self.scores.cohesion, [0]
        width = cohesion.shape[1]
        for cut, end in pairwise((*split.cuts, self.size)):
            first, last = max(kept[-1], cut - width // 2), min(end, cut + width // 2) - 1
            apart = cohesion[cut - 1, cut - 1 - first] + cohesion[last, last - cut]
            if end - kept[-1] <= width or apart - 1 > cohesion[last, last - first]:
                kept.append(cut)
        return Segmentation.at(self.size, kept[1:])

    def at_thresholds(self, thresholds: Sequence[float]) -> list[Segmentation]:
        """Above 0 the bar for a cut rises. Below it the count does, since the posterior has no
        more cuts to give.
        """
        factors = _THRESHOLD_STEP ** np.clip(thresholds, -_FURTHEST_THRESHOLD, _FURTHEST_THRESHOLD)
        splits = best_splits(self._natural.band, (self._bar * factors.clip(1)).tolist())
        return [
            self._with_more(self._without_forced_cuts(split), 1 / factor)
            for split, factor in zip(splits, factors, strict=True)
        ]

    def _with_more(self, split: Segmentation, factor: float) -> Segmentation:
        count = round(split.count * factor)
        if count <= split.count:
            return split
        is_every_unit = count >= self.size
        return (
            Segmentation.at(self.size, range(1, self.size))
            if is_every_unit
            else self.with_count(count)
        )

    def with_count(self, count: int) -> Segmentation:
        length, width = self.size / count, band_width(self.size)
        if width < self.size and length * _LONGEST_IN_MEANS > width * 1.5:
            return self._from_pieces(count)
        gains = Gains.of(self.scores.guided(count))
        return best_with_count(gains.for_a_count(), count)

    def _from_pieces(self, count: int) -> Segmentation:
        """Segments too long for the band are built from short pieces, each taken as one unit."""
        piece = max(_LEAST_PIECE, 2 ** int(np.log2(self.size / count / _PIECES_A_SEGMENT)))
        if piece not in self._coarser:
            chances = self.chances
            around = sliding_window_view(np.pad(chances, piece // 4), 2 * (piece // 4) + 1)
            peaks = np.flatnonzero(chances >= around.max(axis=1))
            pieces = strongest(chances, self.size // piece, peaks)
            self._coarser[piece] = pieces, Model(self.evidence.pooled(pieces), self.settings)
        pieces, coarse = self._coarser[piece]
        return Segmentation.at(
            self.size, [pieces.cuts[c - 1] for c in coarse.with_count(count).cuts]
        )
