"""Keeps a function's answers on disk while it runs, so that an interrupted run can go on."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from topicseg.core.errors import TopicsegError
from topicseg.study.runtime.watched_files import Watcher, digest_of


class Journal(dict[str, Any]):
    """A dictionary that appends each entry to a file, after the files that the function has read.

    It starts empty if one of those files, such as the function's code or weights, has changed.
    """

    def __init__(self, path: Path, watcher: Watcher) -> None:
        self._watcher, self._noted = watcher, -1
        # The last line is empty, or was cut short.
        lines = path.read_bytes().split(b"\n")[:-1] if path.exists() else []
        records = [json.loads(line) for line in lines]
        read = (pair for record in records for pair in record.get("files", {}).items())
        if any(digest_of(file) != digest for file, digest in read):
            lines, records = [], []
        self.update(record["answer"] for record in records if "answer" in record)
        path.parent.mkdir(parents=True, exist_ok=True)
        self.stream = path.open("ab", buffering=0)
        self.stream.truncate(sum(len(line) + 1 for line in lines))

    def __setitem__(self, question: str, answer: Any) -> None:
        super().__setitem__(question, answer)
        record: dict[str, Any] = {"answer": [question, answer]}
        if self._noted != len(self._watcher.opened):
            record["files"] = self._watcher.read_so_far()
            self._noted = len(self._watcher.opened)
        self.stream.write(json.dumps(record).encode() + b"\n")


@contextmanager
def watching() -> Iterator[Watcher]:
    watcher = Watcher()
    sys.addaudithook(watcher.hear)
    try:
        yield watcher
    finally:
        watcher.is_on = False  # a hook cannot be removed


@contextmanager
def journal(path: Path, watcher: Watcher) -> Iterator[Journal]:
    """Yield the answers of an unfinished run. Those of a finished one are never used again."""
    try:
        answers = Journal(path, watcher)
    except (OSError, ValueError) as error:
        raise TopicsegError(
            f"Cannot use {path} ({error}). Delete it, or change --downloads."
        ) from error
    with answers.stream:
        yield answers
    path.unlink(missing_ok=True)
