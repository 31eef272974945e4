"""All that the default segmenter measures in a text, before any setting weighs it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from topicseg.arrays import Array
from topicseg.segmentation import Segmentation
from topicseg.segmenters.default.cues import cues, network_inputs
from topicseg.segmenters.default.network import forward
from topicseg.segmenters.default.profile import Profile
from topicseg.segmenters.default.traits import traits
from topicseg.segmenters.default.weights import Reading


@dataclass(frozen=True)
class Evidence:
    profile: Profile
    cues: dict[str, Array]
    traits: dict[str, float]

    @classmethod
    def of(cls, profile: Profile, network: Mapping[str, Array] | None) -> "Evidence":
        found = cues(profile)
        if network is not None:
            odds = forward(network, network_inputs(profile, found), profile.wording)[0]
            found["learned"] = odds - odds[1:].mean()
        return cls(profile, found, traits(profile))

    def pooled(self, pieces: Segmentation) -> "Evidence":
        """Each piece as one unit. It opens a topic as its first unit does."""
        starts = [0, *pieces.cuts]
        kept = {name: cue[starts] - cue[starts].mean() for name, cue in self.cues.items()}
        profile = self.profile.pooled(pieces)
        return Evidence(profile, kept, traits(profile))

    @property
    def reading(self) -> Reading:
        if "learned" not in self.cues:
            return "unlearned"
        if self.profile.vectors is not None:
            return "embeddings"
        return "any_language" if self.profile.senses is None else "english"

    @property
    def words(self) -> float:
        return float(np.maximum(self.profile.lengths.sum(), 1))
