"""95% intervals, over seeds or over documents."""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from topicseg.arrays import Array

RESAMPLES = 2000
_DETECTABLE_IN_ERRORS = 1.96 + 0.84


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


@cache
def _document_weights(n: int, resamples: int) -> Array:
    draws = np.random.default_rng(0).multinomial(n, np.full(n, 1 / n), resamples)
    return np.vstack([np.ones(n), draws]) / n


def resampled_means(rows: Array, resamples: int = RESAMPLES) -> Array:
    """The mean row, then that of each bootstrap sample. Equal sizes draw equal samples.

    Any difference between two such sets of replicates is therefore paired.
    """
    return np.tensordot(_document_weights(len(rows), resamples), rows, 1)


@cache
def _seed_weights(n: int) -> Array:
    rng = np.random.default_rng(1)
    normal = rng.normal(size=(RESAMPLES, n))
    scale = np.sqrt(n * rng.chisquare(n - 1, (RESAMPLES, 1)))
    return np.vstack([np.zeros(n), (normal - normal.mean(axis=1, keepdims=True)) / scale])


def seed_errors(values: Array) -> Array:
    """Replicates of the error in a mean over seeds. They follow Student's t, as few seeds ask."""
    return _seed_weights(len(values)) @ values if len(values) > 1 else np.zeros(RESAMPLES + 1)


def of_replicates(replicates: Array, n: int) -> Estimate:
    """The percentile interval of any statistic of `resampled_means`."""
    low, high = np.quantile(replicates[1:], [0.025, 0.975]) if n > 1 else (np.nan, np.nan)
    return Estimate(float(replicates[0]), float(low), float(high), n)


def over_documents(values: Array) -> Estimate:
    return of_replicates(resampled_means(values), len(values))


def simultaneous(replicates: Array, n: int = 2) -> list[Estimate]:
    """Intervals for several effects (rows) that all hold at once with 95% confidence.

    This is the max-t correction: it is Bonferroni's for independent effects, and less for alike.
    """
    errors = np.abs(replicates[:, 1:] - replicates[:, :1])
    widths = np.quantile(errors, 0.95, axis=1)
    worst = (errors / np.maximum(widths, 1e-9)[:, None]).max(axis=0)
    halves = widths * np.quantile(worst, 0.95)
    return [
        Estimate(float(mean), float(mean - half), float(mean + half), n)
        for mean, half in zip(replicates[:, 0], halves, strict=True)
    ]


def detectable(replicates: Array) -> float:
    """The smallest true effect that a 95% interval would show four times in five."""
    return float(_DETECTABLE_IN_ERRORS * replicates[1:].std())


def paired_differences(differences: Array) -> list[Estimate]:
    """For documents × metrics, by Student's t with Bonferroni's correction for the metrics."""
    n, metrics = differences.shape
    halves = stdtrit(n - 1, 1 - 0.025 / metrics) * differences.std(axis=0, ddof=1) / np.sqrt(n)
    pairs = zip(differences.mean(axis=0).tolist(), halves.tolist(), strict=True)
    return [Estimate(mean, mean - half, mean + half, n) for mean, half in pairs]
