"""Keeps each text's hidden states on disk, since they are nearly all of the cost of training."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from topicseg.features.language_model import Reading, load_reader
from topicseg.io.storage import atomic
from topicseg.numeric.arrays import Array
from topicseg.study.data.corpus import Document
from topicseg.training.neural.train import ReadText

# It is longer than any context, and so is its last unit than any unit.
_TEST_TEXT = [*(f"Item {number} of the list." for number in range(90)), "It goes on, and " * 30]


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


@cache
def _fingerprints(reading: Reading) -> list[str]:
    """Name each layer by its states for a fixed text, so only a real change empties the cache."""
    states = np.array(list(load_reader(reading).pooled(_TEST_TEXT)))
    return [_digest(states[:, i].tobytes()) for i in range(len(reading.layers))]


def cached_states(folder: Path, reading: Reading, units: Sequence[str]) -> Array:
    """Return units × layers × pools × width."""
    name = _digest(json.dumps(list(units)).encode())
    paths = [folder / layer / f"{name}.npy" for layer in _fingerprints(reading)]
    if not all(path.exists() for path in paths):
        states = np.array(list(load_reader(reading).pooled(units)), np.float16)
        for i, path in enumerate(paths):
            with atomic(path) as scratch, scratch.open("wb") as stream:
                np.save(stream, states[:, i])
    return np.stack([np.load(path) for path in paths], axis=1)


def read_texts(folder: Path, documents: Iterable[Document]) -> list[ReadText]:
    return [ReadText(d, cached_states(folder, Reading(), d.units)[:, 0]) for d in documents]
