"""The ranker's learned weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from topicseg.arrays import Array
from topicseg.io.storage import PathLike, load_arrays, save_arrays

_BLOCK_ROWS = 50_000


class Network(NamedTuple):
    """A network with one hidden layer, whose output lies between 0 and 1."""

    hidden: Array
    hidden_bias: Array
    output: Array
    output_bias: Array

    def __call__(self, rows: Array) -> Array:
        blocks = np.array_split(rows, len(rows) // _BLOCK_ROWS + 1)
        odds = [(block @ self.hidden + self.hidden_bias).clip(0) @ self.output for block in blocks]
        return 0.5 + 0.5 * np.tanh((np.concatenate(odds) + self.output_bias) / 2)


@dataclass(frozen=True)
class TargetEncoding:
    """The mean outcome of each key in training, such as how often a term was in its heading."""

    keys: list[str]
    values: Array  # a row for each key, and a last one for any other

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self.keys)}

    def of(self, keys: Sequence[str]) -> Array:
        return self.values[[self._rows.get(key, -1) for key in keys]].astype(np.float32)


@dataclass(frozen=True)
class Ranker:
    terms: TargetEncoding
    words_before: TargetEncoding  # such as "about", which tends to stand before a topic
    term_network: Network
    phrase_network: Network

    def save(self, path: PathLike) -> None:
        arrays = {"terms": self.terms.values, "words_before": self.words_before.values}
        for name, network in (("term", self.term_network), ("phrase", self.phrase_network)):
            arrays |= {f"{name}_{part}": x for part, x in network._asdict().items()}
        keys = {
            "terms": " ".join(self.terms.keys),
            "words_before": " ".join(self.words_before.keys),
        }
        save_arrays(path, "title_ranker", keys, arrays)

    @classmethod
    def load(cls, path: PathLike) -> "Ranker":
        keys, arrays = load_arrays(path, "title_ranker")

        def encoding(name: str) -> TargetEncoding:
            return TargetEncoding(keys[name].split(), arrays[name])

        def network(name: str) -> Network:
            return Network(*(arrays[f"{name}_{part}"] for part in Network._fields))

        return cls(encoding("terms"), encoding("words_before"), network("term"), network("phrase"))


@cache
def shipped_ranker() -> Ranker:
    return Ranker.load(Path(__file__).with_name("ranker.npz"))
