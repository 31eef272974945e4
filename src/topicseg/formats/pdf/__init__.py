"""The text of a PDF file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, zip_longest

from topicseg.core.errors import TopicsegError
from topicseg.document.content import Content
from topicseg.formats.base import File, Format
from topicseg.formats.pdf import boilerplate
from topicseg.formats.pdf.lines import BROKEN, Heading, Pages, Span, Typography, headings_of
from topicseg.text.blocks import Block, paragraph_blocks
from topicseg.text.english import english_stems
from topicseg.text.terms import topic_term_of

FORMAT = Format(("pdf",), ("pdf",))
_LAST_HALF = re.compile(rf"(?<!\w)(\w*)(?:{BROKEN}|(?<=[^\W\d])[-‐\xad])$")


def _hyphen_stays(first: str, second: str, written: set[str]) -> bool:
    """Keep a line's last hyphen if the document writes that compound, or both halves are words."""

    def is_word(word: str) -> bool:
        stem = topic_term_of(word, "en")
        return word in written or stem in english_stems() or (len(word) > 1 and not stem)

    left, right = first.lower(), second.lower()
    is_compound = (is_word(left) and is_word(right) and len(right) > 2) or not second.islower()
    return f"{left}-{right}" in written or (is_compound and not is_word(left + right))


def _line_texts(lines: Sequence[Span], breaks: set[int], usual: Typography) -> Iterator[str]:
    """Yield each line with the separator after it. A block opens at each line in `breaks`."""
    text = "\n".join(_LAST_HALF.sub(BROKEN, line.text) for line in lines)
    written = set(re.findall(r"\w+(?:-\w+)*", re.sub(rf"{BROKEN}\n\w*", " ", text).lower()))
    ends = set(usual.paragraph_ends(lines))
    for number, (line, below) in enumerate(zip_longest(lines, lines[1:]), 1):
        if below is None or number in breaks:
            yield line.text.replace(BROKEN, "-") + ("\n\n" if below else "\n")
        elif half := _LAST_HALF.search(line.text):
            second = re.findall(r"\w*", below.text)[0]
            yield line.text[:-1] + ("-" if _hyphen_stays(half[1], second, written) else "")
        else:
            yield line.text + ("\n\n" if number - 1 in ends else "\n")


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
    from topicseg.formats.pdf.pdfium import pages_and_bookmarks  # loads large libraries

    pages, bookmarks = pages_and_bookmarks(file.data)
    if not any(pages):
        raise TopicsegError("The PDF holds no text. If it is a scan, run OCR on it first.")
    # The order matters: a footnote is the lowest text on its page only once the footer is gone.
    set_aside = partial(boilerplate.set_aside, pages, file.boilerplate)
    set_aside("watermark", boilerplate.watermarks(pages, Typography.of(pages)))
    set_aside("line number", boilerplate.line_numbers(pages))
    usual = Typography.of(pages)
    set_aside("running head", boilerplate.running_heads(pages, usual))
    set_aside("footnote", boilerplate.footnotes(pages, usual))
    if blank := [str(number) for number, page in enumerate(pages, 1) if not page]:
        file.boilerplate.pass_over(
            f"No text on page {', '.join(blank)}. If those are scans, run OCR on them first."
        )
    set_aside("contents", boilerplate.contents(pages))
    usual = Typography.of(pages)  # of the text that is left
    yield _content(file.source, pages, headings_of(pages, bookmarks, usual), usual)
