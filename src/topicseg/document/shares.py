"""Computes each theme's share of the records, for each value of a column such as the month."""

import calendar
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from topicseg.document.content import Content
from topicseg.errors import TopicsegError
from topicseg.results import Segment, SegmentedText, ThemedTexts

MAX_GROUPS = 100
_BLANK = "(blank)"
_MONTHS = {
    name.lower(): number
    for names in (calendar.month_name, calendar.month_abbr)
    for number, name in enumerate(names)
    if name
}


class Group(NamedTuple):
    """The records that share one value of the column, such as all tickets from March."""

    value: str
    counts: Counter[int | None]  # by theme

    def share(self, theme: int | None) -> float:
        return self.counts[theme] / self.counts.total()


def main_segment(document: SegmentedText) -> Segment | None:
    """Return the longest run of the theme that covers the most of a document."""
    themed, covered = [s for s in document if s.theme is not None], Counter[int | None]()
    for segment in themed:
        covered[segment.theme] += len(segment.text)
    return max(themed, key=lambda s: (covered[s.theme], len(s.text)), default=None)


def _values(contents: Iterable[Content], column: str) -> list[str]:
    """Return the column's values. Those that differ only in case or spacing get one spelling."""
    cells = (content.fields.get(column) for content in contents)
    # A table's empty cell may be None or NaN, and NaN is not equal to itself.
    values = [" ".join(str(x).split()) if x is not None and x == x else "" for x in cells]
    usual: dict[str, str] = {}
    for value, _ in Counter(sorted(values)).most_common():
        usual.setdefault(value.casefold(), value)
    return [usual[value.casefold()] or _BLANK for value in values]


def column_named(name: str, contents: Sequence[Content]) -> str:
    """Return the column's own spelling of the name. One with too many values is refused."""
    columns = list(dict.fromkeys(key for content in contents for key in content.fields))
    alike = [key for key in columns if key.strip().casefold() == name.strip().casefold()]
    if not alike:
        known = f"The columns are {', '.join(columns)}." if columns else "Give CSV or JSON records."
        raise TopicsegError(f"There is no column {name!r} to show shares by. {known}")
    column = name if name in alike else alike[0]
    if (count := len(set(_values(contents, column)))) > MAX_GROUPS:
        raise TopicsegError(
            f"The column {column!r} has {count:,} values, and shares are shown for at most "
            f"{MAX_GROUPS}. Add a coarser column, such as the month of each date."
        )
    return column


def _natural_order(value: str) -> tuple[bool, list[str], list[float]]:
    """Make a sort key under which 2 comes before 10, and "March 2024" before "April 2024"."""
    if re.fullmatch(r"-?\d+([.,]\d+)?", value):
        return False, [], [float(value.replace(",", "."))]
    words = re.findall(r"[^\W\d]+", value.casefold())
    numbers = [*map(float, re.findall(r"\d+", value)), *(_MONTHS[w] for w in words if w in _MONTHS)]
    return value == _BLANK, [word for word in words if word not in _MONTHS], numbers


def groups_of(found: ThemedTexts) -> list[Group]:
    """Group the records by their value in the column. Each counts once, under its main theme."""
    if found.by is None:
        return []
    counts = defaultdict[str, Counter[int | None]](Counter)
    values = _values((document._content for document in found.documents), found.by)
    for value, document in zip(values, found.documents, strict=True):
        main = main_segment(document)
        counts[value][main.theme if main else None] += 1
    return [Group(value, counts[value]) for value in sorted(sorted(counts), key=_natural_order)]


def titles_of(found: ThemedTexts, groups: Sequence[Group]) -> dict[int | None, str]:
    """Return the title of each theme to show, by the theme's number."""
    titles: dict[int | None, str] = {theme.id: theme.title for theme in found.themes}
    return titles | ({None: "No theme"} if any(group.counts[None] for group in groups) else {})
