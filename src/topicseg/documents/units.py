"""The places where a document may be cut. Units tile the text, so no character is ever lost."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import ceil

import numpy as np
import regex

from topicseg.arrays import Array
from topicseg.documents.content import Content
from topicseg.documents.lines import SENTENCE_END, Lines
from topicseg.errors import TopicsegError
from topicseg.text.blocks import line_starts
from topicseg.text.sentences import sentence_starts
from topicseg.text.terms import UNSPACED

_WORD = regex.compile(rf"[{UNSPACED}]\p{{P}}*|[^\s{UNSPACED}]+")
_LETTER = regex.compile(r"\p{L}")
# A longer "sentence" is text without punctuation, and is read in short pieces.
_LONGEST_SENTENCE, _PIECE = 150, 20
# Cues are gathered up to a sentence's end, within these numbers of words.
_CUE_GROUPS = {"sentence": (1, 40), "paragraph": (50, 100), "line": (0, 0)}
# Log odds of a cut inside a paragraph, and before a heading.
_INSIDE, _HEADING = -4.0, 2.0


def count_words(text: str) -> int:
    """In scripts without spaces, each character counts."""
    return len(text.split()) if text.isascii() else len(_WORD.findall(text))


@dataclass(frozen=True)
class Units:
    content: Content
    starts: Sequence[int]
    paragraphs: Sequence[int] = ()

    @classmethod
    def at(cls, content: Content, starts: Sequence[int], paragraphs: Sequence[int] = ()) -> "Units":
        return cls(content, [0, *sorted(set(starts))[1:]] if content.text else [], paragraphs)

    @cached_property
    def edges(self) -> list[int]:
        return [*self.starts, len(self.content.text)]

    @cached_property
    def raw(self) -> list[str]:
        return [self.content.text[start:end] for start, end in pairwise(self.edges)]

    @cached_property
    def texts(self) -> list[str]:
        """In one normal form, so that how a file was saved cannot move a cut."""
        return [unicodedata.normalize("NFC", " ".join(text.split())) for text in self.raw]

    @property
    def layout(self) -> Array:
        """Paragraph breaks take over the prior chance of a cut from the gaps inside paragraphs."""
        opens = np.isin(self.starts, self.paragraphs)
        opens[0] = True
        odds = np.where(opens, -np.log(opens.mean()), _INSIDE * (opens.sum() > 1))
        headings = [block.start for block in self.content.blocks if block.kind == "heading"]
        return odds + _HEADING * np.isin(self.starts, headings)

    def times(self, start: int, end: int) -> tuple[float | None, float | None]:
        if not self.content.times:
            return None, None
        first, stop = (
            bisect_left(self.content.blocks, x, key=lambda b: b.start) for x in (start, end)
        )
        return self.content.times[first][0], max(end for _, end in self.content.times[first:stop])

    def at_most(self, largest: int, measure: Callable[[str], int], language: str) -> "Units":
        """Break oversize units: between blocks if that is enough, then sentences, then words."""
        text, blocks = self.content.text, self.content.blocks
        finders: list[Callable[[str], Sequence[int]]] = [
            lambda piece: sentence_starts(piece, language),
            lambda piece: [match.start() for match in _WORD.finditer(piece)][
                :: max(1, min(_PIECE, largest // 8))
            ],
            lambda piece: [match.start() for match in _WORD.finditer(piece)],
            lambda piece: range(len(piece)),
        ]

        def pieces(start: int, end: int, depth: int) -> Iterator[int]:
            if measure(text[start:end]) <= largest:
                yield start
                return
            first, stop = (bisect_right(blocks, x, key=lambda b: b.start) for x in (start, end - 1))
            inner = [block.start for block in blocks[first:stop]]
            if not inner:
                if first and blocks[first - 1].kind == "solid":
                    raise TopicsegError(
                        f"The code block, table or cue at character {start} has size "
                        f"{measure(text[start:end])} and cannot be cut. Raise the maximum size."
                    )
                inner, depth = [start + x for x in finders[depth](text[start:end])[1:]], depth + 1
            for a, b in pairwise([start, *inner, end]):
                yield from pieces(a, b, depth)

        starts = [start for a, b in pairwise(self.edges) for start in pieces(a, b, 0)]
        return Units(self.content, starts, self.paragraphs)


def _cue_starts(content: Content, unit: str) -> Iterator[int]:
    cues = [content.text[block.start : block.end] for block in content.blocks]
    ends = [bool(SENTENCE_END.search(cue)) for cue in cues]
    fewest, most = _CUE_GROUPS[unit]
    if sum(ends) * 20 < len(ends):
        most //= 3
    gathered = 0
    for block, cue, is_end in zip(content.blocks, cues, ends, strict=True):
        if not gathered:
            yield block.start
        gathered += count_words(cue)
        if gathered >= most or (is_end and gathered >= fewest):
            gathered = 0


def _sentences(paragraph: str, language: str) -> Iterator[int]:
    for start, end in pairwise([*sentence_starts(paragraph, language), len(paragraph)]):
        yield start
        if (
            end - start > _LONGEST_SENTENCE
            and count_words(paragraph[start:end]) > _LONGEST_SENTENCE
        ):
            places = [match.start() for match in _WORD.finditer(paragraph, start, end)]
            count = ceil(len(places) / _PIECE)
            yield from (places[i * len(places) // count] for i in range(1, count))


def split_units(content: Content, unit: str, language: str) -> Units:
    text = content.text
    if unit == "document":
        return Units.at(content, [0])
    if content.times:
        return Units.at(content, list(_cue_starts(content, unit)))
    lines, starts, paragraphs, after_heading = Lines(content), [], [], False
    # Where blank lines mark the paragraphs, other line breaks do not.
    has_blank_lines = len(content.blocks) > 1
    for block in content.blocks:
        body = text[block.start : block.end]
        found = opened = (
            list(lines.paragraph_starts(block)) if block.kind == "prose" else [block.start]
        )
        if unit == "line" and block.kind == "prose":
            spans = pairwise([*line_starts(body), len(body)])
            found = [block.start + a for a, b in spans if body[a:b].strip()]
        elif unit == "sentence" and block.kind == "prose":
            spans = pairwise([*opened, block.end])
            found = [
                a + x
                for a, b in spans
                if _LETTER.search(text, a, b)
                for x in _sentences(text[a:b], language)
            ]
        elif unit == "paragraph" and has_blank_lines:
            found = [block.start]
        # A heading belongs to what follows it.
        starts += found[1:] if after_heading and unit != "line" else found
        paragraphs += opened[:1] if has_blank_lines else opened
        after_heading = block.kind == "heading"
    return Units.at(content, starts, paragraphs)
