"""Checks what a user's method answers, and turns its scores into cuts."""

import reprlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from topicseg.core.errors import TopicsegError
from topicseg.core.segmentation import Segmentation
from topicseg.segmenters.base import Analysis

# --- Checks what a user's method answers: its cuts, or its score for each gap.

LARGEST = 1e300  # stands for an infinite score, which has no quantiles
_ADVICE = "List the numbers of the units that open segments."


class GivenCuts(NamedTuple):
    """The numbers that a method gave for a text of `size` units, in the order that it gave them."""

    size: int
    numbers: tuple[int, ...]

    @classmethod
    def checked(cls, given: Any, size: int) -> "GivenCuts":
        try:
            values = np.array([*given]).tolist()
            is_list = not isinstance(given, Mapping | str)
        except (TypeError, ValueError):
            is_list = False
        if not is_list or not all(isinstance(value, int | float) for value in values):
            raise TopicsegError(f"Cuts must be a list of unit numbers, not {reprlib.repr(given)}.")
        if len(values) in (size - 1, size) and len(set(values)) < len(values) - 1:
            raise TopicsegError(
                f"That is a label or a score for each unit. {_ADVICE} Scores are floats or, in a "
                'file, stand under "scores".'
            )
        if any(isinstance(value, bool) or value % 1 != 0 for value in values):
            raise TopicsegError(
                f"Cuts are whole numbers, not {reprlib.repr(values)}. {_ADVICE} As scores, these "
                f"are {len(values)} for {size} units, and there must be one a unit."
            )
        return cls(size, tuple(map(int, values)))

    def segmentation(self) -> Segmentation:
        """Return the cuts. They may come in any order, and include the two ends of the text."""
        return Segmentation.at(self.size, set(self.numbers) - {0, self.size})


def _checked_scores(given: Any, size: int) -> list[float]:
    """Return one score a unit, for a cut before it. No cut can come before the first."""
    try:
        values = np.asarray(given, float)
    except (TypeError, ValueError, RuntimeError):  # the last is from a tensor with a gradient
        values = np.zeros((0, 0))
    if values.ndim != 1:
        raise TopicsegError(f"Scores must be a list of numbers, not {reprlib.repr(given)}.")
    if len(values) not in (size - 1, size):
        raise TopicsegError(f"There are {len(values)} scores for {size} units. Give one a unit.")
    gaps = values[len(values) - size + 1 :]
    if np.isnan(gaps).any():
        raise TopicsegError(f"The score of unit {np.isnan(gaps).argmax() + 1} is not a number.")
    return [-LARGEST, *gaps.clip(-LARGEST, LARGEST).tolist()]


def looks_like_scores(given: Any, size: int) -> bool:
    """Tell a float for each unit from cuts, which may be floats too but are whole and rise."""
    try:
        values = np.array([*given])
    except (TypeError, ValueError):
        return False
    except RuntimeError:
        return True
    if values.dtype.kind != "f" or len(values) not in (size - 1, size):
        return False
    return not all(a < b and float(b).is_integer() for a, b in pairwise(values.ravel()))


class Answer(NamedTuple):
    """What a method said of one text. It has cuts, scores or both."""

    size: int
    cuts: tuple[int, ...] | None
    scores: list[float] | None

    @classmethod
    def checked(cls, record: Mapping[str, Any], size: int) -> "Answer":
        """Read a line of a file of predictions, or a function's answer in that form."""
        cuts = GivenCuts.checked(record["cuts"], size) if "cuts" in record else None
        scores = _checked_scores(record["scores"], size) if "scores" in record else None
        if cuts:
            cuts.segmentation()  # so that a cut outside the text is reported with its document
        return cls(size, cuts.numbers if cuts else None, scores)

    @property
    def given_cuts(self) -> GivenCuts:
        return GivenCuts(self.size, tuple(self.cuts or ()))

    def then(self, rest: "Answer") -> "Answer":
        """Join the answers for two halves of a text."""
        first, second = (half.given_cuts.segmentation().cuts for half in (self, rest))
        cuts = None if self.cuts is None else (*first, *(self.size + cut for cut in second))
        scores = self.scores and [*self.scores, *(rest.scores or ())]
        return Answer(self.size + rest.size, cuts, scores)


def refuse_lengths(answers: Iterable[GivenCuts]) -> None:
    """Refuse the answers to a whole corpus if they are evidently the lengths of segments.

    Lengths add up to the size of every text. So do cuts at a third and at two thirds, which is why
    a rising pair is no evidence, and why one answer is seldom enough.
    """
    several = [answer for answer in answers if len(answer.numbers) > 1]
    if any(sum(numbers) != size for size, numbers in several):
        return
    suspects = [numbers for _, numbers in several if numbers[2:] or numbers[0] >= numbers[1]]
    different = {tuple(sorted(numbers)) for numbers in suspects}
    has_repeats = any(len(set(numbers)) < len(numbers) for numbers in suspects)
    is_beyond_chance = has_repeats or sum(map(len, different)) > 4
    if is_beyond_chance and len(suspects) >= len(several) / 4:
        raise TopicsegError(
            f"Answers such as {reprlib.repr(list(suspects[0]))} add up to the number of units, so "
            f"they are the lengths of segments. {_ADVICE}"
        )


# --- Turns a score for each gap into cuts, at any threshold or with the count given.

_SHARES_CUT = np.concatenate([np.linspace(0.9, 0.35, 8), np.geomspace(0.3, 0.0005, 40), [0]])


class ScoredGaps(Analysis):
    """Its thresholds are on the scale of its scores, and so come from a whole corpus."""


def analysis_of(answer: Answer) -> ScoredGaps:
    """Cut wherever the score is above a threshold. NaN stands for the answer's own cuts."""
    scores, own = np.array(answer.scores), answer.given_cuts.segmentation()
    best_first = np.argsort(-scores[1:], kind="stable") + 1

    def at_threshold(level: float) -> Segmentation:
        above = np.flatnonzero(scores[1:] > level) + 1
        return own if np.isnan(level) else Segmentation(answer.size, tuple(above.tolist()))

    def with_count(count: int) -> Segmentation:
        return Segmentation.at(answer.size, best_first[: count - 1])

    return ScoredGaps(answer.size, lambda: scores, at_threshold, with_count, np.nan)


def levels_of(analyses: Sequence[ScoredGaps]) -> list[float]:
    """Return rising thresholds, which cut from most of these texts' gaps down to none."""
    scores = np.concatenate([analysis.evidence()[1:] for analysis in analyses])
    return np.unique(np.quantile(scores, 1 - _SHARES_CUT, method="lower")).tolist()
