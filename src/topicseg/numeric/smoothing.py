"""Lets a row's neighbours count: those that are like it, or those that stand beside it."""

import numpy as np
from scipy import sparse

from topicseg.numeric.arrays import Array, Sparse, group_sums, unit_rows

# --- A nearest-neighbour graph, built without comparing all pairs.

_EXACT_UP_TO = 4000
_CELL_ROUNDS = 4
_PROBES = 4
_BLOCK_ROWS = 1000
_MAX_CANDIDATES = 8000


def _cells(vectors: Array, rng: np.random.Generator) -> Array:
    """Return each row's nearest few cells, in a coarse partition of about √n cells."""
    if len(vectors) <= _EXACT_UP_TO:
        return np.zeros((len(vectors), 1), int)
    count = int(np.sqrt(len(vectors)))
    sample = vectors[rng.permutation(len(vectors))[: 50 * count]]
    centres = sample[:count]
    for _ in range(_CELL_ROUNDS):
        nearest = (sample @ centres.T).argmax(axis=1)
        centres = unit_rows(group_sums(sample, nearest, count)).astype(np.float32)
    blocks = np.array_split(vectors, len(vectors) // _BLOCK_ROWS)
    return np.concatenate([np.argsort(-(b @ centres.T))[:, :_PROBES].copy() for b in blocks])


def neighbour_graph(vectors: Array, neighbours: int, rng: np.random.Generator) -> Sparse:
    """Link each unit row to itself and its nearest rows, both ways, weighted by cosine."""
    cells = _cells(vectors, rng)
    rows, columns, weights = [], [], []
    for cell in np.unique(cells[:, 0]):
        members = np.flatnonzero(cells[:, 0] == cell)
        # The cap matters for masses of near-copies, which all fall into one cell.
        candidates = rng.permutation(np.flatnonzero((cells == cell).any(axis=1)))[:_MAX_CANDIDATES]
        kept = min(neighbours + 1, len(candidates))
        for block in np.array_split(members, -(-len(members) // _BLOCK_ROWS)):
            cosines = vectors[block] @ vectors[candidates].T
            best = np.argpartition(-cosines, kept - 1, axis=1)[:, :kept]
            rows.append(np.repeat(block, kept))
            columns.append(candidates[best].ravel())
            weights.append(np.take_along_axis(cosines, best, axis=1).clip(0).ravel())
    places = (np.concatenate(rows), np.concatenate(columns))
    graph = sparse.csr_array((np.concatenate(weights), places), (len(vectors),) * 2)
    return graph + graph.T


def modularity(graph: Sparse, labels: Array, resolution: float = 1) -> float:
    """Return the share of link weight within clusters, minus `resolution` × its chance level."""
    links = sparse.triu(graph, 1).tocoo()
    total = max(links.data.sum(), 1e-12)
    ends = labels[links.row], labels[links.col]
    degrees = np.bincount(np.concatenate(ends), np.tile(links.data, 2)) / (2 * total)
    return float(links.data[ends[0] == ends[1]].sum() / total - resolution * degrees @ degrees)


# --- Smooths the labels of consecutive rows, such as the paragraphs of one text.

_ROUNDS = 3


def _likeliest_path(scores: Array, switch_cost: float) -> Array:
    totals = scores.astype(float)
    for i in range(1, len(totals)):
        totals[i] += np.maximum(totals[i - 1], totals[i - 1].max() - switch_cost)
    path = totals.argmax(axis=1)
    for i in range(len(totals) - 2, -1, -1):
        if totals[i, path[i + 1]] >= totals[i, path[i]] - switch_cost:
            path[i] = path[i + 1]
    return path


def smooth_runs(log_likelihoods: Array, runs: list[Array]) -> Array:
    """Smooth the labels by Viterbi decoding.

    The cost of a switch comes from how often neighbours agree, so a random order changes nothing.
    """
    labels = log_likelihoods.argmax(axis=1)
    others = max(log_likelihoods.shape[1] - 1, 1)
    for _ in range(_ROUNDS):
        held = np.concatenate([labels[run[1:]] == labels[run[:-1]] for run in runs])
        switch_cost = max(0.0, np.log((held.sum() + 1) * others / ((~held).sum() + 1)))
        for run in runs:
            labels[run] = _likeliest_path(log_likelihoods[run], switch_cost)
    return labels
