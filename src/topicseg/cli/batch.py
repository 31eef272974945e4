"""Works through many files. It reports progress and failures, and writes the output."""

import logging
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread
from time import monotonic
from typing import Any

import typer

from topicseg.core.errors import PROGRESS, TopicsegError
from topicseg.core.options import MAX_COLLECTION, CommonOptions, ThemeOptions
from topicseg.document.boilerplate import without_recurring_text
from topicseg.document.content import Content
from topicseg.formats.inputs.files import inputs_under, read_documents
from topicseg.io.escaping import one_line
from topicseg.io.files import (
    STDIN,
    check_kind,
    check_writable,
    identity,
    is_own_output,
    write_file,
    write_stdout,
)
from topicseg.io.hub import DownloadError

_QUIET_SECONDS, _PROGRESS_SECONDS = 2, 5


def tell(message: str) -> None:
    if sys.stderr is not None:
        with suppress(OSError):
            print(f"topicseg: {one_line(message)}", file=sys.stderr, flush=True)


@contextmanager
def wrong_command() -> Iterator[None]:
    """Turn an error into a usage error, which exits with code 2 and not 1."""
    try:
        yield
    except TopicsegError as error:
        raise typer.BadParameter(one_line(str(error))) from error


def _is_first_of_a_pattern(target: str, inputs: Sequence[str]) -> bool:
    """Return whether `-o *.txt` could have made a user's own file the output."""
    path, first = Path(target), Path(inputs[0])
    is_alike = (path.parent, path.suffix) == (first.parent, first.suffix)
    if not (is_alike and path.is_file() and path.stat().st_size) or is_own_output(path):
        return False
    alike = {other for other in path.parent.glob("[!.]*") if other.suffix == path.suffix}
    return alike == {path, *map(Path, inputs)} and path.name.casefold() < first.name.casefold()


def check_targets(inputs: Sequence[str], targets: Sequence[tuple[str | None, str | None]]) -> None:
    """Each target comes with the only kind of file that it may replace, or with None."""
    taken = set(map(identity, inputs))
    if [target for target, _ in targets].count(STDIN) > 1:
        raise typer.BadParameter("Only one output can go to standard output.")
    for target, kind in targets:
        if target is None or target == STDIN:
            continue
        with wrong_command():
            check_writable(target)
            if identity(target) in taken:
                raise TopicsegError(
                    f"{target} is also an input or another output. Choose another name."
                )
            if kind:
                check_kind(target, kind)
            elif inputs and _is_first_of_a_pattern(target, inputs):
                raise TopicsegError(
                    f"{target} looks like one of the inputs. Give another name, or delete it first."
                )
        taken.add(identity(target))


class _LatestStep(logging.Handler):
    """Keeps the library's latest progress message."""

    said = ""

    def emit(self, record: logging.LogRecord) -> None:
        self.said = record.getMessage()


_STEP = _LatestStep()
PROGRESS.addHandler(_STEP)
PROGRESS.setLevel(logging.INFO)


class Batch:
    """A command's run over its files.

    As a context manager it reports progress, and on exit it writes the output file and sets the
    exit code.
    """

    def __init__(self, output: str | None = None) -> None:
        self.files: list[str] = []
        self._output = None if output == STDIN else output
        self.failures: list[str] = []
        self.passed_over: list[str] = []  # a note on the files of a folder that were not tried
        self._cannot_go_on, self._done = False, Event()
        self._pieces: list[str] = []  # for the output file
        self.has_written = False
        self.status = "working"

    @classmethod
    def of(
        cls,
        paths: Sequence[str] | None,
        output: str | None,
        *others: tuple[str | None, str],
        any_name: bool,
        keep: Sequence[Any] = (),
    ) -> "Batch":
        """List the input files, and refuse an output that would overwrite one of them.

        `others` are further outputs, such as a page, each with its kind. `keep` holds further
        inputs, such as a fitted file.
        """
        if not paths and (sys.stdin is None or sys.stdin.isatty()):
            raise typer.BadParameter("Give a file or a folder, or pipe text in.")
        batch, inputs = cls(output), inputs_under(paths or [STDIN], any_name=any_name)
        if inputs.passed_over:
            tell(inputs.note)
            batch.passed_over.append(inputs.note)
        if not inputs.files:
            raise typer.BadParameter(f"There is no file to read in {', '.join(paths or ())}.")
        kept = {identity(path) for path in keep if path}
        batch.files = [path for path in inputs.files if identity(path) not in kept] or inputs.files
        check_targets(
            [*batch.files, *filter(None, keep)],
            [(STDIN if output is None else output, None), *others],
        )
        return batch

    def __enter__(self) -> "Batch":
        _STEP.said = ""
        Thread(target=self._show_progress, daemon=True).start()
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        self._done.set()
        if kind is None and self._output and self._pieces:
            self.save(self._output, "".join(self._pieces))
        if kind is None and self.failures:
            raise typer.Exit(1)

    def _show_progress(self) -> None:
        began, pause = monotonic(), _QUIET_SECONDS
        while not self._done.wait(pause):
            status = f"{self.status}, {_STEP.said}" if _STEP.said else self.status
            tell(f"{status} ({monotonic() - began:.0f} s)")
            pause = _PROGRESS_SECONDS

    @contextmanager
    def attempt(self, subject: str = "") -> Iterator[None]:
        """Report a failure or a warning under its subject, and go on."""
        prefix = f"{subject}: " if subject else ""
        with warnings.catch_warnings(record=True) as caught:
            try:
                yield
            except TopicsegError as error:
                self.failures.append(f"{prefix}{error}")
                tell(self.failures[-1])
                self._cannot_go_on = isinstance(error, DownloadError)
        for warning in caught:
            tell(f"{prefix}{warning.message}")

    def documents(
        self, options: CommonOptions, form: str | None, encoding: str | None, field: str | None
    ) -> Iterator[Content]:
        """Yield the documents. All files are read first, to mask text that recurs among them."""
        contents = []
        for number, path in enumerate(self.files, 1):
            self.status = f"file {number} of {len(self.files)}, {path}"
            with self.attempt(path):
                found = read_documents(
                    path,
                    form=form,
                    encoding=encoding,
                    field=field,
                    markdown=options.markdown,
                    keep_all=options.keep_all,
                    most_records=MAX_COLLECTION if isinstance(options, ThemeOptions) else None,
                )
                if not found:
                    raise TopicsegError("It holds no record.")
                contents += found
        contents = contents if options.keep_all else without_recurring_text(contents)
        for number, content in enumerate(contents, 1):
            self.status = f"document {number} of {len(contents)}, {content.source}"
            _STEP.said = ""
            yield content
            if self._cannot_go_on:
                return

    def write(self, text: str) -> None:
        self.has_written = True
        if self._output:
            self._pieces.append(text)
        else:
            try:
                write_stdout(text)
            except TopicsegError as error:
                tell(str(error))
                raise typer.Exit(1) from error

    def save(self, path: str, text: str) -> None:
        with self.attempt():
            if path == STDIN:
                write_stdout(text)
            else:
                write_file(path, text)
