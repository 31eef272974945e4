"""Breaks up the units that are over the maximum size."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property
from itertools import islice, pairwise, zip_longest

from topicseg.core.errors import TopicsegError
from topicseg.pipeline.segment.context import ChunkContext
from topicseg.pipeline.segment.sizes import ends_in_rows
from topicseg.pipeline.units import MAX_UNITS, Units, refuse_too_many
from topicseg.text.blocks import line_starts
from topicseg.text.sentences import PIECE, sentence_starts
from topicseg.text.words import GRAPHEME, word_starts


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
        if level <= BreakLevel.SENTENCES_OR_ROWS and ends_in_rows(context.measure.content, end):
            room += self.overlap
        # A sentence stays whole at the cost of its headings, but not of its speaker's name.
        stays_whole = level == BreakLevel.PHRASES and not context.measure.content.unlabelled_turns
        may_lack_context = stays_whole or level > BreakLevel.WORDS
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
