"""The text of a PDF file."""

import math
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise
from statistics import median_low, mode
from typing import Any, NamedTuple

from topicseg.errors import TopicsegError
from topicseg.formats.registry import File, Format
from topicseg.pipeline.content import Content

FORMAT = Format(("pdf",), ("pdf",))
# PDFium marks a hyphen at a line's end so, whether or not it belongs to the word.
_BROKEN_WORD = re.compile(r"(\w*)[\x02\ufffe]\s*(\w*)")
_LINE = re.compile(r"[^\r\n\x02\ufffe]+[\x02\ufffe]?")
_PARAGRAPH_GAP = 1.35  # times the usual distance between lines
_ANGLE_STEP = 7  # letters between those whose angle is read


class Line(NamedTuple):
    text: str
    baseline: float


def _quarter_turns(layer: Any) -> int:
    """How far clockwise most of a page's letters are turned."""
    from pypdfium2.raw import FPDFText_GetCharAngle

    sample = range(0, layer.count_chars(), _ANGLE_STEP)
    angles = (FPDFText_GetCharAngle(layer, index) for index in sample)
    return mode([round(angle / (math.pi / 2)) % 4 for angle in angles] or [0])


def _upright_text(page: Any) -> Any:
    """PDFium reverses and breaks lines that are shown sideways, so they are turned first."""
    from pypdfium2 import PdfMatrix

    page.set_rotation(0)
    layer = page.get_textpage()
    turns = _quarter_turns(layer)
    if not turns:
        return layer
    x, y = page.get_width() / 2, page.get_height() / 2
    back = PdfMatrix().translate(-x, -y).rotate(90 * turns, ccw=True).translate(x, y)
    for drawn in page.get_objects(max_depth=1):
        drawn.transform(back)
    return page.get_textpage()


def _lines(page: Any) -> list[Line]:
    import pypdfium2.raw

    layer = _upright_text(page)
    found = []
    for match in _LINE.finditer(layer.get_text_range()):
        if match[0].strip():
            first = match.end() - len(match[0].lstrip())
            index = pypdfium2.raw.FPDFText_GetCharIndexFromTextIndex(layer, first)
            found.append(
                Line(match[0], layer.get_charbox(index, loose=True)[1] if index >= 0 else 0)
            )
    return found


def _without_page_number(lines: list[Line], number: int) -> list[Line]:
    """For documents too short to show that it recurs."""
    edges = (0, len(lines) - 1)
    return [
        line for i, line in enumerate(lines) if i not in edges or line.text.strip() != str(number)
    ]


def _without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    """Drop first and last lines that, numbers aside, recur on most pages."""

    def shape(line: Line) -> str:
        return re.sub(r"\d+", "0", line.text.strip())

    seen = Counter(line for page in pages for line in {*map(shape, page[:2] + page[-2:])})
    running = {line for line, times in seen.items() if times > max(2, len(pages) / 2)}
    return [
        [
            line
            for i, line in enumerate(page)
            if 2 <= i < len(page) - 2 or shape(line) not in running
        ]
        for page in pages
    ]


def _page_text(lines: list[Line], usual_step: float) -> str:
    steps = [above.baseline - below.baseline for above, below in pairwise(lines)]
    breaks = ["\n\n" if step > _PARAGRAPH_GAP * usual_step else "\n" for step in [*steps, 0]]
    return "".join(line.text + after for line, after in zip(lines, breaks, strict=False))


def _mended(texts: list[str]) -> list[str]:
    """A hyphen stays if the document writes that compound elsewhere, or both halves are words."""
    from topicseg.features.word_vectors import shipped_vectors
    from topicseg.text.terms import topic_term_of

    written = set(re.findall(r"\w+(?:-\w+)*", _BROKEN_WORD.sub(" ", " ".join(texts)).lower()))

    def is_word(word: str) -> bool:
        stem = topic_term_of(word, "en")
        return (
            word in written
            or (len(word) > 1 and not stem)
            or stem in shipped_vectors().stem_numbers
        )

    def mend(match: re.Match[str]) -> str:
        left, right = match[1].lower(), match[2].lower()
        is_compound = not match[2].islower() or (
            is_word(left) and is_word(right) and len(right) > 2
        )
        keeps = f"{left}-{right}" in written or (not is_word(left + right) and is_compound)
        return match[1] + "-" * keeps + match[2]

    return [re.sub(r"(?<!\w)" + _BROKEN_WORD.pattern, mend, text) for text in texts]


def read(file: File) -> Iterator[Content]:
    import pypdfium2  # a large native library

    try:
        with pypdfium2.PdfDocument(file.data) as document:
            pages = [_lines(page) for page in document]
    except pypdfium2.PdfiumError as error:
        raise TopicsegError(f"It is a damaged or password-protected PDF. {error}") from error
    if not any(pages):
        raise TopicsegError("The PDF holds no text. If it is a scan, run OCR on it first.")
    pages = _without_running_heads(pages)
    pages = [_without_page_number(page, number) for number, page in enumerate(pages, 1)]
    if blank := [str(number) for number, page in enumerate(pages, 1) if not page]:
        message = f"No text on page {', '.join(blank)}. If those are scans, run OCR on them first."
        warnings.warn(message, stacklevel=2)
    steps = [a.baseline - b.baseline for page in pages for a, b in pairwise(page)]
    usual = median_low([step for step in steps if step > 1] or [1])
    texts = _mended([_page_text(page, usual) for page in pages])
    starts = list(accumulate(map(len, texts[:-1]), initial=0))
    yield replace(Content.plain(file.source, "".join(texts)), page_starts=starts)
