"""Baseline: one theme, which scores as the largest class."""

import numpy as np

from topicseg.finders._collection import Assignment, Collection


def find(collection: Collection, count: int | None, seed: int) -> Assignment:
    return Assignment(np.zeros(collection.size, int), np.zeros(collection.size))
