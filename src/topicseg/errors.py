"""The one error that topicseg raises on purpose, and two helpers that word it."""

import os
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


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the import of an optional package. Its telemetry is switched off first."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    try:
        yield
    except ImportError as error:
        raise TopicsegError(
            f"This needs the {extra} extra: run pip install '.[{extra}]' in a topicseg clone."
        ) from error
