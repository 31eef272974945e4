"""The text of a PDF file."""

import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, zip_longest

from topicseg.document.content import Content
from topicseg.errors import TopicsegError
from topicseg.formats.base import File, Format
from topicseg.formats.pdf.boilerplate import (
    Pages,
    Typography,
    without_contents,
    without_running_heads,
)
from topicseg.formats.pdf.headings import Heading, headings_of
from topicseg.formats.pdf.lines import BROKEN, Line, pages_and_bookmarks
from topicseg.text.blocks import Block, paragraph_blocks
from topicseg.text.english_stems import english_stems
from topicseg.text.terms import topic_term_of

FORMAT = Format(("pdf",), ("pdf",))
_LAST_HALF = re.compile(rf"(?<!\w)(\w*)(?:{BROKEN}|(?<=[^\W\d])[-‐\xad])$")
_FIRST_HALF = re.compile(r"\w*")


class _Hyphens:
    """Decides whether a hyphen at a line's end is part of the word.

    It stays if the document writes that compound elsewhere, or if both halves are words.
    """

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines

    @cached_property
    def _written(self) -> set[str]:
        text = "\n".join(_LAST_HALF.sub(BROKEN, line.text) for line in self._lines)
        return set(re.findall(r"\w+(?:-\w+)*", re.sub(rf"{BROKEN}\n\w*", " ", text).lower()))

    def _is_word(self, word: str) -> bool:
        stem = topic_term_of(word, "en")
        is_known = word in self._written or stem in english_stems()
        return is_known or (len(word) > 1 and not stem)

    def stays(self, first: str, second: str) -> bool:
        left, right = first.lower(), second.lower()
        are_words = self._is_word(left) and self._is_word(right) and len(right) > 2
        is_compound = are_words or not second.islower()
        return f"{left}-{right}" in self._written or (
            is_compound and not self._is_word(left + right)
        )


def _line_texts(lines: Sequence[Line], breaks: set[int], usual: Typography) -> Iterator[str]:
    """Yield each line with the separator after it. A block opens at each line in `breaks`."""
    hyphens = _Hyphens(lines)
    for number, (line, below) in enumerate(zip_longest(lines, lines[1:]), 1):
        if below is None or number in breaks:
            yield line.text.replace(BROKEN, "-") + "\n" * (1 + bool(below))
        elif half := _LAST_HALF.search(line.text):
            second = _FIRST_HALF.findall(below.text)[0]
            yield line.text[:-1] + "-" * hyphens.stays(half[1], second)
        else:
            yield line.text + "\n" * (1 + usual.is_gap(line.baseline - below.baseline))


def _content(source: str, pages: Pages, headings: Sequence[Heading], usual: Typography) -> Content:
    firsts = list(accumulate(map(len, pages), initial=0))
    spans = [(firsts[h.page] + h.lines.start, firsts[h.page] + h.lines.stop) for h in headings]
    breaks = {edge for span in spans for edge in span}
    inner = {number for first, stop in spans for number in range(first + 1, stop)}
    texts = list(_line_texts([line for page in pages for line in page], breaks - inner, usual))
    offsets, text = list(accumulate(map(len, texts), initial=0)), "".join(texts)
    blocks = [
        Block(offsets[first], offsets[stop], "heading", heading.level, heading.title)
        for heading, (first, stop) in zip(headings, spans, strict=True)
        if first < len(texts) and first not in inner
    ]
    shown = {offsets[number] for first, stop in spans for number in range(first, stop)}
    blocks += [block for block in paragraph_blocks(text) if block.start not in shown]
    blocks.sort(key=lambda block: (block.start, block.end))
    content = Content(source, text, blocks).with_speakers()
    return replace(content, page_starts=[offsets[first] for first in firsts[:-1]])


def read(file: File) -> Iterator[Content]:
    pages, bookmarks = pages_and_bookmarks(file.data)
    if not any(pages):
        raise TopicsegError("The PDF holds no text. If it is a scan, run OCR on it first.")
    usual = Typography.of(pages)
    pages = without_running_heads(pages, usual, file.boilerplate)
    if blank := [str(number) for number, page in enumerate(pages, 1) if not page]:
        message = f"No text on page {', '.join(blank)}. If those are scans, run OCR on them first."
        warnings.warn(message, stacklevel=2)
    pages = without_contents(pages, file.boilerplate)
    yield _content(file.source, pages, headings_of(pages, bookmarks, usual), usual)
