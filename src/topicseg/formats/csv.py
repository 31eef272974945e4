"""CSV and TSV. Each row is read as a document, and each segment is written as a row."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count, islice, takewhile, zip_longest
from typing import NamedTuple

from topicseg.document.content import Content, Dialect
from topicseg.document.records import TEXT_NAMES, cues_if_timed, named
from topicseg.document.transcript import transcript
from topicseg.errors import TopicsegError, warn
from topicseg.formats.base import File, Format
from topicseg.formats.plain import record_content
from topicseg.io.escaping import csv_text
from topicseg.results import CutText, walk

_PLACES = ("start", "end", "first_unit", "last_unit", "start_time", "end_time", "strength", "theme")
_LISTS = {"headings": " > ", "pages": " ", "speakers": "; "}
_COLUMNS = ["source", "segment", *_PLACES, "keywords", "text", "title", *_LISTS, "fields"]
FORMAT = Format(("csv",), ("csv", "tsv"), header=csv_text([_COLUMNS]))
_DELIMITERS = ",;\t|"
_SAMPLE_ROWS, _FURTHER_HEADERS = 50, 2
_HEADER_WORDS, _HEADER_LETTERS = 4, 30
csv.field_size_limit(2**31 - 1)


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
    rows = list(islice((row for row in _rows(text, delimiter) if row.filled), _SAMPLE_ROWS))
    width, times = Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0]
    filled = min(2, Counter(r.filled for r in rows if len(r.cells) == width).most_common(1)[0][0])
    top = next(row for row in rows if len(row.cells) == width and row.filled >= filled)
    # A named header may come earlier, if its rows are ragged, but never after a row of data.
    above = (row for row in rows if row.line <= top.line and named(row.cells, names))
    header = next((row for row in above if row is top or len(row.cells) > 1 or width > 1), None)
    top = header or top
    regular = times / len(rows) if len(top.cells) > 1 else 0.0
    return CsvLayout((bool(header), regular, width), delimiter, len(top.cells), top)


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"\W*\d[\d\W]*", cell))


def _numeric_columns(data: list[CsvRow], width: int) -> list[int]:
    """Return the columns that hold only numbers or dates."""
    rows = [row.cells for row in data[:_SAMPLE_ROWS] if len(row.cells) == width and row.filled]
    return [i for i in range(width) if rows and all(_is_number(row[i]) for row in rows)]


def _further_headers(data: list[CsvRow], width: int) -> list[CsvRow]:
    """Return the extra header rows of survey exports, which have words in numeric columns."""
    numeric = _numeric_columns(data[_FURTHER_HEADERS:], width)

    def is_header(row: CsvRow) -> bool:
        labels = [row.cells[i] for i in numeric if i < len(row.cells)]
        # One such cell, or the same in each, may be an answer such as "N/A".
        return len(set(labels) - {""}) > 1 and not any(map(_is_number, labels))

    return list(takewhile(is_header, data[:_FURTHER_HEADERS]))


def _is_header(top: CsvRow, data: list[CsvRow], column: int) -> bool:
    """Guess whether the top row is a header: a label over longer texts, or names over numbers."""
    if numeric := _numeric_columns(data, len(top.cells)):
        return not any(_is_number(top.cells[i]) for i in numeric)
    below = [
        row.cells for row in data[:_SAMPLE_ROWS] if len(row.cells) == len(top.cells) and row.filled
    ]
    label = top.cells[column].strip()
    is_label = (
        len(label.split()) <= _HEADER_WORDS
        and len(label) < _HEADER_LETTERS
        and label[-1:] not in ".!?"
    )
    shortest = min((len(row[column].split()) for row in below if row[column].strip()), default=0)
    return is_label and (len(label.split()) < shortest or len(label.split()) == 1)


def _distinct(header: list[str]) -> list[str]:
    """Make the column names unique. A second "note" becomes "note 2", unless that name is taken."""
    keys: dict[str, None] = {}
    for number, name in enumerate(header, 1):
        base = name or f"column {number}"
        tries = chain([base], (f"{base} {n}" for n in count(2)))
        keys[next(k for k in tries if k not in keys and (k == name or k not in header))] = None
    return list(keys)


def _header_and_column(
    layout: CsvLayout, rows: list[CsvRow], file: File
) -> tuple[list[str] | None, int]:
    top = layout.top.cells
    if name := named(top, [file.field] if file.field else TEXT_NAMES):
        return top, top.index(name)
    if file.field:
        raise TopicsegError(f"No column is named {file.field!r}. Check --field against the header.")
    full = [row.cells for row in rows if len(row.cells) == layout.width]
    column = max(range(layout.width), key=lambda i: sum(len(cells[i]) for cells in full))
    has_header = _is_header(layout.top, rows[1:], column)
    if layout.width > 1 or has_header:
        header = (
            f"line {layout.top.line} is taken as the header"
            if has_header
            else "no line is taken as a header"
        )
        message = f"No column is named text, so column {column + 1} is read, and {header}."
        warn(f"{message} Choose with --field.")
    return top if has_header else None, column


def _data(rows: list[CsvRow]) -> list[CsvRow]:
    """Return the data rows. Blank ones are kept, so that the results line up with the input.

    They are dropped at the end of the file, and throughout a file that is double-spaced.
    """
    while rows and not rows[-1].filled:
        rows = rows[:-1]
    is_spaced = sum(not row.cells for row in rows) >= max(2, 0.45 * len(rows))
    return [row for row in rows if row.cells or not is_spaced]


def _dialect(file: File, layout: CsvLayout, names: dict[str, str]) -> Dialect:
    """Describe how the file was written. With one column, its suffix decides the delimiter."""
    by_name = "\t" if file.source.lower().endswith(".tsv") else ","
    return Dialect(
        layout.delimiter if layout.width > 1 else by_name,
        "\r\n" if file.text.partition("\n")[0].endswith("\r") else "\n",
        "\ufeff" if file.data.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")) else "",
        tuple(names.items()),
    )


def read(file: File) -> Iterator[Content]:
    """Read the column `field`, or else one with a name such as "text", or else the longest."""
    text, names = file.text, [file.field] if file.field else list(TEXT_NAMES)
    if not text.strip(_DELIMITERS + '" \r\n'):
        return
    layout = max((_layout(text, d, names) for d in _DELIMITERS), key=lambda found: found.fit)
    rows = _all_rows(text, layout)
    titles = [" ".join(row.cells) for row in rows if row.line < layout.top.line and row.filled]
    rows = [row for row in rows if row.line >= layout.top.line]
    header, column = _header_and_column(layout, rows, file)
    keys, records = _distinct(header or [""] * layout.width), list[dict[str, str]]()
    if not file.boilerplate.try_remove("above the table", "\n".join(titles)):
        records += [dict.fromkeys(keys, "") | {keys[column]: title} for title in titles]
    data = _data(rows[1:] if header else rows)
    further = [row.cells for row in _further_headers(data, layout.width)] if header else []
    if not file.boilerplate.try_remove("header row", "\n".join(map(" | ".join, further))):
        further = []
    for row in data[len(further) :]:
        cells = row.cells if layout.width > 1 else [f"{layout.delimiter} ".join(row.cells)]
        if row.filled and (len(cells) <= column or any(map(str.strip, cells[layout.width :]))):
            raise TopicsegError(
                f"Line {row.line} has {len(cells)} fields, not {layout.width}. Put quotes around "
                f"any text that holds {layout.delimiter!r} or a line break."
            )
        records.append(dict(zip_longest(keys, cells[: layout.width], fillvalue="")))
    if header and (cues := cues_if_timed([r for r in records if any(r.values())], keys[column])):
        yield transcript(file.source, cues)
        return
    dialect = _dialect(file, layout, dict(zip(keys, header or keys, strict=True)))
    dialect = dialect._replace(further_headers=tuple(map(tuple, further)))
    for number, record in enumerate(records, 1):
        content = record_content(f"{file.source}:{number}", record, keys[column], file.markdown)
        yield replace(content, dialect=dialect)


def write(document: CutText) -> str:
    fields = (
        json.dumps(dict(document.fields), ensure_ascii=False, default=str)
        if document.fields
        else ""
    )
    return csv_text(
        [
            *(document.source, number, *(getattr(s, name) for name in _PLACES)),
            *(" ".join(s.keywords), s.text, s.title),
            *(separator.join(map(str, getattr(s, name))) for name, separator in _LISTS.items()),
            fields,
        ]
        for number, s in walk(document)
    )
