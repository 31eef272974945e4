"""95% intervals, over seeds or over documents."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from topicseg.arrays import Array

_RESAMPLES = 2000


class Estimate(NamedTuple):
    mean: float
    ci_low: float
    ci_high: float
    n: int


def over_seeds(values: Array) -> Estimate:
    """Student's t interval. A single run has none."""
    n, mean = len(values), float(np.mean(values))
    half = stdtrit(n - 1, 0.975) * np.std(values, ddof=1) / np.sqrt(n) if n > 1 else np.nan
    return Estimate(mean, mean - half, mean + half, n)


def over_documents(rows: Array, statistic: Callable[[Array], Array] = np.asarray) -> Estimate:
    """A percentile bootstrap of `statistic(mean row)`. A row is a document, so pairs stay paired."""
    n = len(rows)
    mean = float(statistic(rows.mean(axis=0)))
    if n < 2:
        return Estimate(mean, np.nan, np.nan, n)
    weights = np.random.default_rng(0).multinomial(n, np.full(n, 1 / n), _RESAMPLES) / n
    low, high = np.quantile(statistic(np.tensordot(weights, rows, 1)), [0.025, 0.975])
    return Estimate(mean, float(low), float(high), n)
