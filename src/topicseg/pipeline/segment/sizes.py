"""Measures chunks, adds what they need to stand alone, and breaks up units that are too large."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property
from itertools import islice, pairwise, zip_longest
from numbers import Real
from typing import NamedTuple

import numpy as np

from topicseg.core.errors import TopicsegError
from topicseg.document.content import Content
from topicseg.document.locator import Locator, times_of
from topicseg.io.escaping import fence_for
from topicseg.numeric.arrays import Array
from topicseg.pipeline.units import MAX_UNITS, Units, refuse_too_many
from topicseg.text.blocks import line_starts
from topicseg.text.masks import PICTURE_DATA
from topicseg.text.sentences import PIECE, sentence_starts
from topicseg.text.words import GRAPHEME, count_words, word_starts

# --- Measures spans in words, characters, units, seconds or tokens.

_ROWS = re.compile(r"\n\s*\S| \| |\$\$")  # unlike a unit that the user gave, which is solid too
SizeIn = str | Callable[[str], int]
_OF_TEXT: dict[str, Callable[[str], int]] = {
    "words": count_words,
    "chars": len,
    "units": lambda _: 1,
}


@dataclass(frozen=True)
class SizeMeasure:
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

    @cached_property
    def overhead(self) -> float:
        """Return the size of an empty text, such as a tokenizer's opening and closing tokens."""
        return self._of_text("") if callable(self.size_in) else 0

    def extra(self, text: str) -> float:
        """Return the size that this text adds to a chunk. In seconds or in units, that is 0."""
        is_free = not text or self.size_in in ("seconds", "units")
        return 0 if is_free else self._of_text(text) - self.overhead

    def size(self, start: int, end: int) -> float:
        if self.size_in == "seconds":
            first, last = times_of(self.content, start, end)
            return last - first
        return self._of_text(self.text(start, end))

    def text(self, start: int, end: int) -> str:
        """Return a span without the data of its pictures, which no model should be sent."""
        text = self.content.given_text(start, end)
        return PICTURE_DATA.sub("", text) if ";base64," in text else text

    def shares(self, units: Units) -> Array:
        """Return each unit's size. In seconds, that includes the silence after it."""
        if self.size_in == "seconds":
            starts = [times_of(self.content, start, start + 1).start for start in units.starts]
            return np.diff([*starts, times_of(self.content, 0, units.edges[-1]).end]).clip(0)
        sizes = np.array([self.size(start, end) for start, end in pairwise(units.edges)])
        return (sizes - self.overhead).clip(0)


def _ends_in_rows(content: Content, end: int) -> bool:
    """Return whether the text before an offset is a table, a listing or a formula."""
    number = bisect_left(content.block_starts, end) - 1
    if content.times or number < 0 or (block := content.blocks[number]).kind != "solid":
        return False
    return block.is_bare_code or bool(_ROWS.search(content.text, block.start, block.end))


def overlap_start(
    measure: SizeMeasure, units: Units, floor: int, first: int, overlap: float
) -> int:
    """Return where the overlap before unit `first` starts, which is after the offset `floor`.

    It takes whole units or, if none fits, words. A part of a row, of a line of code or of a formula
    would mislead, so it takes no words of those.
    """
    end = units.edges[first]
    if measure.size_in == "units":
        return max(floor, units.edges[max(0, first - int(overlap))])

    def earliest(places: Sequence[int]) -> int:
        def fits(place: int) -> bool:
            return measure.size(place, end) - measure.overhead <= overlap

        number = bisect_left(places, True, key=fits)
        return places[number] if number < len(places) else end

    places = units.edges[bisect_right(units.edges, floor) : first]
    by_words = word_starts(measure.content.text, units.edges[first - 1], end)
    start = earliest(places)
    if start < end or _ends_in_rows(measure.content, end):
        return start
    return earliest([place for place in by_words if place > floor])


# --- Adds what a chunk needs to stand alone: its headings, its table's header and its fences.


class _Listing(NamedTuple):
    """Code that has no fences in the text, as in HTML, and the fence that it is given."""

    start: int
    end: int
    fence: str


@dataclass(frozen=True)
class ChunkContext:
    measure: SizeMeasure
    largest: float

    @cached_property
    def _locator(self) -> Locator:
        return Locator(self.measure.content)

    @cached_property
    def _listings(self) -> list[_Listing]:
        content = self.measure.content
        code = ((b.start, content.text[b.start : b.end]) for b in content.blocks if b.is_bare_code)
        return [_Listing(at, at + len(text.rstrip()), fence_for(text)) for at, text in code]

    def _listings_within(self, start: int, end: int) -> list[_Listing]:
        first = bisect_right(self._listings, start, key=lambda listing: listing.end)
        return self._listings[first : bisect_left(self._listings, end, key=lambda x: x.start)]

    def _fenced(self, start: int, end: int) -> str:
        """Return a span's text, with a fence wherever a listing starts or ends in it."""
        pieces, done = [], start
        for listing in self._listings_within(start, end):
            if listing.start >= start:
                pieces += [self.measure.text(done, listing.start), f"{listing.fence}\n"]
                done = listing.start
            if listing.end <= end:
                pieces += [self.measure.text(done, listing.end), f"\n{listing.fence}"]
                done = listing.end
        return "".join(pieces) + self.measure.text(done, end)

    def _ends(self, place: int) -> tuple[str, str]:
        """Return the texts that reopen and close the table or code that `place` cuts."""
        content = self.measure.content
        number = bisect_left(content.block_starts, place) - 1
        block = content.blocks[number] if number >= 0 else None
        if listings := self._listings_within(place, place):
            opening, closing = f"{listings[0].fence}\n", listings[0].fence
        elif block and block.body and content.text[place : block.end].strip():
            opening, closing = content.text[block.start : min(place, block.body[0])], block.fence
        else:
            return "", ""
        if closing and content.text[place - 1] not in "\r\n":
            closing = "\n" + closing
        is_small = self.measure.extra(opening + closing) <= self.largest / 2
        return (opening, closing) if is_small else ("", "")

    def _openings(self, start: int, own_start: int) -> list[str]:
        """List the possible prefixes of a chunk, from the full heading path down to no heading."""
        titles, reopening = self._locator.headings_above(own_start), self._ends(start)[0]
        paths = (" > ".join(titles[first:]) + "\n\n" for first in range(len(titles)))
        return [*(path + reopening for path in paths), reopening]

    def before(self, start: int, overlap: int = 0) -> float:
        """Return the size of a chunk's prefix, which is at most half the maximum."""
        sizes = map(self.measure.extra, self._openings(start, start + overlap))
        return next(size for size in sizes if size <= self.largest / 2)

    def within(self, start: int, end: int) -> float:
        """Return the size of the fences that the listings in a span are given."""
        listings = self._listings_within(start, end)
        ends = (x.fence for x in listings for is_in in (x.start >= start, x.end <= end) if is_in)
        return self.measure.extra("".join(f"{fence}\n" for fence in ends))

    def after(self, end: int) -> float:
        return self.measure.extra(self._ends(end)[1])

    def markup(self, start: int, end: int) -> float:
        """Return the size of the fences or table header that a chunk needs."""
        return self.measure.extra(self._ends(start)[0]) + self.within(start, end) + self.after(end)

    def frame(self, start: int, end: int, overlap: int = 0) -> float:
        """Return the size of all that a chunk is given, if it needs fences or a table's header."""
        if not self.markup(start, end):
            return 0
        return self.before(start, overlap) + self.within(start, end) + self.after(end)

    def embed_text(self, start: int, end: int, overlap: int, limit: float) -> str:
        """Frame a chunk. Its headings are those of its own text, which follows the overlap."""
        text, closed = self.measure.text(start, end), self._fenced(start, end) + self._ends(end)[1]
        framed = (opening + closed for opening in self._openings(start, start + overlap))
        overhead = self.measure.overhead
        return next(
            (x for x in framed if x == text or self.measure.extra(x) + overhead <= limit), text
        )


# --- Breaks up the units that are over the maximum size.


class BreakLevel(IntEnum):
    """The places at which a span is broken. Each is tried only on what is still too large."""

    BLOCKS = auto()
    SENTENCES_OR_ROWS = auto()
    PHRASES = auto()
    WORDS = auto()
    # Only these may part a heading, a header or a fence from its text.
    ANY_LINES = auto()
    ANY_WORDS = auto()
    HALVES = auto()

    @property
    def finer(self) -> "BreakLevel":
        return BreakLevel(min(self + 1, BreakLevel.HALVES))


@dataclass(frozen=True)
class UnitSplitter:
    context: ChunkContext
    language: str
    overlap: int = 0  # which gives way, so that a table, a listing or a formula stays whole

    @cached_property
    def _glued(self) -> list[range]:
        """Return the ranges in which a cut would leave a heading, header or fence alone."""
        blocks = [b for b in self.context.measure.content.blocks if b.kind != "silent"]
        found = []
        for block, following in zip_longest(blocks, blocks[1:]):
            if block.kind == "heading" and following:
                found.append(range(block.start + 1, following.start + 1))
            elif block.body:
                found += [
                    range(block.start + 1, block.body[0] + 1),
                    range(block.body[1], block.end),
                ]
        return found

    def _is_glued(self, place: int) -> bool:
        number = bisect_right(self._glued, place, key=lambda glued: glued.start)
        return number > 0 and place in self._glued[number - 1]

    def _in_rows(self, end: int) -> bool:
        content = self.context.measure.content
        last = bisect_left(content.block_starts, end)
        return last > 0 and content.blocks[last - 1].kind != "prose" and not content.times

    def _places(self, start: int, end: int, level: BreakLevel) -> Sequence[int]:
        content = self.context.measure.content
        piece, last = content.text[start:end], bisect_left(content.block_starts, end)
        if level == BreakLevel.BLOCKS:
            inner = content.block_starts[bisect_right(content.block_starts, start) : last]
            return [place - start for place in dict.fromkeys(inner)]
        if level == BreakLevel.ANY_LINES or (
            level == BreakLevel.SENTENCES_OR_ROWS and self._in_rows(end)
        ):
            return line_starts(piece)[1:]
        if level == BreakLevel.SENTENCES_OR_ROWS:
            return sentence_starts(piece, self.language)[1:]
        if level == BreakLevel.HALVES:
            characters = [match.start() for match in GRAPHEME.finditer(piece)]
            return [characters[len(characters) // 2]]
        step = (
            max(1, min(PIECE, int(self.context.largest) // 8)) if level == BreakLevel.PHRASES else 1
        )
        return word_starts(piece, 0, len(piece))[step::step]

    def _fits(self, start: int, end: int, level: BreakLevel) -> bool:
        """Return whether a span fits. Several rows also need room for their header or fences."""
        context = self.context
        room = context.largest - context.measure.size(start, end)
        if level <= BreakLevel.SENTENCES_OR_ROWS and _ends_in_rows(context.measure.content, end):
            room += self.overlap
        may_lack_context = level == BreakLevel.PHRASES or level > BreakLevel.WORDS
        return room >= 0 and (may_lack_context or room >= context.frame(start, end))

    def _has_short_rows(self, start: int, end: int) -> bool:
        """Return whether each row fits alone, and so can be kept whole without its header."""
        measure = self.context.measure
        edges = [*(start + x for x in line_starts(measure.content.text[start:end])), end]
        return self._in_rows(end) and all(
            measure.size(*row) <= self.context.largest for row in pairwise(edges)
        )

    def _starts(self, start: int, end: int, level: BreakLevel) -> Iterator[int]:
        measure = self.context.measure
        if self._fits(start, end, level):
            yield start
        elif level == BreakLevel.HALVES and GRAPHEME.fullmatch(measure.content.text, start, end):
            if measure.size_in != "seconds":
                raise TopicsegError("One character alone is over the maximum size. Raise it.")
            yield start
        else:
            if level == BreakLevel.PHRASES and self._has_short_rows(start, end):
                level = BreakLevel.ANY_LINES
            places = [start + x for x in self._places(start, end, level) if 0 < x < end - start]
            if level <= BreakLevel.WORDS:
                last = start + len(measure.content.text[start:end].rstrip())
                places = [x for x in places if x < last and not self._is_glued(x)]
            for a, b in pairwise([start, *places, end]):
                yield from self._starts(a, b, level.finer)

    def at_most(self, units: Units) -> Units:
        found = (
            start
            for a, b in pairwise(units.edges)
            for start in self._starts(a, b, BreakLevel.BLOCKS)
        )
        starts = list(islice(found, MAX_UNITS + 1))
        refuse_too_many(len(starts))
        return Units(units.content, starts, units.paragraphs)
