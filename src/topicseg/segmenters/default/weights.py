"""The trained weights of the default segmenter, and the file that they ship in."""

from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from topicseg.io.storage import PathLike, load_arrays, save_arrays
from topicseg.numeric.arrays import Array
from topicseg.segmenters.default.cue import Lexicon

SHIPPED = Path(__file__).with_name("weights.npz")


@dataclass(frozen=True)
class ScoreWeights:
    """The weights in a segment's score. Training starts from these values."""

    cohesion: float = 0.07
    cue: float = 0.6
    word_vectors: float = 2.0  # of the similarity of word vectors
    embeddings: float = 3.0
    paragraph: float = 3.0
    speaker: float = 0.5


@dataclass(frozen=True)
class CountModel:
    level: float  # the log count of an ordinary text of the usual size
    growth: float  # the power of the size by which that count grows
    deviation: float  # the deviation of log counts about that law
    deviation_within: float  # the same among the documents of one corpus
    penalty: float  # for each segment, in a text of unrelated parts
    kinds: list[list[float]]  # the weights of each sign for each kind of text
    # A file of version 2 has neither of these.
    ordinary_penalty: float | None = None  # for each segment beyond an ordinary text's usual count
    curves: dict[str, list[float]] = field(default_factory=dict)  # of strength, for each kind


@dataclass(frozen=True)
class Weights:
    lexicon: Lexicon
    network: dict[str, Array]
    score_weights: ScoreWeights
    count_model: CountModel
    provenance: dict[str, Any] = field(default_factory=dict)

    def save(self, path: PathLike) -> None:
        details = {
            "score_weights": asdict(self.score_weights),
            "count_model": asdict(self.count_model),
            "provenance": self.provenance,
            "words": " ".join(self.lexicon.words),
        }
        arrays = self.network | {"words": self.lexicon.vectors.astype(np.float16)}
        save_arrays(path, "weights", details, arrays)

    @classmethod
    def load(cls, path: PathLike) -> "Weights":
        details, arrays = load_arrays(path, "weights")
        lexicon = Lexicon(details["words"].split(), arrays.pop("words").astype(np.float32))
        score_weights, count_model = (
            ScoreWeights(**details["score_weights"]),
            CountModel(**details["count_model"]),
        )
        return cls(lexicon, arrays, score_weights, count_model, details["provenance"])


@cache
def shipped() -> Weights:
    return Weights.load(SHIPPED)
