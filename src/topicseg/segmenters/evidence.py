"""All that the default segmenter measures in a text, before any constant weighs it."""

from dataclasses import dataclass

from topicseg.arrays import Array
from topicseg.segmenters import cohesion
from topicseg.segmenters.cues import cues
from topicseg.segmenters.profile import Profile
from topicseg.segmenters.traits import traits

WIDTH = 200  # the longest candidate segment, in units


@dataclass(frozen=True)
class Evidence:
    profile: Profile
    bands: dict[str, Array]
    cues: dict[str, Array]
    traits: dict[str, float]

    @classmethod
    def of(cls, profile: Profile, longest: int = WIDTH) -> "Evidence":
        width = min(longest, profile.size)
        # An urn of terms adds nothing to embeddings.
        urns = [cohesion.style, cohesion.terms] if profile.vectors is None else [cohesion.style]
        bands = {score.__name__: score(profile, width) for score in (*urns, cohesion.likeness)}
        return cls(profile, bands, cues(profile), traits(profile, bands["likeness"]))
