"""Baseline: themes drawn at random."""

import numpy as np

from topicseg.finders.base import Assignment, Collection


def find(collection: Collection, count: int | None, seed: int) -> Assignment:
    rng = np.random.default_rng(seed)
    return Assignment(rng.integers(count or 1, size=collection.size), rng.random(collection.size))
