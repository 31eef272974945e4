"""The blocks of a text, such as its paragraphs, headings and tables."""

from dataclasses import dataclass
from typing import Literal

import regex

# A solid block is code, a table or a cue. A silent one, such as a comment, says nothing.
Kind = Literal["prose", "heading", "solid", "silent"]
LINE_BREAK = r"(?:\r\n|\r(?!\n)|[\n\u2028])"
_PARAGRAPH_BREAK = regex.compile(rf"{LINE_BREAK}[^\S\r\n]*{LINE_BREAK}\s*|\u2029\s*")
_LINE_BREAK = regex.compile(LINE_BREAK)


@dataclass(frozen=True)
class Block:
    """A paragraph, heading, table or the like.

    A block that is not prose is cut only to meet a maximum size.
    """

    start: int
    end: int
    kind: Kind = "prose"
    level: int = 0  # of a heading
    title: str = ""  # of a heading, without its markup
    nested: bool = False  # it lies in a quotation or a list, and does not open it
    body: tuple[int, int] | None = None  # what follows a table's header, or lies between fences
    fence: str = ""  # that closes a block of code, or a formula
    is_bare_code: bool = False  # it is a listing with no fences of its own, as in HTML


def with_line_feeds(text: str) -> str:
    """Replace the lone carriage returns that end old Macs' lines. No offset moves."""
    return regex.sub(r"\r(?!\n)", "\n", text)


def line_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in _LINE_BREAK.finditer(text))]


def paragraph_blocks(text: str) -> list[Block]:
    starts = [0, *(match.end() for match in _PARAGRAPH_BREAK.finditer(text))]
    spans = zip(starts, [*starts[1:], len(text)], strict=True)
    return [Block(start, end) for start, end in spans if text[start:end].strip()]
