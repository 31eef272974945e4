"""Baseline: one theme, which scores as the largest class."""

import numpy as np

from topicseg.finders.base import Assignment, Collection


def find(collection: Collection, count: int | None, seed: int) -> Assignment:
    return Assignment(np.zeros(collection.size, int), np.zeros(collection.size))
