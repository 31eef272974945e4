"""A page's words and lines, and what their places say about them."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import inf
from statistics import median_low, mode
from typing import NamedTuple

import regex

from topicseg.text.sentences import SENTENCE_END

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
