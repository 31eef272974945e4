"""The one error that topicseg raises on purpose, and how it gives warnings and progress."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

PROGRESS = logging.getLogger("topicseg.progress")  # the command line shows its latest message
_SUBJECTS = ContextVar("subjects", default="")
_COLLECTED: ContextVar[list[str] | None] = ContextVar("collected", default=None)


class TopicsegError(ValueError):
    """Bad input or a bad request. The message names the cause and, where one exists, the remedy."""


@contextmanager
def about(subject: object) -> Iterator[None]:
    """Name the file, line or key that an error or a warning concerns."""
    token = _SUBJECTS.set(f"{_SUBJECTS.get()}{subject}: ")
    try:
        yield
    except TopicsegError as error:
        raise TopicsegError(f"{subject}: {error}") from error
    finally:
        _SUBJECTS.reset(token)


def warn(message: str) -> None:
    if (collected := _COLLECTED.get()) is None:
        warnings.warn(_SUBJECTS.get() + message, stacklevel=2)
    else:
        collected.append(_SUBJECTS.get() + message)


@contextmanager
def collected_warnings() -> Iterator[list[str]]:
    """Gather our own warnings in place of raising them. Python's filters belong to every thread."""
    collected: list[str] = []
    token = _COLLECTED.set(collected)
    try:
        yield collected
    finally:
        _COLLECTED.reset(token)


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the import of an optional package."""
    try:
        yield
    except ImportError as error:
        raise TopicsegError(
            f"This needs the {extra} extra: run pip install '.[{extra}]' in a topicseg clone."
        ) from error
