"""Text themes after Salton et al. 1996: merged triangles in the graph of similar paragraphs."""

from typing import Annotated

import numpy as np
from annotated_types import Interval
from scipy import sparse

from topicseg.core.errors import TopicsegError
from topicseg.features.counts import tfidf
from topicseg.finders.base import Assignment, Collection
from topicseg.numeric.arrays import Sparse, dense, one_hot, unit_rows

MAX_PARAGRAPHS = 30_000
_LOWEST_LINK = 0.1
_BLOCK_ROWS = 500
_BLOCK_LINKS = 20_000


def similar_pairs(rows: Sparse, threshold: float) -> Sparse:
    """Return the cosines above the diagonal that are at least `threshold`, for unit rows."""
    blocks = []
    for first in range(0, rows.shape[0], _BLOCK_ROWS):
        block = rows[first : first + _BLOCK_ROWS] @ rows[first:].T
        block.data[block.data < threshold] = 0
        block.eliminate_zeros()
        blocks.append(sparse.hstack([sparse.csr_array((block.shape[0], first)), block]))
    return sparse.triu(sparse.vstack(blocks), 1, format="csr")


def triangle_groups(links: Sparse) -> Sparse:
    """Join the triangles that share a side. Return a matrix of groups × paragraphs.

    Two triangles with a side in common have centroids at a cosine of at least 2/3. They merge
    under any lower threshold, so the triangles, which run to millions, need not be listed.
    """
    first, second = links.nonzero()
    numbered = sparse.csr_array((np.arange(1, len(first) + 1), (first, second)), links.shape)
    numbered = numbered + numbered.T
    group = np.arange(len(first))
    in_triangle = np.zeros(len(first), bool)
    for start in range(0, len(first), _BLOCK_LINKS):
        block = slice(start, start + _BLOCK_LINKS)
        sides = (numbered[first[block]] * (numbered[second[block]] > 0)).tocoo()
        one, other = sides.row + start, sides.data - 1
        in_triangle[one] = True
        joined = sparse.coo_array(
            (np.ones(len(one)), (group[one], group[other])), (len(group),) * 2
        )
        group = sparse.csgraph.connected_components(joined, directed=False)[1][group]
    kept, group = np.unique(group[in_triangle], return_inverse=True)
    paragraphs = np.concatenate([first[in_triangle], second[in_triangle]])
    members = (np.ones(len(paragraphs)), (np.tile(group, 2), paragraphs))
    return sparse.csr_array(members, (len(kept), links.shape[0])).sign()


def find(
    collection: Collection,
    count: int | None,
    seed: int,
    *,
    link: Annotated[float, Interval(ge=_LOWEST_LINK, le=1)] = 0.3,
    merge: Annotated[float, Interval(gt=0, le=0.66)] = 0.3,
) -> Assignment:
    """Keep the `count` largest themes; every paragraph goes to the nearest one that it is in,
    or else to the nearest of all."""
    if collection.size > MAX_PARAGRAPHS:
        raise TopicsegError(
            f"Salton's method compares every pair of paragraphs and takes at most "
            f"{MAX_PARAGRAPHS:,}; there are {collection.size:,}. Use the method topicseg."
        )
    rows, memo = tfidf(collection.matrix), collection.memo
    if "cosines" not in memo:
        memo["cosines"] = similar_pairs(rows, _LOWEST_LINK)
    if ("groups", link) not in memo:
        memo["groups", link] = triangle_groups(memo["cosines"] >= link)
    themes = memo["groups", link]
    if not themes.shape[0]:
        return Assignment(np.zeros(collection.size, int), np.zeros(collection.size))
    while (close := similar_pairs(unit_rows(themes @ rows), merge)).nnz:
        size, merged = sparse.csgraph.connected_components(close, directed=False)
        themes = (one_hot(merged, size).T @ themes).sign().tocsr()
    themes = themes[np.argsort(-themes.sum(axis=1), kind="stable")[:count]]
    cosines = dense(rows @ unit_rows(themes @ rows).T)
    labels = (cosines + dense(themes.T)).argmax(axis=1)
    return Assignment(labels, cosines[np.arange(collection.size), labels])
