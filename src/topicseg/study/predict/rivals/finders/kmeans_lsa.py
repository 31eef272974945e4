"""k-means on unit LSA vectors of tf-idf rows."""

from dataclasses import replace

from topicseg.features.counts import tfidf
from topicseg.features.lsa import truncated_svd
from topicseg.finders import kmeans
from topicseg.finders.base import Assignment, Collection
from topicseg.numeric.arrays import Positive, unit_rows


def find(
    collection: Collection, count: int | None, seed: int, *, dimensions: Positive = 100
) -> Assignment:
    rows, values, _ = truncated_svd(tfidf(collection.matrix), dimensions, seed)
    return kmeans.find(replace(collection, vectors=unit_rows(rows * values)), count, seed)
