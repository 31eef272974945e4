"""Sets out a document's text in paragraphs for a person to read, with every word and speaker."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from topicseg.document.content import Content
from topicseg.document.locator import times_of
from topicseg.text.blocks import Block, line_starts
from topicseg.text.sentences import SENTENCE_END
from topicseg.text.words import unwrapped

_PARAGRAPH, _LONGEST_PARAGRAPH = 450, 900  # characters of speech
_WRAP_WIDTHS, _FULL_LINE = range(30, 140), 0.85  # in characters, and as a share of the widest
_OWN_LINE = re.compile(r"\s*([-*+•>|]|\d+[.)]|[A-Z][\w .]{0,30}:)\s")  # an item, or a field
_MID_SENTENCE = 1 / 3  # of the line breaks in hard-wrapped text, at least


class Paragraph(NamedTuple):
    text: str
    speaker: str = ""
    kind: str = "prose"  # that of its block, or "listing" if its lines must stay as they are
    time: float | None = None  # at which it is said
    level: int = 0  # of a heading


def _hard_wraps(text: str) -> list[int]:
    """Return the starts of the lines that only go on from a full line above them."""
    spans = list(pairwise([*line_starts(text.rstrip()), len(text)]))
    lines = [text[start:end].rstrip() for start, end in spans]
    width, found, mid_sentence = max(map(len, lines)), [], 0
    for (start, _), (above, line) in zip(spans[1:], pairwise(lines), strict=True):
        word = (line.split() or [""])[0]
        if word and len(above) + 1 + len(word) > _FULL_LINE * width and not _OWN_LINE.match(line):
            found.append(start)
            goes_on = word[0].isalpha() and not word[0].isupper()
            mid_sentence += goes_on and not SENTENCE_END.search(above)
    # The lines of a chat or a log are often of one length too, but each starts afresh.
    return found if width in _WRAP_WIDTHS and mid_sentence >= _MID_SENTENCE * len(found) else []


@dataclass(frozen=True)
class Paragraphs:
    """A text's lines break in the same places, wherever it is cut."""

    content: Content

    @cached_property
    def _starts(self) -> list[int]:
        """Return where a paragraph must start. In writing, each message of a chat is one."""
        content = self.content
        if content.times:
            headings = (block for block in content.blocks if block.kind == "heading")
            opened = [edge for block in headings for edge in (block.start, block.end)]
            return sorted({0, *opened, *(turn.start for turn in content.turns)})
        return sorted({0, *content.block_starts, *(start for start, _ in content.labels)})

    def _block_at(self, offset: int) -> Block:
        number = bisect_right(self.content.block_starts, offset) - 1
        return self.content.blocks[number] if number >= 0 else Block(0, 0)

    @cached_property
    def _wraps(self) -> list[int]:
        text = self.content.text
        spans = pairwise([*self._starts, len(text)])
        prose = ((start, end) for start, end in spans if self._block_at(start).kind == "prose")
        return [start + place for start, end in prose for place in _hard_wraps(text[start:end])]

    def _written(self, start: int, end: int) -> Iterator[Paragraph]:
        block, lines = self._block_at(start), list[str]()
        for a, b in _spans(start, self._wraps, end):
            first, *others = self.content.shown_text(a, b, with_labels=True).splitlines() or [""]
            if lines:
                above = lines.pop()
                first = above[:-1] + unwrapped(f"{above[-1:]}\n{first}")
            lines += [first, *others]
        is_listing = block.kind == "solid" and (
            block.is_bare_code or "\n" in self.content.text[block.start : block.end].strip()
        )
        yield Paragraph(
            "\n".join(lines), "", "listing" if is_listing else block.kind, None, block.level
        )

    def _spoken(self, start: int, end: int) -> Iterator[Paragraph]:
        """Join one speaker's cues into paragraphs, which end at a full stop once they are long."""
        content, block, said = self.content, self._block_at(start), ""
        if block.kind == "heading":
            yield Paragraph(content.shown_text(start, end), kind="heading", level=block.level)
            return
        speaker = next((turn.speaker for turn in content.turns_within(start, start + 1)), "")
        for a, b in _spans(start, content.block_starts, end):
            said = unwrapped(f"{said}\n{content.shown_text(a, b)}")
            is_full = len(said) > (_PARAGRAPH if SENTENCE_END.search(said) else _LONGEST_PARAGRAPH)
            if is_full or b == end:
                yield Paragraph(said, speaker, time=times_of(content, start, b).start)
                start, speaker, said = b, "", ""

    def between(self, start: int, end: int) -> list[Paragraph]:
        set_out = self._spoken if self.content.times else self._written
        found = (one for span in _spans(start, self._starts, end) for one in set_out(*span))
        return [one for one in found if one.text.strip() or one.speaker]

    def gap_before(self, offset: int) -> str | None:
        """Return the space that joins the text at an offset to its paragraph, if it opens none."""
        if _holds(self._starts, offset):
            return None
        if self.content.times or _holds(self._wraps, offset):
            return " "
        before = self.content.text[max(offset - _WRAP_WIDTHS.stop, 0) : offset]
        return before[len(before.rstrip()) :]


def _holds(places: list[int], offset: int) -> bool:
    return bisect_left(places, offset) < bisect_right(places, offset)


def _spans(start: int, places: list[int], end: int) -> Iterator[tuple[int, int]]:
    """Divide a span at those of the sorted places that lie within it."""
    return pairwise([start, *places[bisect_right(places, start) : bisect_left(places, end)], end])
