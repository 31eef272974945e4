"""Computes each theme's share of the records, for each value of a column such as the month."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import product
from typing import NamedTuple

import regex
from babel import Locale, localedata
from babel.numbers import NumberFormatError, parse_decimal

from topicseg.core.errors import TopicsegError
from topicseg.core.results import Segment, SegmentedText, ThemedTexts
from topicseg.document.content import Content

MAX_GROUPS = 100
_BLANK = "(blank)"
# The orders in which a date may give its year, month, week and day. A time alone gives none.
_DATE_ORDERS = (("ymd", "dmy"), ("mdy",), ("ym", "my", "dm", "md", "wy"), ("m",), ("",))
_DATE_PARTS = {
    "y": r"(19|20)?\d\d",
    "m": r"0?[1-9]|1[0-2]",
    "w": r"0?[1-9]|[1-4]\d|5[0-3]",
    "d": r"0?[1-9]|[12]\d|3[01]",
}
# Either the day or the month may open such a date. With dots, as in 3.4.2024, it is the day.
_DAY_AND_MONTH = regex.compile(r"(?<![\d/-])\d\d?(/\d\d?|-\d\d?-\d)")
_TIME = regex.compile(
    r"(\d\d?)(?=:\d\d| ?[ap]\.?m\b)(?::(\d\d))?(?::(\d\d)(?:\.\d+)?)?"  # hours, minutes, seconds
    r" ?(?:([ap])\.?m\b)?"
    r"(?: ?(?:utc|gmt)?(?P<sign>[-+−])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?\b"
    r"| ?(?P<zone>[a-z]{3,4})\b)?"
)
_HOURS_RANGE = regex.compile(r"\d\d?:\d\d ?-\d\d?:\d\d")  # 9:00-17:00 has no zone
# Hours ahead of UTC. IST and the like name several zones, and CST is taken as America's.
_ZONES = {"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
_ZONES |= {"bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "jst": 9, "aest": 10, "aedt": 11}
_DAY = 86_400  # seconds
_PREFIXES = {"n": 1e-9, "μ": 1e-6, "m": 1e-3, "c": 1e-2, "": 1, "k": 1e3}
# The units of each kind of quantity, as patterns. An "m" is minutes or metres, as the column shows.
_UNITS: tuple[Mapping[str, float], ...] = (
    {
        "ns|nanosecond": 1e-9,
        "[μu]s|microsecond": 1e-6,
        "ms|millisecond": 1e-3,
        "s|sec|second": 1,
        "m|min|minute": 60,
        "h|hr|hour": 3600,
        "d|day": _DAY,
        "w|wk|week": 7 * _DAY,
        "mo|month": 365 / 12 * _DAY,
        "y|yr|year": 365 * _DAY,
    },
    {"b|byte": 1}
    | {f"{x[0]}b?|{x}byte": 1000**n for n, x in enumerate(("kilo", "mega", "giga", "tera"), 1)}
    | {f"{x}ib": 1024**n for n, x in enumerate("kmgt", 1)},
    *({prefix + unit: size for prefix, size in _PREFIXES.items()} for unit in "mgl"),
)
_MULTIPLES = {"": 1, "k": 1e3, "m|million": 1e6, "bn?|billion": 1e9}
_NOTATIONS = ("en", "de")  # 1,234.5 and 1.234,5

Scale = Sequence[float | None]  # a place for each value, or None where it could not be read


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
    """Return the column's own spelling of the name. One that cannot be shown is refused."""
    columns = list(dict.fromkeys(key for content in contents for key in content.fields))
    alike = [key for key in columns if key.strip().casefold() == name.strip().casefold()]
    if not alike:
        known = f"The columns are {', '.join(columns)}." if columns else "Give CSV or JSON records."
        raise TopicsegError(f"There is no column {name!r} to show shares by. {known}")
    column = name if name in alike else alike[0]
    values = sorted(set(_values(contents, column)))
    if (count := len(values)) > MAX_GROUPS:
        raise TopicsegError(
            f"The column {column!r} has {count:,} values, and shares are shown for at most "
            f"{MAX_GROUPS}. Add a coarser column, such as the month of each date."
        )
    if dates := _dates_of_unknown_order(values):
        raise TopicsegError(
            f"The dates in the column {column!r} can have their day or their month first, so it "
            f"is unknown whether {dates[0]} comes before {dates[1]}. Write them as 2024-12-31."
        )
    return column


def _numbered(names: Mapping[str, Mapping[str, Mapping[int, str]]]) -> dict[str, int]:
    """Map the names of months or weekdays, and short forms such as "sept", to their numbers."""
    return {
        name.casefold().rstrip(".")[: max(length, 3)]: number
        for widths in names.values()
        for width in ("wide", "abbreviated")
        for number, name in widths[width].items()
        for length in range(len(name) + 1)
    }


def _minutes_ahead(time: regex.Match[str]) -> int:
    """Return how far a time's zone is ahead of UTC. A time with no zone counts as UTC."""
    if not time["sign"] or _HOURS_RANGE.match(time.string):
        return 60 * _ZONES.get(time["zone"], 0)
    minutes = 60 * int(time["hours"]) + int(time["minutes"] or 0)
    return minutes if time["sign"] == "+" else -minutes


def _date(value: str, order: str, months: Mapping[str, int]) -> float | None:
    """Read a date that has its parts in this order. Return it as a count of its smallest part."""
    time, day = _TIME.search(value), _TIME.sub(r" \g<zone> ", value)  # it may be a month's name
    parts = [x for x in regex.findall(r"\d+|[\p{L}\p{M}]+", day) if x.isdecimal() or x in months]
    is_decimal = regex.search(r"(?<![\d.])\d+[.,]\d{1,3}(?![\d.])", day)
    if len(parts) != len(order) or is_decimal or not (parts or time):
        return None
    count, numbers = 0.0, dict[str, int]()
    for kind, in_next in (("y", 1), ("m", 12), ("w", 53), ("d", 31)):
        if kind not in order:
            continue
        part = parts[order.index(kind)]
        if kind == "m" and part in months:
            number = months[part]
        elif regex.fullmatch(_DATE_PARTS[kind], part) and order != "m":
            number = 2000 + int(part) if kind == "y" and len(part) == 2 else int(part)
        else:
            return None
        count, numbers[kind] = count * in_next + number, number
    if "d" in order:  # a zone can carry a time into the next month, so months need their lengths
        count = date(numbers.get("y", 2000), numbers["m"], 1).toordinal() + numbers["d"]
    if time:
        hours, minutes, seconds = (int(x or 0) for x in time.groups()[:3])
        if time[4]:
            hours = hours % 12 + (12 if time[4] == "p" else 0)
        count += (hours * 3600 + (minutes - _minutes_ahead(time)) * 60 + seconds) / _DAY
    return count


def _dates_of_unknown_order(values: Sequence[str]) -> tuple[str, str] | None:
    """Return two dates that change places if the column's days are read as months, if any do."""
    dates = [value for value in values if _DAY_AND_MONTH.search(value)]
    for orders in (("dmy", "mdy"), ("dm", "md")):
        readings = [{x: _date(x.casefold(), order, {}) for x in dates} for order in orders]
        if all(None not in reading.values() for reading in readings):
            first, second = (sorted(dates, key=lambda x: r[x] or 0) for r in readings)
            return next(((a, b) for a, b in zip(first, second, strict=True) if a != b), None)
    return None


def _amount(value: str, locale: str) -> float | None:
    """Read the number that opens a value such as "-5%", "$1,200", "2 stars" or "18-24"."""
    found = regex.match(r"(\W*?)(\d+(?:[.,]\d+| \d{3}\b)*|\.\d+)", value)
    if not found:
        return None
    try:
        number = float(parse_decimal(found[2].replace(" ", ""), locale, strict=True))
    except NumberFormatError:
        return None
    return -number if regex.search("[-−]", found[1]) else number


def _quantity(value: str, locale: str, units: Mapping[str, float]) -> float | None:
    """Read a value such as "500 MB", "1h 30m" or "2-3 weeks". A range counts as its start."""
    if not regex.match(r"\W*\d", value):
        return None
    start = regex.split(r"(?<=[\p{L}.]) ?(?:[-–]|\bto\b) ?(?=\W?\d)", value)[0]
    terms: list[float] = []
    for number, unit in regex.findall(r"(\W*\d[\W\d]*(?:to [\W\d]+)?)(\p{L}*)", start):
        sizes = (size for name, size in units.items() if regex.fullmatch(f"(?:{name})s?", unit))
        amount, size = _amount(number, locale), next(sizes, None)
        if amount is None or size is None:
            return None if amount or terms else amount  # zero needs no unit
        terms.append(amount * size)
    return sum(terms)


def _span(scale: Scale) -> float:
    known = [place for place in scale if place is not None]
    return max(known, default=0) - min(known, default=0)


def _scales(values: Sequence[str], languages: Iterable[str]) -> Iterator[Scale]:
    """Yield each way to place the values on a scale, the likeliest first."""
    for notation, units in product(_NOTATIONS, _UNITS):  # first, since "1h 5m" is no 1 May
        yield [_quantity(value, notation, units) for value in values]
    locales = [Locale.parse(language) for language in languages if localedata.exists(language)]
    calendars = [_numbered(locale.months) for locale in locales]
    for orders in _DATE_ORDERS:
        dates = (
            [_date(x, order, months) for x in values] for order in orders for months in calendars
        )
        # The 24 of "Jan-24" may be a year or a day. The likelier reading keeps the dates closer.
        yield from sorted(dates, key=_span)
    for days in (_numbered(locale.days) for locale in locales):
        yield [days.get(value.rstrip(".")) for value in values]
    for notation in _NOTATIONS:
        yield [_quantity(value, notation, _MULTIPLES) for value in values]
        yield [_amount(value, notation) for value in values]


def _alphabetical(value: str) -> tuple[bool, list[str]]:
    """Make a sort key under which "Room 2" comes before "Room 10", and "<18" before "18-24"."""
    parts = regex.findall(r"\d+|[\p{L}\p{M}]+", value.casefold())
    return not value.startswith("<"), [x.zfill(20) if x.isdecimal() else x for x in parts]


def _in_natural_order(values: Iterable[str], languages: Iterable[str]) -> list[str]:
    """Sort a column as dates, weekdays, quantities or numbers, or else by name.

    The whole column is read in one way. Words that do not fit, such as "unknown", go last.
    """
    by_name = sorted(sorted(values), key=_alphabetical)
    best: dict[str, float] = {}
    for scale in _scales([value.casefold() for value in by_name], languages):
        placed = {value: x for value, x in zip(by_name, scale, strict=True) if x is not None}
        others = [value for value in by_name if value not in placed and value != _BLANK]
        fits = len(placed) >= len(others) and not any(regex.match(r"\W*\d", x) for x in others)
        if fits and len(placed) > len(best):
            best = placed
    return sorted(by_name, key=lambda x: (x == _BLANK, x not in best, best.get(x, 0)))


def groups_of(found: ThemedTexts) -> list[Group]:
    """Group the records by their value in the column. Each counts once, under its main theme."""
    if found.by is None:
        return []
    counts = defaultdict[str, Counter[int | None]](Counter)
    values = _values((document._content for document in found.documents), found.by)
    for value, document in zip(values, found.documents, strict=True):
        main = main_segment(document)
        counts[value][main.theme if main else None] += 1
    languages = sorted({"en", *(document.language for document in found.documents)})
    return [Group(value, counts[value]) for value in _in_natural_order(counts, languages)]


def titles_of(found: ThemedTexts, groups: Sequence[Group]) -> dict[int | None, str]:
    """Return the title of each theme to show, by the theme's number."""
    titles: dict[int | None, str] = {theme.id: theme.title for theme in found.themes}
    return titles | ({None: "No theme"} if any(group.counts[None] for group in groups) else {})
