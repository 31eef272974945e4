"""Working through many files: progress, failures that do not stop the rest, and output."""

import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread
from time import monotonic

import typer

from topicseg.documents import writers
from topicseg.documents.content import Content
from topicseg.documents.files import STDIN, files_under, read_documents
from topicseg.errors import TopicsegError
from topicseg.results import SegmentedText
from topicseg.storage import write_text

_QUIET_SECONDS, _PROGRESS_SECONDS = 2, 5


def tell(message: str) -> None:
    print(f"topicseg: {writers.printable(message)}", file=sys.stderr, flush=True)


def formatted(document: SegmentedText, content: Content, form: str) -> str:
    if form == "markdown":
        return writers.markdown(document, from_markdown=content.is_markdown)
    return {
        "outline": writers.outline,
        "json": writers.json_line,
        "csv": writers.csv_rows,
        "youtube": writers.youtube,
        "vtt": writers.webvtt,
    }[form](document)


class Batch:
    """As a context, it reports progress, then writes the output file and sets the exit code."""

    def __init__(self, paths: Sequence[str] | None, output: Path | None, page: Path | None) -> None:
        if not paths and sys.stdin.isatty():
            raise typer.BadParameter("Give a file or a folder, or pipe text in.")
        self._files = [file for path in paths or [STDIN] for file in files_under(path)]
        if not self._files:
            raise typer.BadParameter(f"There is no file in {', '.join(paths or ())}.")
        taken = {Path(file).resolve() for file in self._files}
        for target in filter(None, (output, page)):
            if target.resolve() in taken:
                raise typer.BadParameter(
                    f"{target} is also an input or another output. Choose another name."
                )
            taken.add(target.resolve())
        self._output, self._failed, self._done = output, False, Event()
        self._pieces: list[str] = []
        self.status = "starting"

    def __enter__(self) -> "Batch":
        Thread(target=self._show_progress, daemon=True).start()
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        self._done.set()
        if kind is None and self._output and self._pieces:
            self.save(self._output, "".join(self._pieces))
        if kind is None and self._failed:
            raise typer.Exit(1)

    def _show_progress(self) -> None:
        began, pause = monotonic(), _QUIET_SECONDS
        while not self._done.wait(pause):
            tell(f"{self.status} ({monotonic() - began:.0f} s)")
            pause = _PROGRESS_SECONDS

    @contextmanager
    def attempt(self, subject: str = "") -> Iterator[None]:
        """Report a failure or a warning under its subject, and go on."""
        prefix = f"{subject}: " if subject else ""
        with warnings.catch_warnings(record=True) as caught:
            try:
                yield
            except TopicsegError as error:
                tell(f"{prefix}{error}")
                self._failed = True
        for warning in caught:
            tell(f"{prefix}{warning.message}")

    def documents(
        self, form: str | None, encoding: str | None, field: str | None
    ) -> Iterator[Content]:
        for number, path in enumerate(self._files, 1):
            self.status = f"file {number} of {len(self._files)}, {path}"
            found = []
            with self.attempt(path):
                found = read_documents(path, form=form, encoding=encoding, field=field)
                if not found:
                    raise TopicsegError("It holds no record.")
            yield from found

    def emit(self, document: SegmentedText, content: Content, form: str) -> None:
        if self._pieces and form == "vtt":
            raise TopicsegError("A WebVTT file holds the chapters of one transcript. Give one.")
        text = formatted(document, content, form)
        if form == "youtube" and len(self._files) > 1:
            text = f"{writers.printable(content.source)}\n{text}\n"
        self.write(writers.CSV_HEADER + text if form == "csv" and not self._pieces else text)

    def write(self, text: str) -> None:
        self._pieces.append(text if self._output else "")
        if not self._output:
            try:
                sys.stdout.buffer.write(text.encode())
                sys.stdout.buffer.flush()
            except BrokenPipeError:
                raise
            except OSError as error:
                raise TopicsegError(f"Cannot write the output: {error.strerror}.") from error

    def save(self, path: Path, text: str) -> None:
        with self.attempt():
            write_text(path, text)
