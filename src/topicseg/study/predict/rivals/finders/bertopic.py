"""BERTopic's recipe (Grootendorst 2022): embeddings, UMAP, then HDBSCAN or, with a count, k-means.

The settings are BERTopic's defaults. Its own package would add torch for a model that we have.
"""

from dataclasses import replace

import numpy as np

from topicseg.core.errors import TopicsegError
from topicseg.finders import kmeans
from topicseg.finders.base import Assignment, Collection
from topicseg.numeric.arrays import Array, group_sums, unit_rows
from topicseg.numeric.cem import margins

_NEIGHBOURS, _DIMENSIONS, _SMALLEST_THEME = 15, 5, 10


def _by_density(points: Array, vectors: Array) -> Assignment:
    """Cluster by HDBSCAN. An outlier joins the nearest theme, as in `reduce_outliers`."""
    from sklearn.cluster import HDBSCAN

    found = HDBSCAN(min_cluster_size=_SMALLEST_THEME, copy=True).fit_predict(points)
    is_outlier = found < 0
    centres = group_sums(vectors[~is_outlier], found[~is_outlier], max(found.max() + 1, 1))
    cosines = vectors @ unit_rows(centres).T
    labels = np.where(is_outlier, cosines.argmax(axis=1), found)
    return Assignment(labels, margins(cosines) - is_outlier)


def find(collection: Collection, count: int | None, seed: int) -> Assignment:
    from umap import UMAP

    if collection.vectors is None:
        raise TopicsegError("This method needs vectors. Give it `embeddings: true` in the config.")
    reducer = UMAP(
        n_neighbors=_NEIGHBOURS,
        n_components=_DIMENSIONS,
        metric="cosine",
        min_dist=0,
        compatibility_layout=True,  # the layout that BERTopic was published with
        random_state=seed,
        n_jobs=1,
    )
    points = reducer.fit_transform(collection.vectors)
    if count is None:
        return _by_density(points, collection.vectors)
    return kmeans.find(replace(collection, vectors=points), count, seed)
