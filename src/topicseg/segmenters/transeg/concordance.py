"""The concordance distance of Labadié and Prince 2008 (Eq. 1-5), row by row."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from topicseg.arrays import Array

Distance = Literal["repaired", "printed", "angular"]


@dataclass(frozen=True)
class Ranked:
    """Vectors with the rank of each component: -1 for nulls and outside the strongest third."""

    values: Array
    ranks: Array

    @classmethod
    def of(cls, vectors: Array) -> "Ranked":
        kept = max(1, vectors.shape[1] // 3)
        # One integer sort on (value, column) is a stable argsort, at a fraction of its cost.
        bits = vectors.astype(np.float32).view(np.int32).astype(np.int64)
        keys = np.sort(np.arange(vectors.shape[1]) - (bits << 20), axis=1)[:, :kept]
        ranks = np.full(vectors.shape, -1, np.int16)
        np.put_along_axis(ranks, keys & (2**20 - 1), np.arange(kept, dtype=np.int16), axis=1)
        ranks[vectors <= 0] = -1
        return cls(vectors, ranks)

    def __getitem__(self, rows: slice) -> "Ranked":
        return Ranked(self.values[rows], self.ranks[rows])


def angular_distance(a: Array, b: Array) -> Array:
    """Return the angle between rows, as a share of a right angle."""
    dot, a_squared, b_squared = (np.einsum("ij,ij->i", x, y) for x, y in ((a, b), (a, a), (b, b)))
    cosine = dot / np.maximum(np.sqrt(a_squared * b_squared), 1e-12)
    return np.arccos(np.clip(cosine, 0, 1)) / (np.pi / 2)


def thematic_distance(a: Ranked, b: Ranked, kind: Distance, beta: float = 0.5) -> Array:
    """Compute the distance. Eq. 4 as printed mixes in a similarity P; "repaired" uses 1 - P."""
    angle = angular_distance(a.values, b.values)
    if kind == "angular":
        return angle
    common = (a.ranks >= 0) & (b.ranks >= 0)
    shared = common.sum(axis=1)
    rows = np.repeat(np.arange(len(angle)), shared)
    rank_a, rank_b = a.ranks[common].astype(np.float32), b.ranks[common].astype(np.float32)
    numerator = (rank_a - rank_b) ** 2 * np.abs(a.values[common] - b.values[common])
    total = np.zeros(len(angle))
    for side, rank in ((a, rank_a), (b, rank_b)):
        kept = np.maximum((side.ranks >= 0).sum(axis=1), 1).astype(np.float32)
        base = np.repeat(kept**2, shared) + rank / 2
        terms = 1 / (1 + numerator / ((base + 1) * (base + 0.5)))
        p = (np.bincount(rows, terms, len(angle)) / kept) ** 2
        if kind == "repaired":
            p = 1 - p
        total += p * angle / np.maximum(beta * p + (1 - beta) * angle, 1e-12)
    return np.where(shared > 0, total / 2, 1.0)
