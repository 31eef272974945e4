"""Adds what a chunk needs to stand alone: its headings, table header, fences and speakers."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from topicseg.document.locator import Locator
from topicseg.io.escaping import fence_for
from topicseg.pipeline.segment.sizes import SizeMeasure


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

    def _marks(self, start: int, end: int) -> list[tuple[int, str]]:
        """List what is put into a span, and where: listings' fences, and the names of speakers."""
        turns = self.measure.content.unlabelled_turns
        first, stop = (bisect_left(turns, x, key=lambda turn: turn.start) for x in (start, end))
        marks = [(turn.start, f"{turn.speaker}: ") for turn in turns[first:stop]]
        for listing in self._listings_within(start, end):
            if listing.start >= start:
                marks.append((listing.start, f"{listing.fence}\n"))
            if listing.end <= end:
                marks.append((listing.end, f"\n{listing.fence}"))
        return sorted(marks, key=lambda mark: mark[0])

    def _marked(self, start: int, end: int) -> str:
        pieces, done = [], start
        for place, mark in self._marks(start, end):
            pieces += [self.measure.text(done, place), mark]
            done = place
        return "".join(pieces) + self.measure.text(done, end)

    def _ends(self, place: int) -> tuple[str, str]:
        """Return the texts that reopen and close the table, code or turn that `place` cuts."""
        content = self.measure.content
        number = bisect_left(content.block_starts, place) - 1
        block = content.blocks[number] if number >= 0 else None
        if listings := self._listings_within(place, place):
            opening, closing = f"{listings[0].fence}\n", listings[0].fence
        elif block and block.body and content.text[place : block.end].strip():
            opening, closing = content.text[block.start : min(place, block.body[0])], block.fence
        elif content.unlabelled_turns and (turns := content.turns_within(place, place)):
            opening, closing = f"{turns[0].speaker}: ", ""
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
        """Return the size of the fences and names that are put into a span."""
        return sum(self.measure.extra(mark) for _, mark in self._marks(start, end))

    def after(self, end: int) -> float:
        return self.measure.extra(self._ends(end)[1])

    def markup(self, start: int, end: int) -> float:
        """Return the size of the fences, names or table header that a chunk needs."""
        return self.measure.extra(self._ends(start)[0]) + self.within(start, end) + self.after(end)

    def frame(self, start: int, end: int, overlap: int = 0) -> float:
        """Return the size of all that a chunk is given, if it needs more than headings."""
        if not self.markup(start, end):
            return 0
        return self.before(start, overlap) + self.within(start, end) + self.after(end)

    def least_size(self, start: int, end: int) -> float:
        """Return a chunk's size without headings. Tokens need not add up, so it is built."""
        if not self.markup(start, end):
            return self.measure.size(start, end)
        text = self._ends(start)[0] + self._marked(start, end) + self._ends(end)[1]
        return self.measure.extra(text) + self.measure.overhead

    def embed_text(self, start: int, end: int, overlap: int, limit: float) -> str:
        """Frame a chunk. Its headings are those of its own text, which follows the overlap."""
        text, closed = self.measure.text(start, end), self._marked(start, end) + self._ends(end)[1]
        framed = (opening + closed for opening in self._openings(start, start + overlap))
        overhead = self.measure.overhead
        return next(
            (x for x in framed if x == text or self.measure.extra(x) + overhead <= limit), text
        )
