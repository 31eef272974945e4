"""Finds what is no part of a PDF's running text, such as its page numbers and footnotes."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, chain, groupby, pairwise
from math import inf
from typing import NamedTuple

import regex

from topicseg.document.boilerplate import Boilerplate
from topicseg.formats.pdf.lines import RAISED, Pages, Span, Typography, letters_of, line_of, runs_on

Parts = Iterator[list[Span]]  # each is some lines or words of one page
_HEAD_LINES, _NOTICE_LINES, _LEAST_PAGES, _LEAST_ENTRIES = 2, 8, 3, 3
_NUMBER = regex.compile(r"(?<!\d)\d{1,5}(?!\d)|^[ivx]+\b|\b[ivx]+$")
_ONES = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_ROMAN = {"x" * (value // 10) + _ONES[value % 10]: value for value in range(40)}
_PAGE_REFERENCE = regex.compile(r"[\s.…·_](\d{1,4}|[ivx]{1,6})$")
_PAGE_LABEL = regex.compile(r"(?i)\b(page|seite|p[aá]gina) \d+|^\d+$")
_PAGE_NUMBER = regex.compile(r"(?i)(?:page |- ?)?(\d+)(?: of \d+| / \d+| ?-)?")
_LINE_NUMBER = regex.compile(r"\d{1,5}\s*")
_SENTENCE_TAIL = regex.compile(r"\d* ?(\p{Ll}.*\w[.?!]( \p{Lu}| ?\d*$)|\p{Lo}.*(\. |。)\p{Lo})")
_NOTE_MARK = regex.compile(r"(?<raised>[⁰¹²³⁴-⁹])|[*∗†‡§¶]|\d{1,3}\b")
_PLAIN_NOTE = regex.compile(r"(?s)[1-9]\d* ?[\p{Lu}\p{Lo}].*(\n\p{Ll}|\S\p{Sentence_Terminal}\W?$)")
_CONTENTS = regex.compile(
    r"(?i)(table of )?contents|inhalt(sverzeichnis)?|sommaire|table des matières|"
    r"[ií]ndice|目\s*[录次錄]"
)


def _covers(line: Span, other: Span) -> bool:
    is_level = -0.6 * other.size < other.baseline - line.baseline < 0.6 * line.size
    return is_level and line.shares_column(other) and len(other.text) > len(line.text)


def watermarks(pages: Pages, usual: Typography) -> Parts:
    """Find text on most pages that is turned or covers other text, or is large and on them all."""
    copies = Counter((line.text, line.size) for line in chain(*pages))
    spread = Counter(key for page in pages for key in {(line.text, line.size) for line in page})
    stamps = set()
    for line in chain(*pages):
        key = line.text, line.size
        stands_out = copies[key] > 1 or line.size > 2 * usual.size
        if stands_out and spread[key] > len(pages) / 2 and len(letters_of(line.text)) > 3:
            is_banner = usual.is_large(line) and spread[key] == len(pages) > 1
            if is_banner or line.is_turned or any(_covers(line, x) for x in pages[line.page]):
                stamps.add(key)
    return ([line] for line in chain(*pages) if (line.text, line.size) in stamps)


def _counts(page: list[Span]) -> Parts:
    """Yield the columns of numbers that count by ones or by fives, clear of the text."""
    words = [word for line in page for word in line.words]
    columns: dict[Span, list[Span]] = {}  # by their first number
    for word in (word for word in words if _LINE_NUMBER.fullmatch(word.text)):
        columns.setdefault(next(filter(word.shares_column, columns), word), []).append(word)
    for column in columns.values():
        steps = [int(b.text) - int(a.text) for a, b in pairwise(column)]
        is_count = max(steps.count(1), steps.count(5)) >= 0.8 * len(steps)
        if is_count and sum(map(column[-1].shares_column, words)) <= 1.2 * len(column):
            yield column


def line_numbers(pages: Pages) -> Parts:
    """Find columns of numbers beside running prose.

    Lines of prose often open in mid-sentence, and the items of a list or a table do not.
    """
    counts, margins = [count for page in pages for count in _counts(page)], []
    for count in (count for count in counts if len(count) > 2):
        page = pages[count[0].page]
        numbered = [x for x in page if x.words[1:] and not set(count).isdisjoint(x.words)]
        if sum(bool(_SENTENCE_TAIL.match(x.text)) for x in numbered or page) > 1 + len(count) / 20:
            margins.append(count[-1])
    for count in counts:  # also on pages that show no such sentence
        if any(x.size == count[-1].size and x.shares_column(count[-1]) for x in margins):
            yield count


class _Mark(NamedTuple):
    """The height, words and page offset by which a running head is matched on other pages."""

    height: int
    words: str
    first_page: int | None = None


def _marks(line: Span) -> Iterator[_Mark]:
    text, height = line.text, round(line.baseline)
    yield _Mark(height, text)
    for m in _NUMBER.finditer(text):
        value = int(m[0]) if m[0].isdecimal() else _ROMAN.get(m[0], 0)
        yield _Mark(height, text[: m.start()] + text[m.end() :], line.page - value)


def _edges(page: list[Span], usual: Typography) -> list[Span]:
    """Return the top and bottom lines that stand apart from the rest or name their page."""
    sizes = {round(line.baseline): line.size for line in page}
    heights = sorted(sizes)
    notes = {round(line.baseline) for line in page if line.text[0] in "¹²³⁴⁵⁶⁷⁸⁹"}
    named = {round(line.baseline) for line in page if _PAGE_LABEL.search(line.text)}
    found = named & {*heights[:1], *heights[-1:]}
    for side in (heights, heights[::-1]):
        for count, (outer, inner) in enumerate(pairwise([*side, inf][: _NOTICE_LINES + 1]), 1):
            distance = abs(outer - inner)  # a margin can be as narrow as double spacing
            is_apart = usual.is_gap(distance) or distance > 2.2 * sizes[int(outer)]
            is_short = sum(sizes[x] >= usual.size for x in side[:count]) <= _HEAD_LINES
            if is_apart and is_short and notes.isdisjoint(side[:count]):
                found.update(side[:count])
    outermost = (line for line in page if round(line.baseline) in found)
    return [line for line in outermost if line.text.isdecimal() or not usual.is_large(line)]


def running_heads(pages: Pages, usual: Typography) -> Parts:
    """Find the top and bottom lines that hold the page's number, or recur at one height."""
    edges = {line: set(_marks(line)) for page in pages for line in _edges(page, usual)}
    seen = Counter(mark for mark, _ in {(m, line.page) for line in edges for m in edges[line]})
    places = {(m.height, line.page) for line in edges for m in edges[line] if seen[m] > 1}
    heights = Counter(height for height, _ in places)
    least = max(min(_LEAST_PAGES, len(pages)), len(pages) / 3)
    recurring = {mark for mark, n in seen.items() if n > 1 and heights[mark.height] >= least}
    counts = {(m.height, m.first_page) for m in recurring if m.first_page is not None}
    for line, marks in edges.items():
        is_number = (m := _PAGE_NUMBER.fullmatch(line.text)) and m[1] == str(line.page + 1)
        if is_number or marks & recurring or counts & {(x.height, x.first_page) for x in marks}:
            yield [line]


def _feet(page: list[Span], usual: Typography) -> Parts:
    """Yield the small type that stands under each column of text."""
    body = {line for line in page if line.size > 0.95 * usual.size}
    rises = (b.baseline > a.baseline + a.size for a, b in pairwise(page[:1] + page))
    column = dict(zip(page, accumulate(rises), strict=True))
    for _, run in groupby(page, key=lambda line: (column[line], line in body)):
        first, *others = run
        if first not in body:
            is_above = [x.baseline > first.baseline for x in body if x.shares_column(first)]
            if any(is_above) and is_above.count(False) < 2:  # a footer may be left below it
                yield [first, *others]


def _opens_note(line: Span, page: list[Span]) -> bool:
    """Return whether the line opens with a mark that is raised, or that the text above cites."""
    mark = _NOTE_MARK.match(line.text)
    cited = " ".join(other.text[1:] for other in page if other.size > line.size)
    return bool(mark and (mark["raised"] or mark[0].translate(RAISED) in cited))


def footnotes(pages: Pages, usual: Typography) -> Parts:
    """Find small type under the text that opens with a note's mark, or goes on with a note."""
    notes: list[Span] = []
    for foot in (foot for page in pages for foot in _feet(page, usual)):
        start = next((i for i, x in enumerate(foot) if _opens_note(x, pages[x.page])), len(foot))
        goes_on = notes and notes[-1].size == foot[0].size and runs_on(notes[-1], foot[0])
        is_plain = _PLAIN_NOTE.match("\n".join(line.text for line in foot))
        yield (notes := foot if goes_on or is_plain else foot[start:])


def contents(pages: Pages) -> Parts:
    """Find a table of contents, whose lines end in page numbers and recur as headings."""
    texts = (line.text for line in chain(*pages) if not _PAGE_REFERENCE.search(line.text))
    titles = {title for title in map(letters_of, texts) if len(title) > 1}
    for page in pages:
        entries = {i: m for i, line in enumerate(page) if (m := _PAGE_REFERENCE.search(line.text))}
        numbers = [int(m[1]) for m in entries.values() if m[1].isdecimal()]
        falls = sum(b < a for a, b in pairwise(numbers))
        if len(numbers) < _LEAST_ENTRIES or falls > len(numbers) / 10:
            continue
        first, stop = min(entries), max(entries) + 1
        is_titled = first > 0 and bool(_CONTENTS.fullmatch(page[first - 1].text))
        known = sum(letters_of(m.string[: m.start()]) in titles for m in entries.values())
        is_known = known >= max(_LEAST_ENTRIES, 0.5 * (stop - first))
        if is_known or (is_titled and len(entries) >= 0.8 * (stop - first)):
            yield page[first - 1 : stop] if is_titled else page[first:stop]


def set_aside(pages: Pages, boilerplate: Boilerplate, reason: str, parts: Parts) -> None:
    gone: set[Span] = set()
    for spans in parts:
        if boilerplate.try_remove(reason, "\n".join(span.text.strip() for span in spans)):
            gone.update(word for span in spans for word in span.words or [span])
    for number in {word.page for word in gone}:
        kept = ([word for word in line.words if word not in gone] for line in pages[number])
        pages[number] = [line_of(words) for words in kept if words]
