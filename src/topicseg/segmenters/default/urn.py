"""How much likelier a segment's words are under a Pólya urn than under the whole text's rates.

In an urn, each use of a word makes the next more likely, as in a passage on one topic.
"""

import numpy as np
from scipy.special import gammaln

from topicseg.arrays import Array, Sparse, prefix_sums
from topicseg.segmenters._search.bands import BLOCK_ROWS, at_starts, repetitions


def repetition_gains(counts: Sparse, width: int, mass: float, smoothing: float) -> Array:
    """A band: what unit `last` gains from sharing words with the unit `back` before it."""
    uses = counts.sum(axis=0).astype(int)
    rates = (uses + smoothing) / (uses + smoothing).sum()
    prior = np.repeat(mass * rates, uses).astype(np.float32)
    band = np.zeros((counts.shape[0], width), np.float32)
    for m, tokens, unit, back in repetitions(counts, width):
        np.add.at(band.ravel(), unit * width + back, np.log1p(1 / (m - 1 + prior[tokens])))
    return band


def dilute(band: Array, counts: Sparse, mass: float, weight: float = 1) -> Array:
    """In place: take off what a segment loses because each word makes the others less likely."""
    totals = prefix_sums(counts.sum(axis=1)).astype(np.intp)
    before = at_starts(totals[:-1], band.shape[1])
    n = np.arange((totals[1:] - before[:, -1]).max() + 1)
    costs = (gammaln(n + mass) - gammaln(mass) - n * np.log(mass)).astype(np.float32) * weight
    for first in range(0, len(band), BLOCK_ROWS):
        rows = slice(first, first + BLOCK_ROWS)
        band[rows] -= costs[totals[1:][rows, None] - before[rows]]
    return band
