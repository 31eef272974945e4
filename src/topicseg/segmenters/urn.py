"""How much likelier a segment's words are under a Pólya urn than under the whole text's rates.

In an urn, each use of a word makes the next more likely, as in a passage on one topic.
"""

import numpy as np
from scipy.special import gammaln

from topicseg.arrays import Array, Sparse, prefix_sums
from topicseg.segmenters.bands import at_starts, repetitions


def repetition_gains(counts: Sparse, width: int, mass: float, smoothing: float) -> Array:
    """A band: what unit `last` gains from sharing words with the unit `back` before it."""
    uses = counts.sum(axis=0).astype(int)
    rates = (uses + smoothing) / (uses + smoothing).sum()
    prior = np.repeat(mass * rates, uses).astype(np.float32)
    band = np.zeros((counts.shape[0], width), np.float32)
    for m, tokens, unit, back in repetitions(counts, width):
        np.add.at(band.ravel(), unit * width + back, np.log1p(1 / (m - 1 + prior[tokens])))
    return band


def dilution_costs(counts: Sparse, width: int, mass: float) -> Array:
    """A band: what a segment loses because each word added makes all the others less likely."""
    totals = prefix_sums(counts.sum(axis=1)).astype(np.int32)
    lengths = totals[1:, None] - at_starts(totals[:-1], width)
    n = np.arange(lengths.max() + 1)
    return (gammaln(n + mass) - gammaln(mass) - n * np.log(mass)).astype(np.float32)[lengths]
