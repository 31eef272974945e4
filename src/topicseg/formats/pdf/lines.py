"""A PDF's words and lines, and what their places and sizes say about them."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import inf
from statistics import median_low, mode
from typing import NamedTuple

import regex

from topicseg.text.sentences import SENTENCE_END

# --- A page's words and lines, and what their places say about them.

BROKEN = "\x02"  # PDFium's mark for a hyphen at a line's end, whether or not the word keeps it
_PARAGRAPH_GAP = 1.35  # times the usual distance between lines
_LARGER = 1.12  # times the usual size of type
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_RUNS_ON = regex.compile(r"(( \S+){4}|\p{Lo}{9}).*[^\p{Sentence_Terminal}:]\n[\p{Ll}\p{Lo}]")


class Span(NamedTuple):
    """A word or a line. Its measures are in points, from the page's lower left corner."""

    text: str
    page: int  # from 0
    left: float
    right: float
    baseline: float
    size: float  # of its type
    is_turned: bool
    words: tuple["Span", ...] = ()  # of a line, each with the space after it

    def shares_column(self, other: "Span") -> bool:
        return self.left < other.right and other.left < self.right


Pages = list[list[Span]]


def line_of(words: Sequence[Span]) -> Span:
    """Join words. Raised digits stay raised, or a note's mark would become part of its word."""
    usual = sorted(words, key=lambda word: (word.size, -word.baseline))[len(words) // 2]
    raised = inf if usual.is_turned else usual.baseline + usual.size / 5
    text = "".join(w.text.translate(RAISED) if w.baseline > raised else w.text for w in words)
    text = regex.sub(r"\s*[\r\n]\s*", " ", text).strip()
    left, right = min(word.left for word in words), max(word.right for word in words)
    return usual._replace(text=text, left=left, right=right, words=tuple(words))


def runs_on(line: Span, below: Span) -> bool:
    """Tell whether a sentence plainly goes on from one line to the next."""
    return bool(_RUNS_ON.search(f"{line.text}\n{below.text}"))


def letters_of(text: str) -> str:
    """Return what a heading, its bookmark and its entry in the contents have in common."""
    return regex.sub(r"\P{L}+", "", text).casefold()


class Typography(NamedTuple):
    """The usual line spacing and type size of a document."""

    step: float  # between baselines
    size: float

    @classmethod
    def of(cls, pages: Pages) -> "Typography":
        steps = [a.baseline - b.baseline for page in pages for a, b in pairwise(page)]
        upper = (x for page in pages for x in page[: len(page) // 2 + 5])  # notes can be most lines
        size = mode([line.size for line in upper for _ in line.text] or [0])
        return cls(median_low([step for step in steps if step > 1] or [1]), size)

    def is_gap(self, distance: float) -> bool:
        return distance > _PARAGRAPH_GAP * self.step

    def is_large(self, line: Span) -> bool:
        return line.size > _LARGER * self.size

    def paragraph_ends(self, lines: Sequence[Span]) -> Iterator[int]:
        """Yield the lines with a gap below, unless the gap is a passage's wider line spacing."""
        steps = [a.baseline - b.baseline for a, b in pairwise(lines)]
        runs = groupby(range(len(steps)), key=lambda i: self.is_gap(steps[i]))
        for gaps in (list(run) for is_gap, run in runs if is_gap):
            spacing = max((steps[i] for i in gaps if runs_on(*lines[i : i + 2])), default=0)
            longest = max(len(lines[i].text) for i in gaps)
            for i in gaps:
                full = longest * (0.8 if SENTENCE_END.search(lines[i].text) else 0.5)
                if len(lines[i].text) < full or steps[i] > 1.1 * spacing:
                    yield i


# --- Finds a PDF's headings, from its bookmarks or else from the size of its type.

_MOST_LINES, _MOST_WORDS, _DEEPEST = 3, 25, 6
_LONGEST_LABEL = 12  # letters before a title that its bookmark may lack, such as "Chapter"


class Heading(NamedTuple):
    page: int
    level: int
    title: str
    lines: range = range(0)  # empty where a bookmark's title is not on the page
    top: float = 0  # the height that a bookmark points at


def _joined(lines: Sequence[Span]) -> str:
    return " ".join(line.text for line in lines).replace(f"{BROKEN} ", "").strip(BROKEN)


def _placed(mark: Heading, page: list[Span], taken: set[int]) -> range:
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


def _large(pages: Pages, usual: Typography) -> Iterator[Heading]:
    found = []
    for number, page in enumerate(pages):
        for size, group in groupby(range(len(page)), key=lambda i: page[i].size):
            first, *others = group
            lines = range(first, first + 1 + len(others))
            title = _joined(page[first : lines.stop])
            is_short = len(lines) <= _MOST_LINES and len(title.split()) <= _MOST_WORDS
            if usual.is_large(page[first]) and is_short and len(letters_of(title)) > 1:
                found.append((size, Heading(number, 0, title, lines)))
    sizes = sorted({size for size, _ in found}, reverse=True)
    for size, heading in found:
        yield heading._replace(level=min(sizes.index(size) + 1, _DEEPEST))


def headings_of(pages: Pages, bookmarks: Sequence[Heading], usual: Typography) -> list[Heading]:
    """Take the headings from the bookmarks or, if none shows in the text, from large type."""
    marked: list[Heading] = []
    for mark in (mark for mark in bookmarks if mark.page < len(pages) and pages[mark.page]):
        taken = {line for other in marked if other.page == mark.page for line in other.lines}
        marked.append(mark._replace(lines=_placed(mark, pages[mark.page], taken)))
    return marked if any(h.lines for h in marked) else list(_large(pages, usual)) or marked
