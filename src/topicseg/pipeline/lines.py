"""Tells the line breaks that end a paragraph from those that only wrap the text."""

import unicodedata
from collections.abc import Iterator
from itertools import pairwise

import regex

from topicseg.document.content import Content
from topicseg.text.blocks import Block, line_starts
from topicseg.text.sentences import SENTENCE_END, ends_in_abbreviation

_TERMINAL = regex.compile(r"\p{Sentence_Terminal}")
_BULLET = regex.compile(r"\s*(?:[*•+]|-|\d{1,2}[.)])\s+[^\p{Ll}]|\s*[*•]\s")
_WIDEST_WRAP = 140
_LONGEST_SENTENCE = 600


def _length(line: str) -> int:
    return len(unicodedata.normalize("NFC", line.rstrip()))


class Lines:
    def __init__(self, content: Content) -> None:
        self._text = content.text
        self._punctuated = len(_TERMINAL.findall(self._text)) * _LONGEST_SENTENCE > len(self._text)
        prose = (block for block in content.blocks if block.kind == "prose")
        pairs = [(line, after) for block in prose for _, line, after in self._breaks(block)]
        lengths = sorted(_length(line) for line, _ in pairs) or [0]
        self._width = lengths[len(lengths) * 9 // 10]
        # A wrapped line stops mid-sentence, where the next word would not have fitted.
        wrapped = sum(
            _length(line) + len(after.split()[0]) >= 0.85 * self._width
            and not SENTENCE_END.search(line)
            for line, after in pairs
        )
        share = 0.5 if self._punctuated else 0.8
        self._wrapped = content.is_markdown or (
            self._width <= _WIDEST_WRAP and wrapped > share * len(pairs)
        )

    def _breaks(self, block: Block) -> Iterator[tuple[int, str, str]]:
        """Return where each line but the first starts, the line before it, and that line."""
        text = self._text[block.start : block.end]
        spans = pairwise([*line_starts(text), len(text)])
        lines = [(block.start + a, text[a:b]) for a, b in spans if text[a:b].strip()]
        return ((start, line, after) for (_, line), (start, after) in pairwise(lines))

    def paragraph_starts(self, block: Block) -> Iterator[int]:
        yield block.start
        for start, line, after in self._breaks(block):
            goes_on = after.lstrip()[0].islower()
            if self._wrapped:
                is_break = not goes_on and _length(line) + len(after.split()[0]) < 0.6 * self._width
            else:
                is_break = not (self._punctuated and goes_on) or bool(SENTENCE_END.search(line))
            if (is_break and not ends_in_abbreviation(line, len(line))) or _BULLET.match(after):
                yield start
