"""95% intervals, over seeds or over documents."""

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


def resampled_means(rows: Array) -> Array:
    """The mean row, then that of each bootstrap sample. Equal sizes draw equal samples."""
    n = len(rows)
    draws = np.random.default_rng(0).multinomial(n, np.full(n, 1 / n), _RESAMPLES)
    return np.tensordot(np.vstack([np.ones(n), draws]) / n, rows, 1)


def of_replicates(replicates: Array, n: int) -> Estimate:
    """The percentile interval of any statistic of `resampled_means`."""
    low, high = np.quantile(replicates[1:], [0.025, 0.975]) if n > 1 else (np.nan, np.nan)
    return Estimate(float(replicates[0]), float(low), float(high), n)


def over_documents(values: Array) -> Estimate:
    return of_replicates(resampled_means(values), len(values))
