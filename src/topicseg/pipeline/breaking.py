"""Breaking up the units that are over the maximum size."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import islice, pairwise, zip_longest

from topicseg.errors import TopicsegError
from topicseg.pipeline.frames import Frames
from topicseg.pipeline.units import MAX_UNITS, PIECE, Units, refuse_too_many, word_starts
from topicseg.text.blocks import line_starts
from topicseg.text.sentences import sentence_starts
from topicseg.text.spacing import GRAPHEME


class Grain(Enum):
    """Where a stretch is broken. Each is tried only on what the one before left too large."""

    BLOCKS = auto()
    SENTENCES_OR_ROWS = auto()
    PHRASES = auto()
    WORDS = auto()
    # Only these may part a heading, a header or a fence from its text.
    ANY_LINES = auto()
    ANY_WORDS = auto()
    HALVES = auto()

    @property
    def finer(self) -> "Grain":
        return Grain(min(self.value + 1, Grain.HALVES.value))


@dataclass(frozen=True)
class Breaker:
    frames: Frames
    language: str

    @cached_property
    def _glued(self) -> list[range]:
        """The offsets where a cut would leave a heading, a header or a fence alone. In order."""
        blocks = [b for b in self.frames.ruler.content.blocks if b.kind != "silent"]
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
        content = self.frames.ruler.content
        last = bisect_left(content.block_starts, end)
        return last > 0 and content.blocks[last - 1].kind != "prose" and not content.times

    def _places(self, start: int, end: int, grain: Grain) -> Sequence[int]:
        """From `start`."""
        content = self.frames.ruler.content
        piece, last = content.text[start:end], bisect_left(content.block_starts, end)
        if grain == Grain.BLOCKS:
            inner = content.block_starts[bisect_right(content.block_starts, start) : last]
            return [place - start for place in dict.fromkeys(inner)]
        if grain == Grain.ANY_LINES or (grain == Grain.SENTENCES_OR_ROWS and self._in_rows(end)):
            return line_starts(piece)[1:]
        if grain == Grain.SENTENCES_OR_ROWS:
            return sentence_starts(piece, self.language)[1:]
        if grain == Grain.HALVES:
            characters = [match.start() for match in GRAPHEME.finditer(piece)]
            return [characters[len(characters) // 2]]
        step = max(1, min(PIECE, int(self.frames.largest) // 8)) if grain == Grain.PHRASES else 1
        return word_starts(piece, 0, len(piece))[step::step]

    def _fits(self, start: int, end: int, grain: Grain) -> bool:
        """Several rows need room for their frame too. One row that fits stays whole without it."""
        frames = self.frames
        room = frames.largest - frames.ruler.size(start, end)
        if room < 0 or not frames.markup(start, end):
            return room >= 0
        may_lack_frame = grain == Grain.PHRASES or grain.value > Grain.WORDS.value
        return may_lack_frame or room >= frames.before(start) + frames.after(end)

    def _has_short_rows(self, start: int, end: int) -> bool:
        """Such rows are parted from their header sooner than broken."""
        ruler = self.frames.ruler
        edges = [*(start + x for x in line_starts(ruler.content.text[start:end])), end]
        return self._in_rows(end) and all(
            ruler.size(*row) <= self.frames.largest for row in pairwise(edges)
        )

    def _starts(self, start: int, end: int, grain: Grain) -> Iterator[int]:
        ruler = self.frames.ruler
        if self._fits(start, end, grain):
            yield start
        elif grain == Grain.HALVES and GRAPHEME.fullmatch(ruler.content.text, start, end):
            if ruler.size_in != "seconds":
                raise TopicsegError("One character alone is over the maximum size. Raise it.")
            yield start
        else:
            if grain == Grain.PHRASES and self._has_short_rows(start, end):
                grain = Grain.ANY_LINES
            places = [start + x for x in self._places(start, end, grain) if 0 < x < end - start]
            if grain.value <= Grain.WORDS.value:
                last = start + len(ruler.content.text[start:end].rstrip())
                places = [x for x in places if x < last and not self._is_glued(x)]
            for a, b in pairwise([start, *places, end]):
                yield from self._starts(a, b, grain.finer)

    def at_most(self, units: Units) -> Units:
        found = (
            start for a, b in pairwise(units.edges) for start in self._starts(a, b, Grain.BLOCKS)
        )
        starts = list(islice(found, MAX_UNITS + 1))
        refuse_too_many(len(starts))
        return Units(units.content, starts, units.paragraphs)
