"""LDA with one topic for each theme. A text goes to its largest topic."""

from topicseg.finders.base import Assignment, Collection
from topicseg.numeric.arrays import Positive
from topicseg.study.predict.rivals.finders import by_highest, given
from topicseg.study.vectors.topic_model import fit_lda


def find(
    collection: Collection, count: int | None, seed: int, *, rounds: Positive = 300
) -> Assignment:
    return by_highest(fit_lda(collection.matrix, given(count), seed, rounds)[0])
