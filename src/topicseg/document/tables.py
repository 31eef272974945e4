"""Writes a table as text: one row a line, or one turn a paragraph if it holds an interview."""

import re
from collections.abc import Sequence
from itertools import pairwise

from topicseg.document.content import Part
from topicseg.document.transcript import CLOCK

WIDEST_SPAN = 100  # columns
_TIME = re.compile(rf"[\[(]?({CLOCK})(?:\s*[-–>]+\s*{CLOCK})?[\])]?")
_NAME = re.compile(r"[^\W\d][^:|]{0,40}")
_LEAST_TURNS = 4


def _turns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Return "time Name: words" for each row, or [] if the columns hold anything else."""
    if len(rows) < _LEAST_TURNS or {len(row) for row in rows} not in ({2}, {3}):
        return []
    *columns, said = zip(*rows, strict=True)
    times = [column for column in columns if all(map(_TIME.fullmatch, column))]
    others = [[cell.rstrip(":") for cell in column] for column in columns if column not in times]
    if len(others) != 1 or not all(map(_NAME.fullmatch, names := others[0])):
        return []
    # A column of categories recurs as well, but in runs, where speakers take turns.
    changes = sum(a != b for a, b in pairwise(names))
    speak = sum(len(words.split()) for words in said) >= 5 * len(rows)
    recur = len(set(names)) <= len(rows) / 2 and names[0] in names[1:]
    if not speak or not recur or changes < len(rows) / 2:
        return []
    openings = [f"{time} " for time in times[0]] if times else [""] * len(rows)
    return [f"{at}{name}: {words}" for at, name, words in zip(openings, names, said, strict=True)]


def table_parts(rows: Sequence[Sequence[str]], has_header: bool) -> list[Part]:
    lines = [" | ".join(row) for row in rows]
    for first in (0, 1):  # the first row may name the columns
        if turns := _turns(rows[first:]):
            return [Part(text) for text in (*lines[:first], *turns)]
    return [Part("\n".join(lines).strip("\n"), "solid", has_header=has_header)]


def only_lays_out(rows: Sequence[Sequence[str]]) -> bool:
    """Return whether no row has text in two cells, so that there are no columns to keep."""
    return all(sum(bool(cell.strip()) for cell in row) <= 1 for row in rows)
