"""C99 on LSA sentence vectors (Choi, Wiemer-Hastings and Moore 2001)."""

from typing import Annotated

from annotated_types import Ge

from topicseg.features.lsa import LsaSpace
from topicseg.segmenters.base import Analysis, Passage
from topicseg.segmenters.c99 import Mask, analyse_vectors, check_size


def analyse(
    passage: Passage,
    *,
    dimensions: Annotated[int, Ge(1)] = 100,
    mask: Mask = 11,
    threshold: float = 1.2,
) -> Analysis:
    """Use the passage's LSA vectors or, where it has none, a space fitted on the passage itself."""
    check_size(passage.size)
    vectors = passage.vectors
    if vectors is None:
        space = LsaSpace.fit(passage.counts, dimensions, passage.seed)
        vectors = space.project(passage.terms)
    return analyse_vectors(vectors[:, :dimensions], mask, threshold)
