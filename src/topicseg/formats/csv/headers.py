"""Tells a table's header rows from its data, by how they differ from the rows below.

No one sign settles it: an answer may be "N/A", and a header may be a long question.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, count

from topicseg.formats.csv.table import SAMPLE_ROWS, CsvRow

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
