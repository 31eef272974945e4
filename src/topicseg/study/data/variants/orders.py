"""Caillet's concatenated collections, as orders in which to read the paragraphs."""

import numpy as np

from topicseg.numeric.arrays import Array


def concatenation_orders(
    classes: Array, run_lengths: tuple[int, int], seed: int
) -> dict[str, Array]:
    """Return two orders: the paper's random one, and one in runs of the same class."""
    rng = np.random.default_rng(seed)
    runs: list[Array] = []
    for label in np.unique(classes):
        members = rng.permutation(np.flatnonzero(classes == label))
        ends = np.cumsum(rng.integers(*run_lengths, size=len(members), endpoint=True))
        runs += np.split(members, ends[ends < len(members)])
    return {
        "random": rng.permutation(len(classes)),
        "runs": np.concatenate([runs[i] for i in rng.permutation(len(runs))]),
    }
