"""Stretches of a text that its format marks out."""

from dataclasses import dataclass
from typing import Literal

import regex

Kind = Literal["prose", "heading", "solid"]
LINE_BREAK = r"(?:\r\n|\r(?!\n)|[\n\u2028])"
_PARAGRAPH_BREAK = regex.compile(rf"{LINE_BREAK}[^\S\r\n]*{LINE_BREAK}\s*|\u2029\s*")
_LINE_BREAK = regex.compile(LINE_BREAK)


@dataclass(frozen=True)
class Block:
    """No cut falls inside a solid block: code, a table or a subtitle cue."""

    start: int
    end: int
    kind: Kind = "prose"
    level: int = 0


def line_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in _LINE_BREAK.finditer(text))]


def paragraph_blocks(text: str) -> list[Block]:
    starts = [0, *(match.end() for match in _PARAGRAPH_BREAK.finditer(text))]
    spans = zip(starts, [*starts[1:], len(text)], strict=True)
    return [Block(start, end) for start, end in spans if text[start:end].strip()]
