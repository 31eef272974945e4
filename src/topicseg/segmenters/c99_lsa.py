"""C99 on LSA sentence vectors (Choi, Wiemer-Hastings and Moore 2001)."""

from typing import Annotated

from annotated_types import Ge, Interval

from topicseg.features.lsa import LsaSpace
from topicseg.segmenters.base import Analysis, Passage
from topicseg.segmenters.c99 import Mask, analyse_vectors, check_size


def analyse(
    passage: Passage,
    *,
    dimensions: Annotated[int, Ge(1)] = 100,
    mask: Mask = 11,
    floor: Annotated[float, Interval(ge=0, lt=1)] = 0.85,
    threshold: float = 1.2,
) -> Analysis:
    """Use the passage's LSA vectors or, where it has none, a space fitted on the passage itself.

    Choi's stopping rule expects most cosines to be 0, as they are between words. On dense vectors
    it ends after a cut or two. `floor` restores that; 0 leaves the rule unrepaired.
    """
    check_size(passage.size)
    vectors = passage.vectors
    if vectors is None:
        space = LsaSpace.fit(passage.counts, dimensions, passage.seed)
        vectors = space.project(passage.terms)
    return analyse_vectors(vectors[:, :dimensions], mask, threshold, floor)
