"""Measures spans in words, characters, units, seconds or tokens."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from numbers import Real

import numpy as np

from topicseg.core.errors import TopicsegError
from topicseg.document.content import Content
from topicseg.document.locator import times_of
from topicseg.numeric.arrays import Array
from topicseg.pipeline.units import Units
from topicseg.text.masks import PICTURE_DATA
from topicseg.text.words import count_words, word_starts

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


def ends_in_rows(content: Content, end: int) -> bool:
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
    if start < end or ends_in_rows(measure.content, end):
        return start
    return earliest([place for place in by_words if place > floor])
