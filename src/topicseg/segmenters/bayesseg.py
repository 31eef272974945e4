"""A Dirichlet-multinomial segmenter after BayesSeg (Eisenstein and Barzilay 2008), without cues."""

from typing import Annotated

import numpy as np
from annotated_types import Ge, Gt
from scipy.special import gammaln

from topicseg.core.segmentation import Segmentation
from topicseg.features.counts import Context, scale_of
from topicseg.numeric.arrays import Array, Sparse, one_hot
from topicseg.numeric.bands import count_scores, span_sums
from topicseg.numeric.search import best_split
from topicseg.segmenters.base import Analysis, Passage, optimal_analysis


def log_likelihoods(counts: Sparse, width: int, prior: float, vocabulary: float) -> Array:
    """Return each segment's marginal log likelihood under a symmetric Dirichlet prior."""
    mass = prior * vocabulary
    scores = count_scores(counts, width, np.log(np.arange(counts.sum(axis=0).max() + 1) + prior))
    lengths = span_sums(counts.sum(axis=1), width).astype(np.int32)
    return scores - (gammaln(np.arange(lengths.max() + 1) + mass) - gammaln(mass))[lengths]


def _likeliest_prior(counts: Sparse, split: Segmentation, vocabulary: float) -> float:
    from scipy.optimize import minimize_scalar  # slow, and a config check loads this module

    pooled = one_hot(split.labels, split.count).T @ counts
    lengths = pooled.sum(axis=1)

    def cost(prior: float) -> float:
        mass = prior * vocabulary
        words = gammaln(pooled.data + prior) - gammaln(prior)
        return (gammaln(lengths + mass) - gammaln(mass)).sum() - words.sum()

    return float(minimize_scalar(cost, bounds=(0.001, 2), method="bounded").x)


def analyse(
    passage: Passage,
    *,
    prior: Annotated[float, Gt(0)] = 0.2,
    refit: bool = True,
    longest: Annotated[int, Ge(2)] = 400,
    context: Context = 100,
    threshold: float = 1.0,
) -> Analysis:
    """A segment costs `threshold` × log(words). `refit` fits the prior to a first split."""
    counts = passage.counts.matrix
    width = min(longest, passage.size)
    vocabulary, words = scale_of(counts, context)
    unit_penalty = np.log(words)
    scores = log_likelihoods(counts, width, prior, vocabulary)
    if refit:
        prior = _likeliest_prior(counts, best_split(scores, unit_penalty), vocabulary)
        scores = log_likelihoods(counts, width, prior, vocabulary)
    return optimal_analysis(scores, lambda level: level * unit_penalty, threshold)
