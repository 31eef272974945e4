"""The cue: for each unit, the log odds that it opens a topic, from a small dilated convolution."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from topicseg.numeric.arrays import Array, unit_rows
from topicseg.segmenters.default.features import OPENING_WORDS, Text

DILATIONS = (1, 2, 4, 1)


@dataclass(frozen=True)
class Lexicon:
    """Common words of many languages, in one space: "however" lies near "cependant"."""

    words: list[str]
    vectors: Array

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    def _vectors_of(self, words: Iterable[str]) -> Array:
        """Look up each word's vector. An unknown word gets zeros."""
        numbers = np.array([self._numbers.get(word, -1) for word in words], int)
        return np.where(numbers[:, None] < 0, 0, self.vectors[numbers]).astype(np.float32)

    def word_features(self, text: Text) -> Array:
        """Return units × 4 × dimensions: three opening words, and the sum of all known words."""
        padded = ([*opening, *[""] * OPENING_WORDS][:OPENING_WORDS] for opening in text.openings)
        openings = self._vectors_of(chain(*padded)).reshape(len(text.units), OPENING_WORDS, -1)
        vectors = self._vectors_of(text.written.vocabulary)
        is_known = vectors.any(axis=1)
        sums = unit_rows(text.written.matrix[:, is_known].sign()) @ vectors[is_known]
        return np.hstack([openings, sums[:, None]], dtype=np.float32)


def log_odds(
    network: Mapping[str, Array], features: Mapping[str, Array], word_features: Array
) -> Array:
    size = len(word_features)
    inputs = np.hstack([*features.values(), word_features.reshape(size, -1)])
    hidden = inputs @ network["first.weight"].T + network["first.bias"]
    for depth, step in enumerate(DILATIONS):
        padded, taps = np.pad(hidden, ((step, step), (0, 0))), network[f"layers.{depth}.weight"]
        around = sum(padded[i * step :][:size] @ taps[:, :, i].T for i in range(3))
        hidden = hidden + np.maximum(around + network[f"layers.{depth}.bias"], 0)
    odds = hidden @ network["last.weight"][0]
    return odds - odds[1:].mean()
