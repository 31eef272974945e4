"""Files that hold many documents: CSV and JSON Lines."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator

from topicseg.documents.content import Content
from topicseg.documents.transcripts import recognised_cues, transcript
from topicseg.errors import TopicsegError
from topicseg.text.records import json_lines

_TEXT_NAMES = ("text", "body", "content", "paragraph", "document", "abstract", "message", "texte")
_DELIMITERS = ",;\t|"
_SAMPLE_ROWS = 50
_HEADER_WORDS = 4
csv.field_size_limit(2**31 - 1)


def _named(keys: Iterable[str], field: str | None) -> str | None:
    plain = {key.strip().strip('"').casefold(): key for key in keys}
    return next(
        (plain[n] for n in ([field.casefold()] if field else _TEXT_NAMES) if n in plain), None
    )


def json_documents(source: str, text: str, field: str | None) -> Iterator[Content]:
    records = list(json_lines(text))
    if records and all({"start", "end", "text"} <= record.keys() for _, record in records):
        yield transcript(source, recognised_cues([record for _, record in records]))
        return
    for number, (line, record) in enumerate(records, 1):
        name = source if len(records) == 1 else f"{source}:{record.get('id', number)}"
        timed, key = record.get("segments", record.get("transcription")), _named(record, field)
        if isinstance(timed, list) and timed and isinstance(timed[0], dict) and not field:
            yield transcript(name, recognised_cues(timed))
        elif key and isinstance(record[key], str | None):
            # JSON can spell half a character, which no output could hold.
            yield Content.plain(name, re.sub("[\ud800-\udfff]", "\ufffd", record[key] or ""))
        else:
            raise TopicsegError(
                f"Line {line} has no text under {field or 'text'!r}; its keys are "
                f"{', '.join(record) or 'none'}. Name the right one with --field."
            )


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with its line number."""
    spaces = delimiter != "\t"
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=spaces)
    return ((reader.line_num, row) for row in reader if any(map(str.strip, row)))


def _layout(
    text: str, delimiter: str, field: str | None
) -> tuple[tuple[float, ...], int, int, int]:
    """How well a delimiter fits; then the rows above the data, the width and the text column."""
    rows = [row for (_, row), _ in zip(_rows(text, delimiter), range(_SAMPLE_ROWS), strict=False)]
    width, times = Counter(map(len, reversed(rows))).most_common(1)[0]
    regular = times / len(rows) * (width > 1)
    for above, row in enumerate(rows[:10], 1):
        if name := _named(row, field):
            return (1, len(row) > 1, regular), above, len(row), row.index(name)
    full = [row for row in rows if len(row) == width]
    column = max(range(width), key=lambda i: sum(len(row[i]) for row in full))
    filled = min(2, Counter(sum(map(bool, row)) for row in full).most_common(1)[0][0])
    first = next(
        i for i, row in enumerate(rows) if len(row) == width and sum(map(bool, row)) >= filled
    )
    has_header = len(rows[first][column].split()) <= _HEADER_WORDS and len(rows[first][column]) < 30
    return (0, regular, width), first + has_header, width, column


def csv_documents(source: str, text: str, field: str | None) -> Iterator[Content]:
    """The text is in the column `field`, else in one with a usual name, else in the longest."""
    if not text.strip(_DELIMITERS + '" \r\n'):
        return
    layouts = {delimiter: _layout(text, delimiter, field) for delimiter in _DELIMITERS}
    delimiter = max(layouts, key=lambda d: layouts[d][0])
    fit, above, width, column = layouts[delimiter]
    if field and not fit[0]:
        raise TopicsegError(f"No column is named {field!r}. Check --field against the header.")
    if not fit[0] and width > 1:
        warnings.warn(
            f"No column is named text, so column {column + 1} is read. Choose with --field.",
            stacklevel=2,
        )
    rows = list(_rows(text, delimiter))[above:]
    if text.count('"') % 2 and rows and "\n" in rows[-1][1][-1]:
        raise TopicsegError(f"A quote in row {len(rows)} is never closed. Close it, or double it.")
    for number, (line, row) in enumerate(rows, 1):
        if width > 1 and (len(row) <= column or any(map(str.strip, row[width:]))):
            raise TopicsegError(
                f"Line {line} has {len(row)} fields, not {width}. Put quotes around any text "
                f"that holds {delimiter!r} or a line break."
            )
        cell = row[column] if width > 1 else f"{delimiter} ".join(row)
        yield Content.plain(f"{source}:{number}", cell.strip())
