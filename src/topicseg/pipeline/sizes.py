"""What sizes count, and how a unit that is over the maximum is broken up."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from numbers import Real

import numpy as np

from topicseg.arrays import Array
from topicseg.errors import TopicsegError
from topicseg.pipeline.content import Content
from topicseg.pipeline.places import times_of
from topicseg.pipeline.units import PIECE, WORD, Units, count_words
from topicseg.text.blocks import line_starts
from topicseg.text.sentences import sentence_starts

SizeIn = str | Callable[[str], int]
MEASURES = ("words", "chars", "units", "seconds", "tokens")
_OF_TEXT: dict[str, Callable[[str], int]] = {
    "words": count_words,
    "chars": len,
    "units": lambda _: 1,
}


@dataclass(frozen=True)
class Ruler:
    content: Content
    size_in: SizeIn

    def __post_init__(self) -> None:
        if self.size_in == "seconds" and self.content.text and not self.content.times:
            raise TopicsegError("Sizes in seconds need a transcript with times.")

    def _of_text(self, text: str) -> float:
        size = (self.size_in if callable(self.size_in) else _OF_TEXT[self.size_in])(text)
        if not isinstance(size, Real) or not size >= 0:
            raise TopicsegError(f"size_in must return a number from 0 up, not {size!r:.40}.")
        return size

    @property
    def overhead(self) -> float:
        """What a segment pays once, such as a tokenizer's opening and closing tokens."""
        return self._of_text("") if callable(self.size_in) else 0

    def size(self, start: int, end: int) -> float:
        if self.size_in == "seconds":
            first, last = times_of(self.content, start, end)
            return last - first
        return self._of_text(self.content.text[start:end])

    def shares(self, units: Units) -> Array:
        """Each unit's share of a segment's size. In seconds, it includes the silence after it."""
        if self.size_in == "seconds":
            starts = [times_of(self.content, start, start + 1).start for start in units.starts]
            return np.diff([*starts, times_of(self.content, 0, units.edges[-1]).end]).clip(0)
        sizes = np.array([self.size(start, end) for start, end in pairwise(units.edges)])
        return (sizes - self.overhead).clip(0)


class Grain(IntEnum):
    """Where an oversized stretch is broken. Each is tried only on what the last left too large."""

    BLOCKS = 0
    SENTENCES_OR_ROWS = 1
    PHRASES = 2
    WORDS = 3
    HALVES = 4


@dataclass(frozen=True)
class Breaker:
    ruler: Ruler
    largest: float
    language: str

    def _places(self, start: int, end: int, grain: Grain) -> Sequence[int]:
        content = self.ruler.content
        first = bisect_right(content.block_starts, start)
        if grain == Grain.BLOCKS:
            return content.block_starts[first : bisect_left(content.block_starts, end)]
        piece = content.text[start:end]
        if grain == Grain.SENTENCES_OR_ROWS:
            in_rows = first and content.blocks[first - 1].kind != "prose" and not content.times
            found = line_starts(piece) if in_rows else sentence_starts(piece, self.language)
        elif grain == Grain.HALVES:
            found = [0, len(piece) // 2]
        else:
            step = max(1, min(PIECE, int(self.largest) // 8)) if grain == Grain.PHRASES else 1
            found = [match.start() for match in WORD.finditer(piece)][::step]
        return [start + place for place in found[1:] if 0 < place < len(piece)]

    def starts(self, start: int, end: int, grain: Grain = Grain.BLOCKS) -> Iterator[int]:
        if self.ruler.size(start, end) <= self.largest:
            yield start
        elif end - start == 1:
            if self.ruler.size_in != "seconds":
                raise TopicsegError("One character alone is over the maximum size. Raise it.")
            yield start
        else:
            for a, b in pairwise([start, *self._places(start, end, grain), end]):
                yield from self.starts(a, b, Grain(min(grain + 1, Grain.HALVES)))

    def at_most(self, units: Units) -> Units:
        starts = [start for a, b in pairwise(units.edges) for start in self.starts(a, b)]
        return Units(units.content, starts, units.paragraphs)


def overlap_start(ruler: Ruler, units: Units, floor: int, first: int, overlap: float) -> int:
    """How far back a segment reaches: by whole units or, if not even one fits, by words."""
    end = units.edges[first]
    if ruler.size_in == "units":
        return max(floor, units.edges[max(0, first - int(overlap))])

    def earliest(places: Sequence[int]) -> int:
        def fits(place: int) -> bool:
            return ruler.size(place, end) - ruler.overhead <= overlap

        return [*places, end][bisect_left(places, True, key=fits)]

    places = units.edges[bisect_right(units.edges, floor) : first]
    by_words = (m.start() for m in WORD.finditer(ruler.content.text, units.edges[first - 1], end))
    start = earliest(places)
    return start if start < end else earliest([place for place in by_words if place > floor])
