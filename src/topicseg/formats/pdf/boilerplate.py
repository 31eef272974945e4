"""Sets aside a PDF's running heads, page numbers and table of contents."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import inf
from statistics import median_low
from typing import NamedTuple

from topicseg.document.boilerplate import Boilerplate
from topicseg.formats.pdf.lines import Line

Pages = list[list[Line]]
_PARAGRAPH_GAP = 1.35  # times the usual distance between lines
_LARGER = 1.12  # times the usual size of type
_HEAD_LINES, _LEAST_PAGES, _LEAST_ENTRIES = 2, 3, 3
_NUMBER = re.compile(r"(?<!\d)\d{1,5}(?!\d)|^[ivx]+\b|\b[ivx]+$")
_ROMAN = {
    "x" * tens + ones: 10 * tens + value
    for tens in range(4)
    for value, ones in enumerate(["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"])
}
_PAGE_REFERENCE = re.compile(r"[\s.…·_](\d{1,4}|[ivx]{1,6})$")
_PAGE_LABEL = re.compile(r"(?i)\b(page|seite|p[aá]gina) \d+")
_CONTENTS = re.compile(
    r"(?i)(table of )?contents|inhalt(sverzeichnis)?|sommaire|table des matières|"
    r"[ií]ndice|目\s*[录次錄]"
)


class Typography(NamedTuple):
    """The usual line spacing and type size of a document."""

    step: float  # between baselines
    size: float

    @classmethod
    def of(cls, pages: Pages) -> "Typography":
        steps = [a.baseline - b.baseline for page in pages for a, b in pairwise(page)]
        sizes: Counter[float] = Counter()
        for line in (line for page in pages for line in page):
            sizes[line.size] += len(line.text)
        return cls(
            median_low([step for step in steps if step > 1] or [1]), sizes.most_common()[0][0]
        )

    def is_gap(self, distance: float) -> bool:
        return distance > _PARAGRAPH_GAP * self.step

    def is_large(self, line: Line) -> bool:
        return line.size > _LARGER * self.size


def letters_of(text: str) -> str:
    """Return what a heading, its bookmark and its entry in the contents have in common."""
    return re.sub(r"[\W\d_]+", "", text).casefold()


def _value(number: str) -> int:
    return int(number) if number.isdecimal() else _ROMAN.get(number, 0)


class _Mark(NamedTuple):
    """The height, words and page offset by which a running head is matched on other pages."""

    height: int
    words: str
    first_page: int | None = None


@dataclass
class _Margins:
    pages: Pages
    usual: Typography

    def _edges(self, page: list[Line]) -> list[Line]:
        """Return the top and bottom lines that stand apart from the rest or name their page."""
        heights = sorted({round(line.baseline) for line in page})
        named = {round(line.baseline) for line in page if _PAGE_LABEL.search(line.text)}
        found = named & {*heights[:1], *heights[-1:]}
        for side in (heights, heights[::-1]):
            for count, (outer, inner) in enumerate(pairwise([*side, inf][: _HEAD_LINES + 1]), 1):
                if self.usual.is_gap(abs(outer - inner)):
                    found.update(side[:count])
        return [x for x in page if round(x.baseline) in found and not self.usual.is_large(x)]

    @staticmethod
    def _marks(line: Line, number: int) -> set[_Mark]:
        text, height = line.text, round(line.baseline)
        return {_Mark(height, text)} | {
            _Mark(height, text[: m.start()] + text[m.end() :], number - _value(m[0]))
            for m in _NUMBER.finditer(text)
        }

    @cached_property
    def _found(self) -> list[dict[Line, set[_Mark]]]:
        return [
            {line: self._marks(line, number) for line in self._edges(page)}
            for number, page in enumerate(self.pages, 1)
        ]

    @cached_property
    def _recurring(self) -> set[_Mark]:
        """Return the marks that recur, at heights where many pages have such marks."""
        by_page = [set[_Mark]().union(*page.values()) for page in self._found]
        seen = Counter(mark for marks in by_page for mark in marks)
        heights = Counter(h for marks in by_page for h in {m.height for m in marks if seen[m] > 1})
        least = max(_LEAST_PAGES, len(self.pages) / 3)
        return {mark for mark, n in seen.items() if n > 1 and heights[mark.height] >= least}

    def heads(self) -> list[set[Line]]:
        """Return each page's running heads, which recur or else hold the page's number."""
        counts = {(m.height, m.first_page) for m in self._recurring if m.first_page is not None}
        return [
            {
                line
                for line, marks in page.items()
                if marks & self._recurring
                or any((mark.height, mark.first_page) in counts for mark in marks)
                or line.text == str(number)
            }
            for number, page in enumerate(self._found, 1)
        ]


def without_running_heads(pages: Pages, usual: Typography, boilerplate: Boilerplate) -> Pages:
    return [
        [
            line
            for line in page
            if not (line in heads and boilerplate.try_remove("running head", line.text))
        ]
        for page, heads in zip(pages, _Margins(pages, usual).heads(), strict=True)
    ]


def _contents_span(page: list[Line], titles: set[str]) -> range:
    """Find a table of contents, whose lines end in page numbers and recur as headings."""
    entries = {i: m for i, line in enumerate(page) if (m := _PAGE_REFERENCE.search(line.text))}
    numbers = [int(m[1]) for m in entries.values() if m[1].isdecimal()]
    if (
        len(numbers) < _LEAST_ENTRIES
        or sum(b < a for a, b in pairwise(numbers)) > len(numbers) / 10
    ):
        return range(0)
    first, stop = min(entries), max(entries) + 1
    is_titled = first > 0 and bool(_CONTENTS.fullmatch(page[first - 1].text))
    known = [i for i, m in entries.items() if letters_of(m.string[: m.start()]) in titles]
    if is_titled and len(entries) >= 0.8 * (stop - first):
        return range(first - 1, stop)
    if len(known) >= _LEAST_ENTRIES and len(known) >= 0.5 * (stop - first):
        return range(first - is_titled, stop)
    return range(0)


def without_contents(pages: Pages, boilerplate: Boilerplate) -> Pages:
    lines = (line.text for page in pages for line in page)
    titles = {letters_of(text) for text in lines if not _PAGE_REFERENCE.search(text)} - {""}
    kept = []
    for page in pages:
        span = _contents_span(page, titles)
        is_taken = boilerplate.try_remove("contents", "\n".join(page[i].text for i in span))
        kept.append(page[: span.start] + page[span.stop :] if is_taken else page)
    return kept
