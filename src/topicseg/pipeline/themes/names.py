"""Renames themes as the user asks, and merges those that are given one title."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, zip_longest
from numbers import Integral
from os import PathLike, fspath
from typing import TypeVar

from topicseg.errors import TopicsegError, about
from topicseg.io.decoding import decode
from topicseg.io.escaping import one_line
from topicseg.io.paths import read_bytes
from topicseg.results import Theme

T = TypeVar("T")
Joins = dict[int, int]  # from a merged theme's number to that of the theme which it has joined


def _rows_in(text: str) -> dict[int, str]:
    separator = re.search(r"[,;\t]", text)
    delimiter = separator[0] if separator else ","
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    titles, header = dict[int, str](), ["theme", "title"]
    for row in (row for row in rows if "".join(row).strip()):
        with about(f"line {rows.line_num}"):
            labels = [cell.strip().lower() for cell in row]
            if not titles and {"theme", "title"} <= set(labels):
                header = labels
                continue
            cells = dict(zip(header, row, strict=False))
            number = re.fullmatch(r"(\d{1,9})(\.0+)?", cells.get("theme", "").strip())
            if not number or "title" not in cells:
                raise TopicsegError("write it as a theme's number and a title, such as: 3,Billing")
            if "".join(row[len(header) :]).strip():
                raise TopicsegError(
                    f"it has too many cells. Quote a title that holds {delimiter!r}."
                )
            title = unicodedata.normalize("NFC", one_line(cells["title"]))
            if titles.setdefault(int(number[1]), title) != title:
                raise TopicsegError(f"theme {number[1]} already has another title.")
    return titles


def read_names(names: object) -> dict[int, str]:
    """Read a file or a mapping of titles. A theme with an empty one keeps its own."""
    if isinstance(names, str | PathLike):
        with about(fspath(names)):
            try:
                names = _rows_in(decode(read_bytes(fspath(names))))
            except csv.Error as error:
                raise TopicsegError(f"It is not CSV ({error}).") from error
    if not isinstance(names, Mapping) or not all(
        isinstance(number, Integral) and isinstance(title, str) for number, title in names.items()
    ):
        raise TopicsegError("names must be a CSV file, or map the themes' numbers to titles.")
    return {int(number): one_line(title) for number, title in names.items() if title.strip()}


def renamed(
    themes: Sequence[Theme], titles: Mapping[int, str], earlier: Joins
) -> tuple[tuple[Theme, ...], Joins]:
    """Return the themes under their new titles, and which of them join another.

    A theme joins the lowest one of its title, so that every other keeps its number.
    """
    shown = [theme.id for theme in themes if theme.id not in earlier]
    if unknown := sorted(set(titles) - set(shown)):
        known = ", ".join(map(str, shown)) or "none"
        raise TopicsegError(f"The names are for a theme {unknown[0]}, but the themes are {known}.")
    new = {number: titles.get(number, themes[number].title) for number in shown}
    given = {title.casefold() for title in titles.values()}
    firsts = {new[number].casefold(): number for number in reversed(shown)}
    target = {n: firsts[new[n].casefold()] if new[n].casefold() in given else n for n in shown}
    target |= {number: target[joined] for number, joined in earlier.items()}
    group_sizes = Counter(target.values())

    def retitled(theme: Theme) -> Theme:
        if theme.id not in titles:
            return theme
        own = replace(theme, title=titles[theme.id], title_by=None)
        # A theme's only subtheme is a copy of it. In a merged theme its old title says more.
        if len(theme.subthemes) == 1 and group_sizes[target[theme.id]] == 1:
            return replace(own, subthemes=(replace(own, id=theme.subthemes[0].id, subthemes=()),))
        return own

    return tuple(map(retitled, themes)), {a: b for a, b in target.items() if a != b}


def _in_turn(lists: Sequence[Sequence[T]]) -> tuple[T, ...]:
    """Take the first of each list, then the second, until there are as many as in the longest."""
    dealt = dict.fromkeys(x for x in chain(*zip_longest(*lists)) if x is not None)
    return tuple(dealt)[: max(map(len, lists))]


def merged(themes: Sequence[Theme], joins: Joins) -> dict[int, Theme]:
    groups: dict[int, list[Theme]] = {}
    for theme in themes:
        groups.setdefault(joins.get(theme.id, theme.id), []).append(theme)
    return {
        number: replace(
            group[0],
            size=sum(theme.size for theme in group),
            keywords=_in_turn([theme.keywords for theme in group]),
            examples=_in_turn([theme.examples for theme in group]),
            subthemes=tuple(part for theme in group for part in theme.subthemes),
        )
        for number, group in groups.items()
    }
