"""Today's segmenters, and here what several have in common."""

import numpy as np

from topicseg.core.errors import TopicsegError
from topicseg.core.segmentation import Segmentation
from topicseg.numeric.arrays import Array, Matrix
from topicseg.numeric.search import strongest
from topicseg.segmenters.base import Analysis, Passage, no_evidence
from topicseg.segmenters.texttiling import DEPTH_SWEEP, valley_depths


def vectors_of(passage: Passage, kind: str) -> Matrix:
    if passage.vectors is None:
        raise TopicsegError(f"This method needs vectors. Give it `vectors: {kind}` in the config.")
    return passage.vectors


def valley_analysis(similarities: Array, threshold: float) -> Analysis:
    """Cut at the valleys in `similarities` that are deeper than mean + `threshold` deviations."""
    size, depths = len(similarities) + 1, np.zeros(len(similarities) + 1)
    # Windows that share no topic are all at 0. Such a flat floor is one valley, at its middle.
    edges = np.flatnonzero(np.abs(np.diff(similarities, prepend=np.inf, append=np.inf)) > 1e-9)
    middles = (edges[:-1] + edges[1:] - 1) // 2
    depths[middles + 1] = valley_depths(similarities[middles])
    valleys = depths[depths > 0]
    if not len(valleys):
        return no_evidence(size)

    def at_threshold(deviations: float) -> Segmentation:
        floor = max(valleys.mean() + deviations * valleys.std(), 1e-9)
        return Segmentation.at(size, np.flatnonzero(depths >= floor))

    def with_count(count: int) -> Segmentation:
        return strongest(depths, count, ())

    return Analysis(size, lambda: depths, at_threshold, with_count, threshold, DEPTH_SWEEP)


def squared_errors(vectors: Array) -> Array:
    """Return a table whose `[start, end]` is the squared error of `vectors[start:end]`."""
    vectors = np.asarray(vectors, float)
    totals = np.cumsum(np.pad(vectors, ((1, 0), (0, 0))), axis=0)
    products, squares = totals @ totals.T, np.cumsum(np.pad((vectors**2).sum(axis=1), (1, 0)))
    norms, places = products.diagonal(), np.arange(len(totals))
    of_sums = norms + norms[:, None] - 2 * products
    return squares - squares[:, None] - of_sums / np.maximum(places - places[:, None], 1)


def check_size(passage: Passage, name: str, most: int = 10_000) -> None:
    if passage.size > most:
        raise TopicsegError(
            f"{name} prices every possible segment and takes at most {most:,} units; this text "
            f"has {passage.size:,}."
        )
