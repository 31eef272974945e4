"""A segmented text, measured once for every round of fitting."""

from dataclasses import dataclass
from functools import cached_property

from topicseg.arrays import Array
from topicseg.segmentation import Segmentation
from topicseg.segmenters.default.cohesion import bands
from topicseg.segmenters.default.evidence import Evidence
from topicseg.segmenters.default.model import band_width
from topicseg.segmenters.default.posterior import Scores
from topicseg.segmenters.default.weights import Placement


@dataclass(frozen=True, eq=False)
class Example:
    evidence: Evidence
    gold: Segmentation
    is_clear: bool = False  # its segments are unrelated, or it has one: the evidence should tell

    @cached_property
    def bands(self) -> dict[str, Array]:
        return dict(bands(self.evidence.profile, band_width(self.gold.size)))

    def scores(self, placement: Placement) -> Scores:
        return Scores.of(self.evidence, self.bands.items(), placement)
