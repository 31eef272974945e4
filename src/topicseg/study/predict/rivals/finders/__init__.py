"""Today's theme finders, and here what they have in common."""

from topicseg.core.errors import TopicsegError
from topicseg.finders.base import Assignment
from topicseg.numeric.arrays import Array
from topicseg.numeric.cem import margins


def given(count: int | None) -> int:
    if count is None:
        raise TopicsegError("This method cannot estimate the number of themes. Give it the count.")
    return count


def by_highest(scores: Array) -> Assignment:
    """Assign each text to its highest-scoring theme. The confidence is the margin over the next."""
    return Assignment(scores.argmax(axis=1), margins(scores))
