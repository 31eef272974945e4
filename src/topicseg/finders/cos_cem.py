"""COS with CEM (Caillet et al. 2004): Classification EM in the space of learned concepts."""

from typing import Annotated

from annotated_types import Ge

from topicseg.features.concept_space import ConceptSpace
from topicseg.finders.base import Assignment, Collection
from topicseg.finders.bow_cem import cluster
from topicseg.numeric.arrays import Positive


def find(
    collection: Collection,
    count: int | None,
    seed: int,
    *,
    epsilon: Annotated[float, Ge(0)] = 0.01,
    restarts: Positive = 1,
    rounds: Positive = 30,
) -> Assignment:
    space = collection.concepts or ConceptSpace.learn(collection.counts, seed=seed)
    return cluster(space.represent(collection.matrix, epsilon), count, seed, restarts, rounds)
