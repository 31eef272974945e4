"""Baseline: plain k-means on embeddings or, where there are none, on tf-idf rows."""

import numpy as np

from topicseg.features.counts import tfidf
from topicseg.finders.base import Assignment, Collection
from topicseg.numeric.cem import margins

_RESTARTS = 10


def find(collection: Collection, count: int | None, seed: int) -> Assignment:
    from sklearn.cluster import KMeans  # slow to import, and a config check loads this module

    points = tfidf(collection.matrix) if collection.vectors is None else collection.vectors
    clusters = count or max(1, round(np.sqrt(collection.size / 2)))
    closeness = -KMeans(clusters, n_init=_RESTARTS, random_state=seed).fit_transform(
        points.astype(float)
    )
    return Assignment(closeness.argmax(axis=1), margins(closeness))
