"""TextTiling (Hearst 1997): cuts at deep valleys of the similarity between adjacent blocks."""

from itertools import pairwise
from typing import Annotated

import numpy as np
from annotated_types import Ge
from scipy import sparse

from topicseg.core.segmentation import Segmentation
from topicseg.features.counts import count_known
from topicseg.numeric.arrays import Array, Sparse, prefix_sums, unit_rows
from topicseg.numeric.search import strongest
from topicseg.segmenters.base import Analysis, Passage, no_evidence
from topicseg.text.terms import words

_MIN_SEQUENCES_APART = 3
DEPTH_SWEEP = (-1000, -10, -1.5, -1, -0.5, 0, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 2.5, 3, 4, 100)


def block_similarities(counts: Sparse, block: int) -> Array:
    """Return the cosine between the `block` rows before and after each gap between rows."""
    size = counts.shape[0]
    shape, reach = (size - 1, size), min(block, size - 1)
    before = sparse.diags_array([1.0] * reach, offsets=range(0, -reach, -1), shape=shape)
    after = sparse.diags_array([1.0] * reach, offsets=range(1, reach + 1), shape=shape)
    return (unit_rows(before @ counts) * unit_rows(after @ counts)).sum(axis=1)


def valley_depths(curve: Array) -> Array:
    """Return each valley's depth, which is the sum of the climbs to the peaks on its two sides."""
    left, right = curve.tolist(), curve.tolist()
    for i in range(1, len(curve)):
        if curve[i - 1] >= curve[i]:
            left[i] = left[i - 1]
        if curve[-i] >= curve[-i - 1]:
            right[-i - 1] = right[-i]
    rise_left, rise_right = np.array(left) - curve, np.array(right) - curve
    return np.where((rise_left > 1e-9) & (rise_right > 1e-9), rise_left + rise_right, 0)


def analyse(
    passage: Passage,
    *,
    sequence: Annotated[int, Ge(1)] = 20,
    block: Annotated[int, Ge(1)] = 10,
    threshold: float = -0.5,
) -> Analysis:
    """Compare blocks of token sequences, and cut at valleys over mean + `threshold` deviations."""
    unit_starts = prefix_sums(np.array([len(words(unit)) for unit in passage.units]))
    tokens = [term for unit in passage.terms for term in unit]
    sequences = int(unit_starts[-1]) // sequence
    if sequences < 4:
        return no_evidence(passage.size)
    # Stop words take up room in a sequence, though they are not counted.
    term_starts = prefix_sums(np.array([len(unit) for unit in passage.terms]))
    edges = np.linspace(0, unit_starts[-1], sequences + 1)
    bounds = np.interp(edges, unit_starts, term_starts).round().astype(int)
    counts = count_known([tokens[a:b] for a, b in pairwise(bounds)], sorted(set(tokens)))
    curve = np.pad(block_similarities(counts, block), 1, mode="edge")
    depths = valley_depths(np.convolve(curve, np.ones(3) / 3, mode="valid"))
    valleys = depths[depths > 0]
    if not len(valleys):
        return no_evidence(passage.size)
    nearest = np.interp(edges[1:-1], unit_starts, np.arange(passage.size + 1)).round().astype(int)
    evidence = np.zeros(passage.size)
    blocked = depths == 0
    for gap in np.argsort(-depths, kind="stable"):
        if not blocked[gap]:
            blocked[max(0, gap - _MIN_SEQUENCES_APART + 1) : gap + _MIN_SEQUENCES_APART] = True
            unit = np.clip(nearest[gap], 1, passage.size - 1)
            evidence[unit] = max(evidence[unit], depths[gap])

    def at_threshold(deviations: float) -> Segmentation:
        floor = max(valleys.mean() + deviations * valleys.std(), 1e-9)
        return Segmentation.at(passage.size, np.flatnonzero(evidence >= floor))

    return Analysis(
        passage.size,
        lambda: evidence,
        at_threshold,
        lambda k: strongest(evidence, k, ()),
        threshold,
        DEPTH_SWEEP,
    )
