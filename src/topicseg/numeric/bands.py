"""Scores of all candidate segments up to a length, as a band.

`band[last, back]` concerns the units from `last - back` to `last`. Cells that would reach
before the text hold no meaning, and the searches never use them.
"""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from topicseg.numeric.arrays import Array, Matrix, Sparse, prefix_sums, squared_norms

BLOCK_ROWS = 128  # so that temporaries stay in the cache


def at_starts(values: Array, width: int, fill: float = 0.0) -> Array:
    """Return a read-only band that holds `values[last - back]`."""
    padded = np.concatenate([np.full(width - 1, fill, values.dtype), values])
    return sliding_window_view(padded, width)[:, ::-1]


def span_sums(values: Array, width: int) -> Array:
    """Return the sum of `values` over each candidate segment."""
    totals = prefix_sums(values)
    return totals[1:, None] - at_starts(totals[:-1], width)


def accumulate(band: Array) -> Array:
    """Turn a band of what unit `last` adds to each segment into segment totals, in place."""
    for last in range(1, len(band)):
        band[last, 1:] += band[last - 1, :-1]
    return band


def token_places(counts: Sparse, reach: int) -> tuple[Array, Array]:
    """Return each token's unit, and a position at which different terms are over `reach` apart.

    One subtraction of places then tests both "same term" and "near enough".
    """
    by_term = counts.tocsc()
    repeats = by_term.data.astype(int)
    unit = np.repeat(by_term.indices, repeats).astype(np.int64)
    term = np.repeat(np.repeat(np.arange(counts.shape[1]), np.diff(by_term.indptr)), repeats)
    return unit, term * (counts.shape[0] + reach) + unit


def repetitions(counts: Sparse, width: int) -> Iterator[tuple[int, Array, Array, Array]]:
    """Find, for m = 1, 2, ..., the tokens whose m-th previous occurrence lies within the band.

    Yields m, then each such token's number, its unit, and how many units back that occurrence is.
    Tokens are numbered term by term.
    """
    unit, place = token_places(counts, width)
    tokens = np.arange(len(place))
    for m in range(1, len(place)):
        tokens = tokens[tokens >= m]
        back = place[tokens] - place[tokens - m]
        tokens, back = tokens[back < width], back[back < width]
        if not len(tokens):
            return
        yield m, tokens, unit[tokens], back


def count_scores(counts: Sparse, width: int, gain: Array) -> Array:
    """Return a band: the sum over a segment's tokens of `gain[earlier uses in the segment]`."""
    band = np.zeros((counts.shape[0], width))
    band[:, 0] = gain[0] * counts.sum(axis=1)
    for m, _, unit, back in repetitions(counts, width):
        np.add.at(band.ravel(), unit * width + back, gain[m] - gain[m - 1])
    return accumulate(np.cumsum(band, axis=1, out=band))


def _sparse_dot_products(rows: Sparse, width: int) -> Array:
    pattern = rows.tocsc(copy=True)
    weights, pattern.data = pattern.data.astype(np.float32), np.ones(pattern.nnz)
    band = np.zeros((rows.shape[0], width), np.float32)
    band[:, 0] = squared_norms(rows)
    for m, tokens, unit, back in repetitions(pattern, width):
        np.add.at(band.ravel(), unit * width + back, weights[tokens] * weights[tokens - m])
    return band


def dot_products(vectors: Matrix, width: int) -> Array:
    """Return a band that holds `vectors[last] · vectors[last - back]`."""
    if not isinstance(vectors, np.ndarray):
        return _sparse_dot_products(vectors, width)
    band = np.zeros((len(vectors), width), np.float32)
    for first in range(0, len(vectors), BLOCK_ROWS):
        rows = vectors[first : first + BLOCK_ROWS]
        earlier = vectors[max(0, first - width + 1) : first + len(rows)]
        products = np.zeros((len(rows), len(rows) + width - 1), np.float32)
        products[:, -len(earlier) :] = rows @ earlier.T
        windows = sliding_window_view(products, width, axis=1)
        band[first : first + len(rows)] = np.diagonal(windows).T[:, ::-1]
    return band
