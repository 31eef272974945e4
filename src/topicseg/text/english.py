"""What ships of English: its common stems, and which words are nouns."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from topicseg.io.storage import PathLike, load_arrays, save_arrays
from topicseg.numeric.arrays import Array

# --- A list of common English words, by which the PDF reader mends hyphens.


@cache
def english_stems() -> frozenset[str]:
    """Return the commonest English stems. `make word-vectors` writes the list."""
    return frozenset(Path(__file__).with_name("english_stems.txt").read_text("utf-8").split())


# --- Which English words are nouns, and which modify one.
#
# It is a logistic regression on each word and its two neighbours, learned from spaCy's tags.

EDGE = "."  # stands before the first word and after the last


class WordClass(IntEnum):
    OTHER = 0
    MODIFIER = 1
    NOUN = 2


def traits(token: str) -> tuple[str, str, str]:
    """Return the word, and its ending and case, which serve for a word never seen."""
    case = "lower" if token.islower() else "title" if token.istitle() else "other"
    return token.lower(), f"-{token[-3:].lower()}", f"={case}"


@dataclass(frozen=True)
class Tagger:
    traits: list[str]
    weights: Array  # traits × (of the word before, of the word, of the word after) × classes

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {trait: row for row, trait in enumerate(self.traits)}

    def classes(self, tokens: Sequence[str]) -> Array:
        """Pass many sentences at once, with `EDGE` between them."""
        numbers = {token: n for n, token in enumerate(dict.fromkeys([EDGE, *tokens]))}
        rows = np.array([[self._rows.get(x, -1) for x in traits(token)] for token in numbers])
        by_token = (self.weights[rows] * (rows >= 0)[..., None, None]).sum(axis=1, dtype=np.int16)
        scores = by_token[[0, *map(numbers.__getitem__, tokens), 0]]
        return (scores[:-2, 0] + scores[1:-1, 1] + scores[2:, 2]).argmax(axis=1)

    def save(self, path: PathLike) -> None:
        save_arrays(path, "word_classes", " ".join(self.traits), {"weights": self.weights})

    @classmethod
    def load(cls, path: PathLike) -> "Tagger":
        names, arrays = load_arrays(path, "word_classes")
        return cls(names.split(" "), arrays["weights"])


@cache
def shipped_tagger() -> Tagger:
    return Tagger.load(Path(__file__).with_name("word_classes.npz"))
