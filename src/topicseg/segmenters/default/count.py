"""Predicts a text's number of segments, by the shipped weights or from a user's examples."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from os import PathLike
from typing import Any

import numpy as np

from topicseg.core.segmentation import Segmentation
from topicseg.io.storage import header_of, user_json
from topicseg.numeric.arrays import Array
from topicseg.segmenters.default.features import Text
from topicseg.segmenters.default.weights import CountModel

# --- Predicts a text's granularity: its number of segments, and the deviation of that number.
#
# Across genres, only a text's size predicts how finely its author would cut it. A text gets that
# many segments, or more if it has more clear breaks. There are two exceptions: a text of unrelated
# parts gets as many as the evidence shows, and a text on one topic gets one.

KINDS = ("ordinary", "unrelated", "undivided")
USUAL_SIZE = 6000  # compressed bytes; about 3,000 words
# Few training documents are longer. Past this, segments grow in number and no more in length.
LONGEST = 10 * USUAL_SIZE
_FEWEST_UNITS = 3  # in a mean segment
_PARAGRAPH_SIZE, _PARAGRAPH_UNITS = 800, 12  # of a long one; its size is in compressed bytes
_MANY_UNITS = 200  # past this, their number says no more about the kind of text
_NEIGHBOURS, _DISTANT = 3, 16  # units apart
_FLOOR = 0.003  # steadies a ratio of two small cosines


@dataclass(frozen=True)
class Granularity:
    count: float  # of segments
    deviation: float = 0.0  # the deviation of the log of the number of cuts

    def alternatives(self) -> list[float]:
        """Return three equally likely counts with this deviation, or just one if it is 0."""
        steps = (np.sqrt(1.5), 0, -np.sqrt(1.5)) if self.deviation else (0,)
        return [1 + (self.count - 1) * np.exp(self.deviation * step) for step in steps]


def log_usual_count(size: float, count_model: CountModel) -> float:
    beyond = max(np.log(size / LONGEST), 0)
    return count_model.level + count_model.growth * (np.log(size / USUAL_SIZE) - beyond) + beyond


def ordinary_granularity(text: Text, count_model: CountModel) -> Granularity:
    count = min(np.exp(log_usual_count(text.size, count_model)), len(text.units) / _FEWEST_UNITS)
    return Granularity(max(count, 1), count_model.deviation)


def _near_and_far(text: Text) -> tuple[float, float]:
    """Return the mean cosine of neighbouring units, and of distant ones."""
    size, cosines = len(text.units), text.cosines
    reach = int(np.clip(size // 3, 1, _DISTANT))
    near = np.concatenate([cosines[lag:, lag] for lag in range(1, min(_NEIGHBOURS, reach) + 1)])
    everywhere = ((text.rows.sum(axis=0) ** 2).sum() - cosines[:, 0].sum()) / 2
    pairs = (size - reach) * (size - reach - 1) / 2
    return near.mean(), max((everywhere - cosines[:, 1 : reach + 1].sum()) / pairs, 0)


def kind_features(text: Text, cue: Array, clear: Segmentation) -> dict[str, float]:
    """Return the features that class a text as ordinary, unrelated parts or undivided."""
    near, far = _near_and_far(text)
    unity = min((far + _FLOOR) / (near + _FLOOR), 1)
    return {
        "one": 1,
        "unity": unity,  # near 1 where one subject runs throughout
        "sameness": far * unity,  # high where the same words run throughout
        "clarity": cue[list(clear.cuts)].sum() / (clear.count - 0.5),
        "units": np.log(min(clear.size, _MANY_UNITS)),
        "brevity": max(np.log(min(_PARAGRAPH_SIZE / text.size, _PARAGRAPH_UNITS / clear.size)), 0),
    }


def kind_of(text: Text, cue: Array, clear: Segmentation, count_model: CountModel) -> str:
    """Return one of KINDS. `clear` is the split that the evidence alone would make."""
    odds = np.array(count_model.kinds) @ list(kind_features(text, cue, clear).values())
    return KINDS[odds.argmax()]


# --- Learns a user's own granularity from examples, and saves and loads it.

_KIND = "fitted"
_LARGEST = 100
# A file of version 1 holds a log length of segments, moved from these by the user's examples.
_FIRST_LENGTHS = {"english": -0.463, "any_language": -0.463, "embeddings": -0.425}


@dataclass(frozen=True)
class Fitted:
    detail: float  # the examples have 2 ** detail times the segments that were predicted
    examples: int

    def applied(self, predicted: Granularity, count_model: CountModel) -> Granularity:
        """Scale the predicted count. The more examples there are, the more weight they get."""
        within = count_model.deviation_within**2
        between = count_model.deviation**2 - within
        trust = between / (between + within / self.examples)
        count = max(predicted.count * 2 ** (trust * self.detail), 1)
        deviation = np.sqrt(within + (1 - trust) * between) if predicted.deviation else 0.0
        return Granularity(count, deviation)

    def to_json(self) -> str:
        return json.dumps({**header_of(_KIND), "content": asdict(self)}, indent=1) + "\n"


def fitted_to(counts: Sequence[int], predicted: Sequence[float]) -> Fitted:
    return Fitted(float(np.mean(np.log2(counts) - np.log2(predicted))), len(counts))


def _from_version_1(stored: dict[str, Any]) -> Fitted:
    """Read the granularity from a file of version 1. Its other weights are no longer used."""
    shifts = [
        settings["counting"]["length"]["one"] - _FIRST_LENGTHS[reading]
        for reading, settings in stored["settings"].items()
    ]
    return Fitted(-sum(shifts) / len(shifts) / np.log(2), stored["examples"])


def load_fitted(path: str | PathLike[str]) -> Fitted:
    with user_json(path, _KIND) as stored:
        fitted = _from_version_1(stored) if stored.get("settings") else Fitted(**stored)
        if not (abs(fitted.detail) < _LARGEST and fitted.examples >= 1):
            raise ValueError("a number is out of range")
    return fitted
