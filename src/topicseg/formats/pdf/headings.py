"""Finds a PDF's headings, from its bookmarks or else from the size of its type."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from topicseg.formats.pdf.boilerplate import Pages, Typography, letters_of
from topicseg.formats.pdf.lines import BROKEN, Bookmark, Line

_MOST_LINES, _MOST_WORDS, _DEEPEST = 3, 25, 6
_LONGEST_LABEL = 12  # letters before a title that its bookmark may lack, such as "Chapter"


class Heading(NamedTuple):
    page: int
    lines: range  # empty where a bookmark's title is not on the page
    level: int
    title: str


def _joined(lines: Sequence[Line]) -> str:
    return " ".join(line.text for line in lines).replace(f"{BROKEN} ", "").strip(BROKEN)


def _placed(mark: Bookmark, page: list[Line], taken: set[int]) -> range:
    """Find the lines that show a bookmark's title, looking first at or below its target."""
    title = letters_of(mark.title)
    below = next((i for i, line in enumerate(page) if line.baseline <= mark.top + 1), len(page))

    def extra_letters(lines: range) -> int:
        shown = letters_of(_joined(page[lines.start : lines.stop]))
        shorter, longer = sorted((shown, title), key=len)
        is_alike = shorter and longer.endswith(shorter) and taken.isdisjoint(lines)
        return len(longer) - len(shorter) if is_alike else _LONGEST_LABEL

    starts = [*range(below, len(page)), *reversed(range(below))]
    spans = (range(i, min(i + n, len(page))) for n in range(1, _MOST_LINES + 1) for i in starts)
    best = min(spans, key=extra_letters, default=None)
    return best if best and extra_letters(best) < _LONGEST_LABEL else range(below, below)


def _bookmarked(pages: Pages, bookmarks: Sequence[Bookmark]) -> Iterator[Heading]:
    taken: list[set[int]] = [set() for _ in pages]
    for mark in (mark for mark in bookmarks if mark.page < len(pages) and pages[mark.page]):
        lines = _placed(mark, pages[mark.page], taken[mark.page])
        taken[mark.page].update(lines)
        yield Heading(mark.page, lines, mark.level, mark.title)


def _large(pages: Pages, usual: Typography) -> Iterator[Heading]:
    found = []
    for number, page in enumerate(pages):
        for size, group in groupby(range(len(page)), key=lambda i: page[i].size):
            first, *others = group
            lines = range(first, first + 1 + len(others))
            title = _joined(page[first : lines.stop])
            is_short = len(lines) <= _MOST_LINES and len(title.split()) <= _MOST_WORDS
            if usual.is_large(page[first]) and is_short and len(letters_of(title)) > 1:
                found.append((size, Heading(number, lines, 0, title)))
    sizes = sorted({size for size, _ in found}, reverse=True)
    for size, heading in found:
        yield heading._replace(level=min(sizes.index(size) + 1, _DEEPEST))


def headings_of(pages: Pages, bookmarks: Sequence[Bookmark], usual: Typography) -> list[Heading]:
    """Take the headings from the bookmarks or, if none shows in the text, from large type."""
    marked = list(_bookmarked(pages, bookmarks))
    return marked if any(h.lines for h in marked) else list(_large(pages, usual)) or marked
