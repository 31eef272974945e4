"""Reads a file or standard input, and tells whether two paths name the same file."""

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from topicseg.errors import TopicsegError

MAX_BYTES = 200_000_000
STDIN = "-"


def identity(path: str) -> object:
    """Return a value that is equal for all names of one file, and never for a pipe or a device."""
    with suppress(OSError, ValueError, AttributeError):
        found = os.fstat(sys.stdin.fileno()) if path == STDIN else os.stat(path)  # noqa: PTH116
        return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else object()
    return object() if path == STDIN else os.path.realpath(path)


def refuse_to_overwrite(inputs: Iterable[str], target: str) -> None:
    if identity(target) in map(identity, inputs):
        raise TopicsegError(f"{target} is also an input. Choose another name.")


def read_bytes(path: str) -> bytes:
    try:
        if path == STDIN:
            if sys.stdin is None:
                raise TopicsegError("Standard input is closed.")
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with Path(path).open("rb") as stream:
                data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise TopicsegError(f"{error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise TopicsegError(f"It is over the limit of {MAX_BYTES // 10**6} MB a file. Split it.")
    return data
