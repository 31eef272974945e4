"""CSV and TSV. Each row is read as a document, and each segment is written as a row."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from topicseg.document.content import Content, Dialect
from topicseg.document.records import TEXT_NAMES, checked_text_key, named, prose_in
from topicseg.document.timed_records import table_cues
from topicseg.document.transcript import transcript
from topicseg.errors import TopicsegError, warn
from topicseg.formats.base import File, Format
from topicseg.formats.csv.headers import distinct, further_headers, is_header
from topicseg.formats.csv.table import DELIMITERS, CsvLayout, CsvRow, split_table
from topicseg.formats.plain import record_content
from topicseg.io.escaping import csv_text
from topicseg.results import CutText, walk

_PLACES = ("start", "end", "first_unit", "last_unit", "start_time", "end_time", "strength", "theme")
_LISTS = {"headings": " > ", "pages": " ", "speakers": "; "}
_COLUMNS = ["source", "segment", *_PLACES, "keywords", "text", "title", *_LISTS, "fields"]
FORMAT = Format(("csv",), ("csv", "tsv"), header=csv_text([_COLUMNS]))


def _longest_column(rows: list[CsvRow], width: int) -> int:
    """Return the column with the most running text. An address or an id may have more letters."""
    columns = [[row.cells[i] for row in rows if len(row.cells) == width] for i in range(width)]
    # The first cell may be a long question above short answers.
    return max(range(width), key=lambda i: (prose_in(columns[i][1:]), sum(map(len, columns[i]))))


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


def _records(
    rows: list[CsvRow], keys: list[str], column: int, delimiter: str
) -> list[dict[str, str]]:
    records, width = [], len(keys)
    for row in rows:
        cells = row.cells if width > 1 else [f"{delimiter} ".join(row.cells)]
        if row.filled and (len(cells) <= column or any(map(str.strip, cells[width:]))):
            raise TopicsegError(
                f"Line {row.line} has {len(cells)} fields, not {width}. Put quotes around "
                f"any text that holds {delimiter!r} or a line break."
            )
        records.append(dict(zip_longest(keys, cells[:width], fillvalue="")))
    return records


def _warn_of_guess(layout: CsvLayout, column: int, has_header: bool) -> None:
    header = f"line {layout.top.line} is taken as the" if has_header else "no line is taken as a"
    if layout.width > 1 or has_header:
        warn(
            f"No column is named text, so column {column + 1} is read, and {header} header. "
            "Choose with --field."
        )


def read(file: File) -> Iterator[Content]:
    """Read the column `field`, or else one with a name such as "text", or else the longest."""
    names = [file.field] if file.field else list(TEXT_NAMES)
    if not file.text.strip(DELIMITERS + '" \r\n'):
        return
    layout, rows = split_table(file.text, names)
    top = layout.top
    titles = [" ".join(row.cells) for row in rows if row.line < top.line and row.filled]
    rows = [row for row in rows if row.line >= top.line]
    name = named(top.cells, names)
    if file.field and not name:
        raise TopicsegError(f"No column is named {file.field!r}. Check --field against the header.")
    column = top.cells.index(name) if name else _longest_column(rows, layout.width)
    header = top.cells if name or is_header(top, _data(rows[1:]), column) else []
    keys, data = distinct(header or [""] * layout.width), _data(rows[1:] if header else rows)
    if file.boilerplate.try_remove("above the table", "\n".join(titles)):
        titles = []
    further = [row.cells for row in further_headers(top, data)] if header else []
    if not file.boilerplate.try_remove("header row", "\n".join(map(" | ".join, further))):
        further = []
    file.refuse_too_many(len(data) - len(further))
    records = _records(data[len(further) :], keys, column, layout.delimiter)
    key = checked_text_key(records, keys[column]) if name and not file.field else keys[column]
    records = [dict.fromkeys(keys, "") | {key: title} for title in titles] + records
    if cues := table_cues([r for r in records if any(r.values())], key, file.boilerplate):
        yield transcript(file.source, cues, file.boilerplate)
        return
    if not name:
        _warn_of_guess(layout, column, bool(header))
    dialect = _dialect(file, layout, dict(zip(keys, header or keys, strict=True)))
    dialect = dialect._replace(further_headers=tuple(map(tuple, further)))
    for number, record in enumerate(records, 1):
        content = record_content(f"{file.source}:{number}", record, key, file.markdown)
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
