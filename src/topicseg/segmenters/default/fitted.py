"""Learns a user's own granularity from examples, and saves and loads it."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from os import PathLike
from typing import Any

import numpy as np

from topicseg.io.storage import header_of, user_json
from topicseg.segmenters.default.count import Granularity
from topicseg.segmenters.default.weights import CountModel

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
