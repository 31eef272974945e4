"""CSV and TSV. Each row is read as a document, and each segment is written as a row."""

import csv
import io
import json
import re
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, count, islice, zip_longest
from typing import NamedTuple

from topicseg.core.errors import TopicsegError, warn
from topicseg.core.results import SegmentedText, walk
from topicseg.document.content import Content, Dialect
from topicseg.document.records import TEXT_NAMES, checked_text_key, named, prose_in, table_cues
from topicseg.document.transcript import transcript
from topicseg.formats.base import File, Format
from topicseg.formats.plain import record_content
from topicseg.io.escaping import csv_text

# --- Finds a CSV file's delimiter and its first row, and splits it into rows.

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


# --- Tells a table's header rows from its data, by how they differ from the rows below.
#
# No one sign settles it: an answer may be "N/A", and a header may be a long question.

_FURTHER_HEADERS = 2
_HEADER_WORDS, _HEADER_LETTERS = 4, 30
_ENOUGH = 2  # the weight of the signs that make a header
_NEARLY_ALL = 0.9
_NUMBER = re.compile(r"(?i)\W*\d[\d\WT]*(?:[ap]m|z|utc)?")  # or a date
_CODE = re.compile(r"(?=\D*\d|.*[_@])[!-~]{2,80}")  # an id or an address
_NO_ANSWER = re.compile(r"(?i)\W*(n\W?a|none|null|nan|unknown|anonymous|test)?\W*")
# What SurveyMonkey and Qualtrics write under a question.
_STOCK_LABEL = re.compile(r"(Open-Ended )?Response|Other \(please specify\)|\{.ImportId.*")


def _shape(cell: str) -> str:
    return "number" if _NUMBER.fullmatch(cell) else "code" if _CODE.fullmatch(cell) else "words"


def _columns(data: Sequence[CsvRow], width: int) -> list[list[str]]:
    rows = [row.cells for row in data[:SAMPLE_ROWS] if len(row.cells) == width and row.filled]
    return [[row[i].strip() for row in rows] for i in range(width)]


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _oddness(cell: str, below: Sequence[str]) -> float:
    """Weigh how unlike the rest of its column a filled cell is. Below 0, it is like data."""
    filled = [text for text in below if not _NO_ANSWER.fullmatch(text)]
    if not filled or _NO_ANSWER.fullmatch(cell):
        return 0
    if set(filled) == {cell} and len(filled) < len(below):
        return 0  # a column of ticks holds its own header
    shape, uses = Counter(map(_shape, filled)).most_common(1)[0]
    if shape != "words" and uses >= _NEARLY_ALL * len(filled):
        return -_ENOUGH if _shape(cell) == shape else 1
    if len(kinds := set(filled)) <= len(filled) / 3:
        return -0.5 if cell in kinds else 0.5
    if cell.endswith(("?", "？", ":")):
        return float(not any(text.endswith(cell[-1]) for text in filled))
    return 0.5 * (2 * len(cell) < min(map(len, filled)))


def _signs(row: CsvRow, columns: Sequence[Sequence[str]], names: Sequence[str]) -> float:
    """Weigh the signs that a row is a header. `names` are those above it, if there are any."""
    cells = [cell.strip() for cell in row.cells]
    pairs = list(zip(cells, columns, strict=False))
    odd = {cell: _oddness(cell, below) for cell, below in pairs}  # equal cells count once
    ids = (cell for cell, below in pairs if below and "words" not in map(_shape, below))
    asks = any(cell.endswith(("?", "？")) for cell in cells)
    under = [(name.strip(), cell) for name, cell in zip(names, cells, strict=False) if cell]
    new = {cell for cell, below in pairs if cell not in below}
    return (
        sum(odd.values())
        + (not all(ids) and not asks)  # a row of options has no id or date
        + _ENOUGH * sum(bool(_STOCK_LABEL.fullmatch(cell)) for cell in cells if cell in new)
        + _ENOUGH * any(_letters(name) == _letters(x) != "" for name, x in under if x in new)
        + any(not name for name, _ in under[1:])  # the question above spans several columns
        + (asks and any(re.fullmatch(r"Q\d\w*", name) for name, _ in under))
    )


def further_headers(top: CsvRow, data: Sequence[CsvRow]) -> list[CsvRow]:
    """Return the extra header rows of a survey's export: its questions, options or ids."""
    columns = _columns(data[_FURTHER_HEADERS:], len(top.cells))
    found = list(data[:_FURTHER_HEADERS])
    while found and not (found[-1].filled and _signs(found[-1], columns, top.cells) >= _ENOUGH):
        found.pop()
    # A row of data above an odd one shows that the header has ended.
    return found if all(_signs(row, columns, top.cells) >= 0 for row in found) else []


def is_header(top: CsvRow, data: Sequence[CsvRow], column: int) -> bool:
    """Guess whether the top row is a header. `column` holds the text."""
    further = further_headers(top, data)
    columns = _columns(data[len(further) :], len(top.cells))
    numeric = [i for i, cells in enumerate(columns) if cells and all(map(_NUMBER.fullmatch, cells))]
    if numeric:
        return not any(_NUMBER.fullmatch(top.cells[i].strip()) for i in numeric)
    label = top.cells[column].strip()
    words = len(label.split())
    is_label = words <= _HEADER_WORDS and len(label) < _HEADER_LETTERS and label[-1:] not in ".!?"
    shortest = min((len(cell.split()) for cell in columns[column] if cell), default=0)
    is_shorter = is_label and (words < shortest or words == 1)
    return is_shorter or bool(further) or _signs(top, columns, ()) >= _ENOUGH - 0.5


def distinct(header: list[str]) -> list[str]:
    """Make the column names unique. A second "note" becomes "note 2", unless that name is taken."""
    keys: dict[str, None] = {}
    for number, name in enumerate(header, 1):
        base = name or f"column {number}"
        tries = chain([base], (f"{base} {n}" for n in count(2)))
        keys[next(k for k in tries if k not in keys and (k == name or k not in header))] = None
    return list(keys)


# --- Reads rows as documents, and writes segments as rows.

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


def write(document: SegmentedText) -> str:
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
