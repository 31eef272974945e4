"""A Dirichlet-multinomial segmenter after BayesSeg (Eisenstein and Barzilay 2008), without cues."""

from typing import Annotated

import numpy as np
from annotated_types import Ge, Gt
from scipy.optimize import minimize_scalar
from scipy.special import gammaln

from topicseg.arrays import Array, Sparse, one_hot
from topicseg.segmentation import Segmentation
from topicseg.segmenters.bands import count_scores, span_sums
from topicseg.segmenters.base import Analysis, Passage
from topicseg.segmenters.search import best_split, optimal_analysis


def log_likelihoods(counts: Sparse, width: int, prior: float) -> Array:
    """The marginal log likelihood of each segment's words under a symmetric Dirichlet prior."""
    mass = prior * counts.shape[1]
    scores = count_scores(counts, width, np.log(np.arange(counts.sum(axis=0).max() + 1) + prior))
    lengths = span_sums(counts.sum(axis=1), width).astype(np.int32)
    return scores - (gammaln(np.arange(lengths.max() + 1) + mass) - gammaln(mass))[lengths]


def _likeliest_prior(counts: Sparse, split: Segmentation) -> float:
    pooled = one_hot(split.labels, split.count).T @ counts
    lengths = pooled.sum(axis=1)

    def cost(prior: float) -> float:
        mass = prior * counts.shape[1]
        words = gammaln(pooled.data + prior) - gammaln(prior)
        return (gammaln(lengths + mass) - gammaln(mass)).sum() - words.sum()

    return float(minimize_scalar(cost, bounds=(0.001, 2), method="bounded").x)


def analyse(
    passage: Passage,
    *,
    prior: Annotated[float, Gt(0)] = 0.2,
    refit: bool = True,
    longest: Annotated[int, Ge(2)] = 400,
    threshold: float = 1.0,
) -> Analysis:
    """`refit` fits the prior to a first split. A segment costs `threshold` × log(words)."""
    counts = passage.counts.matrix
    width = min(longest, passage.size)
    unit_penalty = np.log(counts.sum())
    scores = log_likelihoods(counts, width, prior)
    if refit:
        prior = _likeliest_prior(counts, best_split(scores, unit_penalty))
        scores = log_likelihoods(counts, width, prior)
    return optimal_analysis(scores, lambda level: level * unit_penalty, threshold)
