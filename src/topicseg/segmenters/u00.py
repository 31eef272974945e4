"""U00 (Utiyama and Isahara 2001): the split under which the words are most probable."""

from typing import Annotated

import numpy as np
from annotated_types import Ge

from topicseg.features.counts import Context, scale_of
from topicseg.numeric.bands import count_scores, span_sums
from topicseg.segmenters.base import Analysis, Passage, optimal_analysis


def analyse(
    passage: Passage,
    *,
    longest: Annotated[int, Ge(2)] = 400,
    context: Context = 100,
    threshold: float = 1.0,
) -> Analysis:
    """Run U00. A word costs -log((f + 1) / (n + V)), and a segment `threshold` × log(words)."""
    counts = passage.counts.matrix
    width, scale = min(longest, passage.size), scale_of(counts, context)
    frequency = np.arange(counts.sum(axis=0).max() + 2)
    scores = count_scores(counts, width, np.diff(frequency * np.log(frequency + 1)))
    lengths = span_sums(counts.sum(axis=1), width)
    scores -= lengths * np.log(lengths + scale.vocabulary)
    return optimal_analysis(scores, lambda level: level * np.log(scale.words), threshold)
