"""The one error that topicseg raises on purpose."""

from collections.abc import Iterator
from contextlib import contextmanager


class TopicsegError(ValueError):
    """Bad input or a bad request. The message names the cause and, where one exists, the remedy."""


@contextmanager
def about(subject: object) -> Iterator[None]:
    """Name the file, line or key that an error concerns."""
    try:
        yield
    except TopicsegError as error:
        raise TopicsegError(f"{subject}: {error}") from error
