"""C99 (Choi 2000): divisive clustering on the local ranks of sentence similarities."""

from bisect import bisect
from collections.abc import Iterator
from typing import Annotated

import numpy as np
from annotated_types import Interval

from topicseg.core.errors import TopicsegError
from topicseg.core.segmentation import Segmentation
from topicseg.numeric.arrays import Array, Matrix, dense, unit_rows
from topicseg.segmenters.base import Analysis, Passage

MAX_UNITS = 10_000
_BLOCK_ROWS = 64
_FLOOR_ROWS = 500  # enough to estimate a quantile from
_SWEEP = (-3, -1, -0.5, -0.25, -0.1, 0, 0.1, 0.2, 0.4, 0.6, 0.9, 1.2, 1.5, 2, 2.5, 3, 4, 6, 10, 100)
_SMOOTHING = np.array([1, 2, 4, 8, 4, 2, 1])
Mask = Annotated[int, Interval(ge=3, le=15)]


def check_size(size: int) -> None:
    if size > MAX_UNITS:
        raise TopicsegError(
            f"C99 compares every pair of units and takes at most {MAX_UNITS:,}; this text has "
            f"{size:,}. Use the method topicseg, whose cost grows in line with the text."
        )


def rank_matrix(vectors: Matrix, mask: int = 11, floor: float = 0) -> Array:
    """Return, for each pair of units, the share of cells in the mask around it with a lower cosine.

    Cosines below the text's quantile `floor` count as equal.
    """
    size, radius = vectors.shape[0], mask // 2
    rows = unit_rows(vectors)
    levels = np.full((size + 2 * radius,) * 2, np.iinfo(np.int32).max, np.int32)
    inner = levels[radius:-radius, radius:-radius]
    for first in range(0, size, 512):
        # Whole numbers make equal cosines compare equal, whatever their rounding error.
        inner[first : first + 512] = np.rint(dense(rows[first : first + 512] @ rows.T) * 1e6)
    if floor:
        sample = inner[:: size // _FLOOR_ROWS + 1]
        np.maximum(inner, np.quantile(sample, floor, method="lower"), out=inner)
    place = np.arange(size)
    reach = np.minimum(place, radius) + np.minimum(place[::-1], radius) + 1
    ranks = np.empty((size, size), np.float32)
    for first in range(0, size, _BLOCK_ROWS):
        last = min(size, first + _BLOCK_ROWS)
        centre = inner[first:last, first:]
        lower = np.zeros(centre.shape, np.uint8)
        for down, right in np.ndindex(2 * radius + 1, 2 * radius + 1):
            around = levels[first + down : last + down, first + right : size + right]
            lower += (around < centre).view(np.uint8)
        block = lower / np.maximum(np.outer(reach[first:last], reach[first:]) - 1, 1)
        ranks[first:last, first:] = block
        ranks[first:, first:last] = block.T
    return ranks


def greedy_cuts(ranks: Array) -> Iterator[tuple[int, float]]:
    """Split all the way, each time for the highest inside density. Yields each cut and its gain."""
    size = len(ranks)
    table = np.zeros((size + 1, size + 1))
    for row in range(size):
        table[row + 1, 1:] = table[row, 1:] + ranks[row].cumsum(dtype=float)
    diagonal = table.diagonal().copy()
    # For each gap: the sum and the area that a cut there takes out of the diagonal blocks.
    lost_sum, lost_area = np.zeros(size), np.zeros(size)
    lost_sum[0] = np.inf

    def price(start: int, end: int) -> None:
        gaps = slice(start + 1, end)
        across = table[end, gaps] - table[start, end] - diagonal[gaps] + table[start, gaps]
        lost_sum[gaps] = 2 * across
        lost_area[gaps] = 2 * np.arange(1, end - start) * np.arange(end - start - 1, 0, -1)

    price(0, size)
    edges = [0, size]
    total, area = table[size, size], float(size * size)
    for _ in range(size - 1):
        densities = (total - lost_sum) / (area - lost_area)
        cut = int(densities.argmax())
        yield cut, densities[cut] - total / area
        total, area = total - lost_sum[cut], area - lost_area[cut]
        lost_sum[cut], lost_area[cut] = np.inf, 0
        place = bisect(edges, cut)
        edges.insert(place, cut)
        price(edges[place - 1], cut)
        price(cut, edges[place + 1])


def analyse_vectors(vectors: Matrix, mask: int, threshold: float, floor: float = 0) -> Analysis:
    size = vectors.shape[0]
    ranks = rank_matrix(vectors, mask, floor)
    cuts, gains = map(np.array, zip(*greedy_cuts(ranks), strict=True))
    middle = slice(3, 3 + len(gains))
    weights = np.convolve(np.ones(len(gains)), _SMOOTHING)[middle]
    smooth = np.convolve(gains, _SMOOTHING)[middle] / weights
    evidence = np.zeros(size)
    evidence[cuts] = -np.log(np.arange(1, size))

    def at_threshold(deviations: float) -> Segmentation:
        passing = np.logical_and.accumulate(smooth > smooth.mean() + deviations * smooth.std())
        return Segmentation.at(size, cuts[passing])

    return Analysis(
        size,
        lambda: evidence,
        at_threshold,
        lambda k: Segmentation.at(size, cuts[: k - 1]),
        threshold,
        _SWEEP,
    )


def analyse(passage: Passage, *, mask: Mask = 11, threshold: float = 1.2) -> Analysis:
    """Run C99. Splitting stops at the first gain not above the mean plus `threshold` deviations."""
    check_size(passage.size)
    return analyse_vectors(passage.counts.matrix, mask, threshold)
