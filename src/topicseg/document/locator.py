"""Finds the times, speakers, headings and pages of a span of a document."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import regex

from topicseg.document.content import Content, Times
from topicseg.text.blocks import Block

_VISIBLE = regex.compile(r"\S")


def _moment(content: Content, number: int, offset: int) -> float:
    """Return the time at a character of a cue, assuming an even pace of speech."""
    block, (start, end) = content.blocks[number], content.times[number]
    share = (offset - block.start) / (block.end - block.start)
    if share >= 1:
        return end
    return round(start + share * (end - start), 3) if share else start


def times_of(content: Content, start: int, end: int) -> Times:
    first, last = (bisect_right(content.block_starts, x) - 1 for x in (start, end - 1))
    ends = (times.end for times in content.times[first:last])
    return Times(_moment(content, first, start), max([_moment(content, last, end), *ends]))


@dataclass(frozen=True)
class Locator:
    content: Content

    @cached_property
    def _headings(self) -> list[Block]:
        return [block for block in self.content.blocks if block.kind == "heading"]

    @cached_property
    def _paths(self) -> list[tuple[str, ...]]:
        """Return the heading path, such as ("Health", "Flu"), after 0, 1, 2, ... headings."""
        paths: list[tuple[str, ...]] = [()]
        above: list[Block] = []
        for heading in self._headings:
            above = [*(other for other in above if other.level < heading.level), heading]
            paths.append(tuple(other.title for other in above))
        return paths

    def headings_within(self, start: int, end: int) -> list[Block]:
        first, stop = (bisect_left(self._headings, x, key=lambda h: h.start) for x in (start, end))
        return self._headings[first:stop]

    def opening_headings(self, start: int, end: int) -> list[Block]:
        """Return the headings that come before any other text in the span."""
        found, number = [], bisect_left(self._headings, start, key=lambda block: block.start)
        for heading in (self._headings[i] for i in range(number, len(self._headings))):
            if heading.start >= end or _VISIBLE.search(
                self.content.masked_text, start, heading.start
            ):
                break
            found.append(heading)
            start = heading.end
        return found

    def headings_above(self, start: int) -> list[str]:
        """Return the titles of the headings that a span from `start` is under but does not show."""
        passed = bisect_left(self._headings, start, key=lambda block: block.start)
        opening = self.opening_headings(start, len(self.content.text))
        shown = {"", *(heading.title for heading in opening if heading.end > heading.start)}
        return [title for title in self._paths[passed + len(opening)] if title not in shown]

    def of(self, start: int, end: int) -> dict[str, Any]:
        """Return the fields of a `Segment` that depend only on its span, such as its pages."""
        content, turns = self.content, self.content.turns_within(start, end)
        passed = bisect_left(self._headings, start, key=lambda block: block.start)
        found: dict[str, Any] = {
            "start": start,
            "end": end,
            "text": content.text[start:end],
            "headings": self._paths[passed + len(self.opening_headings(start, end))],
            "turns": turns,
            "speakers": tuple(dict.fromkeys(turn.speaker for turn in turns)),
        }
        if content.times:
            found["start_time"], found["end_time"] = times_of(content, start, end)
        if content.page_starts:
            last = start + max(len(found["text"].rstrip()) - 1, 0)
            first_page, last_page = (bisect_right(content.page_starts, x) for x in (start, last))
            found["pages"] = tuple(range(first_page, last_page + 1))
        return found
