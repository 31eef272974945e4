"""95% intervals by Student's t, for means, for ratios of counts and for sums of either."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from topicseg.numeric.arrays import Array


class Estimate(NamedTuple):
    mean: float
    ci_low: float
    ci_high: float
    n: int


class SampleKey(NamedTuple):
    """Names a sample, such as 40 documents. Two statistics of the same sample are paired."""

    of: str
    size: int


@dataclass(frozen=True)
class Statistic:
    """A value and its sampling error. Statistics add and subtract: `a - b` is a paired difference.

    `errors` has an array for each sample behind the value, with one entry for each document or
    seed. The squares of all entries sum to the value's variance.
    """

    value: float
    errors: dict[SampleKey, Array] = field(default_factory=dict)
    lowest: float = -np.inf  # that the value could ever be
    highest: float = np.inf

    @classmethod
    def constant(cls, value: float) -> "Statistic":
        return cls(value, {}, value, value)

    @classmethod
    def of_one_text(cls, value: float) -> "Statistic":
        """Return a value whose error is unknown, as is that of any sum that holds it."""
        return cls(value, {SampleKey("documents", 1): np.array([np.nan])})

    @classmethod
    def mean_of(cls, values: Array, over: str = "documents") -> "Statistic":
        n, mean = len(values), float(np.mean(values))
        if n < 2:
            return cls(mean)
        return cls(mean, {SampleKey(over, n): (values - mean) / np.sqrt(n * (n - 1))})

    @classmethod
    def ratio_of(cls, ratio: Callable[..., Array], *counts: Array) -> "Statistic":
        """Return a function of totals over documents, such as pooled F1, with jackknife errors."""
        value = float(ratio(*(count.sum() for count in counts)))
        without_each = ratio(*(count.sum() - count for count in counts))
        return replace(cls.mean_of((1 - len(without_each)) * without_each), value=value)

    def within(self, lowest: float, highest: float) -> "Statistic":
        return replace(self, lowest=lowest, highest=highest)

    def __add__(self, other: "Statistic") -> "Statistic":
        errors = dict(self.errors)
        for sample, theirs in other.errors.items():
            errors[sample] = errors.get(sample, 0) + theirs
        ends = self.lowest + other.lowest, self.highest + other.highest
        return Statistic(self.value + other.value, errors, *ends)

    def __mul__(self, factor: float) -> "Statistic":
        if not factor:
            return Statistic.constant(0)
        errors = {sample: factor * errors for sample, errors in self.errors.items()}
        ends = sorted((factor * self.lowest, factor * self.highest))
        return Statistic(factor * self.value, errors, *ends)

    def __sub__(self, other: "Statistic") -> "Statistic":
        return self + other * -1

    @property
    def standard_error(self) -> float:
        return float(np.sqrt(sum(errors @ errors for errors in self.errors.values())))

    def estimate(self, alpha: float = 0.05) -> Estimate:
        """Return the value with its interval, which is NaN for one text or one fixed run.

        Each sample gets Student's t for its own size (Banerjee's interval). Welch's pooled degrees
        of freedom would trust three seeds that happen to agree.
        """
        if not self.errors:
            return Estimate(self.value, np.nan, np.nan, 1)
        squares = (stdtrit(s.size - 1, 1 - alpha / 2) ** 2 * e @ e for s, e in self.errors.items())
        half = float(np.sqrt(sum(squares)))
        low, high = max(self.value - half, self.lowest), min(self.value + half, self.highest)
        return Estimate(self.value, low, high, max(sample.size for sample in self.errors))


def over_seeds(values: Array) -> Estimate:
    return Statistic.mean_of(values, "seeds").estimate()


def paired_differences(differences: Array) -> list[Estimate]:
    """Return an interval for each column of documents × metrics, with Bonferroni's correction."""
    alpha = 0.05 / differences.shape[1]
    return [Statistic.mean_of(column).estimate(alpha) for column in differences.T]
