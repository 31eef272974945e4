"""All that the default segmenter has learned, and the one file that it ships in."""

from dataclasses import asdict, dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np

from topicseg.arrays import Array
from topicseg.storage import PathLike, load_arrays, save_arrays

SHIPPED = Path(__file__).with_name("weights.npz")
# What the segmenter can draw on: English word cues, cues for any language, embeddings, or no cue.
Reading = Literal["english", "any_language", "embeddings", "unlearned"]
Weighing = dict[str, float]


@dataclass(frozen=True)
class Placement:
    """Turns evidence into a posterior over segmentations."""

    bands: Weighing  # of each score in `cohesion`
    cues: Weighing  # log odds of a cut for each of `cues`
    tempering: Weighing  # how each of `traits` changes the log weight of cohesion
    penalties: Weighing  # how each changes the cost of a cut, where no count guides it
    log_spread: float  # log of the deviation of the log length of segments


@dataclass(frozen=True)
class Counting:
    """Predicts the number of segments."""

    length: Weighing  # the log words of a segment, as an author would cut such a text
    unrelated: Weighing  # the log odds that its parts are unrelated texts
    undivided: Weighing  # the log odds that it is one short topic, or has no order


@dataclass(frozen=True)
class Settings:
    placement: Placement
    counting: Counting

    @classmethod
    def of(cls, stored: dict[str, Any]) -> "Settings":
        return cls(
            Placement(**stored["placement"]),
            Counting(**stored["counting"]),
        )


@dataclass(frozen=True)
class Lexicon:
    """English: the common words whose use the network knows, and a small vector for each stem."""

    words: list[str]
    stems: list[str]
    senses: Array  # stems × dimensions, in 8 bits
    rarity: Array  # of each stem

    @cached_property
    def word_numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def stem_numbers(self) -> dict[str, int]:
        return {stem: number for number, stem in enumerate(self.stems)}


@dataclass(frozen=True)
class Weights:
    lexicon: Lexicon
    network: dict[str, Array]
    settings: dict[str, Settings] = field(default_factory=dict)  # by reading
    provenance: dict[str, Any] = field(default_factory=dict)

    def save(self, path: PathLike) -> None:
        details = {
            "provenance": self.provenance,
            "settings": {reading: asdict(found) for reading, found in self.settings.items()},
            "words": " ".join(self.lexicon.words),
            "stems": " ".join(self.lexicon.stems),
        }
        arrays = {f"network.{name}": x.astype(np.float16) for name, x in self.network.items()}
        arrays |= {"senses": self.lexicon.senses, "rarity": self.lexicon.rarity.astype(np.float16)}
        save_arrays(path, "weights", details, arrays)

    @classmethod
    def load(cls, path: PathLike) -> "Weights":
        details, arrays = load_arrays(path, "weights")
        senses, rarity = arrays.pop("senses"), arrays.pop("rarity").astype(np.float32)
        return cls(
            Lexicon(details["words"].split(), details["stems"].split(), senses, rarity),
            {name.removeprefix("network."): x.astype(np.float32) for name, x in arrays.items()},
            {reading: Settings.of(stored) for reading, stored in details["settings"].items()},
            details["provenance"],
        )


@cache
def shipped() -> Weights:
    return Weights.load(SHIPPED)
