"""Small English word vectors, which link texts that share a subject but few words."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from topicseg.io.storage import PathLike, load_arrays, save_arrays
from topicseg.numeric.arrays import Array


@dataclass(frozen=True)
class WordVectors:
    stems: list[str]
    vectors: Array  # stems × dimensions, in 8 bits
    rarity: Array  # of each stem

    @cached_property
    def stem_numbers(self) -> dict[str, int]:
        return {stem: number for number, stem in enumerate(self.stems)}

    def save(self, path: PathLike) -> None:
        arrays = {"vectors": self.vectors, "rarity": self.rarity.astype(np.float16)}
        save_arrays(path, "word_vectors", " ".join(self.stems), arrays)


@cache
def shipped_vectors() -> WordVectors:
    stems, arrays = load_arrays(Path(__file__).with_name("word_vectors.npz"), "word_vectors")
    return WordVectors(stems.split(), arrays["vectors"], arrays["rarity"].astype(np.float32))
