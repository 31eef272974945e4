"""Names scores, and sums of them, without computing them.

For example, "concepts beat words" is the effect Score(cos_cem) - Score(bow_cem). It lists the
scores that it uses, so the workflow can tell whether a config has them before any job runs.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from topicseg.study.rows import Variant
from topicseg.study.score.counts import Pooled, Share

Metric = str | Pooled | Share


@dataclass(frozen=True)
class Score:
    dataset: str
    method: str
    variant: Variant
    metric: Metric
    condition: str = ""


@dataclass(frozen=True)
class Effect:
    """A weighted sum of scores, plus a constant."""

    weights: dict[Score, float] = field(default_factory=dict)
    constant: float = 0

    @classmethod
    def of(cls, score: Score) -> "Effect":
        return cls({score: 1})

    def __add__(self, other: "Effect | float") -> "Effect":
        other = other if isinstance(other, Effect) else Effect(constant=other)
        weights: Counter[Score] = Counter()
        for effect in (self, other):
            weights.update(effect.weights)
        return Effect(dict(weights), self.constant + other.constant)

    def __mul__(self, factor: float) -> "Effect":
        return Effect({s: factor * w for s, w in self.weights.items()}, factor * self.constant)

    def __neg__(self) -> "Effect":
        return self * -1

    def __sub__(self, other: "Effect | float") -> "Effect":
        return self + -other


def mean(effects: Iterable[Effect]) -> Effect:
    parts = list(effects)
    return sum(parts, Effect()) * (1 / len(parts))
