"""The interface of a segmenter.

A segmenter is a module in this folder with `analyse(passage, *, ...) -> Analysis`. A passage holds
no gold labels. docs/development.md has an example.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from topicseg.core.errors import TopicsegError
from topicseg.core.segmentation import Segmentation
from topicseg.features.counts import TermCounts, count_terms
from topicseg.numeric.arrays import Array, Matrix
from topicseg.numeric.search import (
    best_split,
    best_splits,
    best_with_count,
    cut_margins,
    even_split,
)
from topicseg.text.terms import Tokeniser

_PENALTY_SWEEP = (
    *(-1000, -30, -12, -6, -4, -3, -2, -1.5, -1, -0.5, 0, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4),
    *(6, 8, 12, 18, 27, 40, 60, 100, 200, 1000),
)


class UnitLayout(NamedTuple):
    """For each unit, whether a paragraph, a speaker's turn or a heading starts there.

    `pause` is the length of the pause before the unit, scaled from 0 to 1.
    """

    paragraph: Array
    speaker: Array
    heading: Array
    pause: Array


@dataclass(frozen=True)
class Passage:
    units: Sequence[str]
    language: str = "en"
    vectors: Matrix | None = None  # one row per unit, for the methods that use any
    seed: int = 0
    layout: UnitLayout | None = None
    shared: Tokeniser | None = None  # for many passages that repeat their units

    @property
    def size(self) -> int:
        return len(self.units)

    @cached_property
    def tokeniser(self) -> Tokeniser:
        return self.shared or Tokeniser(self.language)

    @cached_property
    def terms(self) -> list[list[str]]:
        return list(map(self.tokeniser.terms, self.units))

    @cached_property
    def counts(self) -> TermCounts:
        return count_terms(self.terms)

    @property
    def is_uniform(self) -> bool:
        """Return whether no two units differ in their terms, which leaves nothing to cut on."""
        terms = self.tokeniser.terms
        return all(terms(unit) == terms(self.units[0]) for unit in self.units)


@dataclass(frozen=True)
class Analysis:
    """A segmenter's result for one passage. It gives a segmentation for any count or threshold.

    `evidence()[i]` rises with the case for a cut before unit i.
    A higher threshold gives fewer cuts; `threshold` is the method's own, and `sweep` holds rising
    values that are worth trying.
    """

    size: int
    evidence: Callable[[], Array]
    at_threshold: Callable[[float], Segmentation]
    with_count: Callable[[int], Segmentation]
    threshold: float = 0.0
    sweep: Sequence[float] = ()
    # For a method that can tell how likely a true cut is within one unit of each gap.
    probabilities: Callable[[], Array] | None = None
    # For a method that can read many thresholds in one pass.
    at_thresholds: Callable[[Sequence[float]], list[Segmentation]] | None = None
    level_counts: Sequence[int] = ()  # for a method that has levels of its own, coarse to fine

    def splits_at(self, levels: Sequence[float]) -> list[Segmentation]:
        if self.at_thresholds and levels:
            return self.at_thresholds(levels)
        return [self.at_threshold(level) for level in levels]

    def split(self, count: int | None = None, threshold: float | None = None) -> Segmentation:
        if count is None:
            return self.at_threshold(self.threshold if threshold is None else threshold)
        if not 1 <= count <= self.size:
            raise TopicsegError(f"Cannot make {count} segments from {self.size} units.")
        return self.with_count(count) if count > 1 else Segmentation(self.size)


Segmenter = Callable[..., Analysis]
LENGTH_SWEEP = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 60, 80, 120, 200, 400, 100_000)


def count_for_length(size: int, length: float) -> int:
    return max(1, round(size / max(length, 1)))


def no_evidence(size: int) -> Analysis:
    return Analysis(
        size, lambda: np.zeros(size), lambda _: Segmentation(size), lambda k: even_split(size, k)
    )


def run(segmenter: Segmenter, passage: Passage, **params: object) -> Analysis:
    """Run a segmenter. A very short or uniform text gets no cuts, so no segmenter need check."""
    if passage.size < 3 or passage.is_uniform:
        return no_evidence(passage.size)
    return segmenter(passage, **params)


def optimal_analysis(
    scores: Array, penalty: Callable[[float], float], threshold: float
) -> Analysis:
    """Make an analysis from a band of segment scores, and a penalty for each threshold."""
    return Analysis(
        len(scores),
        evidence=lambda: cut_margins(scores, penalty(threshold)),
        at_threshold=lambda level: best_split(scores, penalty(level)),
        with_count=lambda count: best_with_count(scores, count),
        threshold=threshold,
        sweep=_PENALTY_SWEEP,
        at_thresholds=lambda levels: best_splits(scores, [penalty(level) for level in levels]),
    )
