"""Finds a CSV file's delimiter and its first row, and splits it into rows."""

import csv
import io
import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from topicseg.document.records import named
from topicseg.errors import TopicsegError

DELIMITERS = ",;\t|"
SAMPLE_ROWS = 50
_LIMIT_LOCK = threading.Lock()


class CsvRow(NamedTuple):
    line: int  # where it starts
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)


class CsvLayout(NamedTuple):
    # Layouts are ranked by having a named column, then by their share of regular rows and width.
    fit: tuple[bool, float, int]
    delimiter: str
    width: int
    top: CsvRow  # the header, or the first row of data


@contextmanager
def _fields_up_to(size: int) -> Iterator[None]:
    """Allow long fields for a moment. The limit belongs to the process, so it is put back."""
    with _LIMIT_LOCK:
        before = csv.field_size_limit()
        csv.field_size_limit(max(before, size))
        try:
            yield
        finally:
            csv.field_size_limit(before)


def _rows(
    text: str, delimiter: str, *, strict: bool = False, quotes: bool = True
) -> Iterator[CsvRow]:
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=delimiter,
        skipinitialspace=delimiter != "\t",
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        strict=strict,
    )
    line = 1
    try:
        for cells in reader:
            yield CsvRow(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise TopicsegError(
            f"A quote in the row on line {line} is never closed, or text follows it. Put quotes "
            "around the whole field, and double those inside it."
        ) from error


def _all_rows(text: str, layout: CsvLayout) -> list[CsvRow]:
    """Read the rows strictly, so that a stray quote cannot swallow the rows after it.

    Many programs write TSV with no quoting at all, so that is tried next.
    """
    try:
        return list(_rows(text, layout.delimiter, strict=True))
    except TopicsegError:
        literal = list(_rows(text, layout.delimiter, quotes=False))
        if layout.delimiter == "\t" and all(
            len(r.cells) in (0, layout.width) for r in literal[layout.top.line :]
        ):
            return literal
        # Spaces after a closing quote are harmless.
        return list(
            _rows(
                re.sub(rf'(?<!")" +(?=[{layout.delimiter}\r\n]|\Z)', '"', text),
                layout.delimiter,
                strict=True,
            )
        )


def _layout(text: str, delimiter: str, names: list[str]) -> CsvLayout:
    """Find the table's first row and width, if the file uses this delimiter.

    Title rows above the table are told apart by having fewer cells, or fewer filled ones.
    """
    rows = list(islice((row for row in _rows(text, delimiter) if row.filled), SAMPLE_ROWS))
    width, times = Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0]
    filled = min(2, Counter(r.filled for r in rows if len(r.cells) == width).most_common(1)[0][0])
    top = next(row for row in rows if len(row.cells) == width and row.filled >= filled)
    # A named header may come earlier, if its rows are ragged, but never after a row of data.
    above = (row for row in rows if row.line <= top.line and named(row.cells, names))
    header = next((row for row in above if row is top or len(row.cells) > 1 or width > 1), None)
    top = header or top
    regular = times / len(rows) if len(top.cells) > 1 else 0.0
    return CsvLayout((bool(header), regular, width), delimiter, len(top.cells), top)


def split_table(text: str, names: list[str]) -> tuple[CsvLayout, list[CsvRow]]:
    """Return the likeliest layout, and all the rows. `names` are those of a column of text."""
    with _fields_up_to(len(text)):
        layout = max((_layout(text, d, names) for d in DELIMITERS), key=lambda found: found.fit)
        return layout, _all_rows(text, layout)
