"""Reads each page's lines, and the bookmarks, with PDFium."""

import ctypes
import io
import math
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from statistics import mode
from threading import Lock
from typing import Any

from pypdf import PdfReader
from pypdfium2 import PdfDocument, PdfiumError, PdfMatrix, raw

from topicseg.core.errors import TopicsegError, warn
from topicseg.formats.pdf.lines import BROKEN, RAISED, Heading, Pages, Span, line_of

_UNREAD = "\ufffd"
_WORD = re.compile(rf"((?:\d+|[^\s\d\0{BROKEN}]+){BROKEN}?)[\s\0]*")  # digits may be a note's mark
_LIGATURES = {0xFB00 + i: x for i, x in enumerate(["ff", "fi", "fl", "ffi", "ffl", "st", "st"])}
_SUBSET = re.compile(r"^/?([A-Z]{6}\+)?")  # before the name of a font
_SAMPLE = 7  # letters between those whose angle is read
_PDFIUM = Lock()  # two threads in PDFium at once crash the process, even with different files


def _named_ligatures(reader: Callable[[], Any], page: int) -> dict[tuple[str, int], str]:
    """Return the letters of ligatures with names such as f_f_i, which PDFium does not read."""
    found = {}
    # With any fault here the letters stay unread, which the reader reports.
    with suppress(Exception):
        for font in reader().pages[page]["/Resources"]["/Font"].values():
            with suppress(KeyError, TypeError):  # the font names no letters
                code = 0
                for entry in font["/Encoding"]["/Differences"]:
                    code = entry - 1 if isinstance(entry, int) else code
                    if name := re.fullmatch(r"/([A-Za-z](?:_[A-Za-z])+)(\..*)?", str(entry)):
                        found[_SUBSET.sub("", font["/BaseFont"]), code] = name[1].replace("_", "")
                    code += 1
    return found


def _characters(layer: Any, reader: Callable[[], Any], page: int) -> list[str]:
    handle, font = layer.raw, ctypes.create_string_buffer(256)
    codes = [raw.FPDFText_GetUnicode(handle, i) for i in range(layer.count_chars())]
    found = [chr(code) if code <= 0x10FFFF else _UNREAD for code in codes]
    unmapped = [i for i in range(len(codes)) if raw.FPDFText_HasUnicodeMapError(handle, i) == 1]
    letters = _named_ligatures(reader, page) if unmapped else {}
    for i in unmapped:
        raw.FPDFText_GetFontInfo(handle, i, font, len(font), None)
        name = _SUBSET.sub("", font.value.decode(errors="replace"))
        # Many fonts that name no letters have them at their usual codes.
        found[i] = letters.get((name, codes[i]), found[i] if found[i].isprintable() else _UNREAD)
    for i in (m.start() for m in re.finditer(r"(?<=\d)\d", "".join(x[0] for x in found))):
        _, bottom, _, top = layer.get_charbox(i - 1)  # or 10³ would be read as the number 103
        if layer.get_charbox(i)[1] > bottom + 0.4 * (top - bottom) or not found[i - 1].isdecimal():
            found[i] = found[i].translate(RAISED)
    return found


def _upright_text(page: Any) -> Any:
    """Turn sideways text upright before reading it, or PDFium reverses and breaks its lines."""
    page.set_rotation(0)
    layer = page.get_textpage()
    angles = [raw.FPDFText_GetCharAngle(layer, i) for i in range(0, layer.count_chars(), _SAMPLE)]
    turns = mode([round(angle / (math.pi / 2)) % 4 for angle in angles] or [0])
    if not turns:
        return layer
    x, y = page.get_width() / 2, page.get_height() / 2
    back = PdfMatrix().translate(-x, -y).rotate(90 * turns, ccw=True).translate(x, y)
    for drawn in page.get_objects(max_depth=1):
        drawn.transform(back)
    return page.get_textpage()


def _words(layer: Any, characters: list[str], page: int) -> Iterator[Span]:
    matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    for match in _WORD.finditer("".join(character[0] for character in characters)):
        first, last = match.start(), match.end(1) - 1  # the first letter may be a large initial
        raw.FPDFText_GetMatrix(layer, last, matrix)
        raw.FPDFText_GetCharOrigin(layer, last, x, y)
        size = abs(raw.FPDFText_GetFontSize(layer, last)) * math.hypot(matrix.c, matrix.d)
        text = "".join(characters[first : match.end()]).translate(_LIGATURES).replace("\0", "")
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        left, (_, bottom, right, _) = layer.get_charbox(first)[0], layer.get_charbox(last)
        # Some fonts draw a raised digit from the line's own baseline.
        baseline = bottom if match[1].isdecimal() and bottom > y.value + size / 5 else y.value
        is_turned = abs(matrix.b) > abs(matrix.a) / 8
        yield Span(text, page, left, right, baseline, round(size, 1), is_turned)


def _ends_line(word: Span, after: Span) -> bool:
    """Return whether a new line starts at `after`.

    PDFium's own line ends will not do: they fall after raised marks, and not under a watermark.
    """
    smaller, larger = sorted((word.size, after.size))
    has_moved = not word.is_turned and abs(word.baseline - after.baseline) > 0.9 * smaller
    if has_moved or BROKEN in word.text or word.is_turned != after.is_turned:
        return True
    return "\n" in word.text and (word.is_turned or after.left < word.left or larger > 2 * smaller)


def _lines(document: Any, number: int, reader: Callable[[], Any]) -> list[Span]:
    page = document[number]
    if raw.FPDFPage_GetAnnotCount(page):  # form fields and typed notes become part of the page
        raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
        page.close()
        page = document[number]
    layer = _upright_text(page)
    lines: list[list[Span]] = []
    for word in _words(layer, _characters(layer, reader, number), number):
        if not lines or _ends_line(lines[-1][-1], word):
            lines.append([])
        lines[-1].append(word)
    page.close()
    return [line_of(words) for words in lines]


def _bookmarks(document: Any) -> Iterator[Heading]:
    for mark in document.get_toc():
        target = mark.get_dest()
        if target and (page := target.get_index()) is not None:
            view, place = target.get_view()
            top = place[1] if view == raw.PDFDEST_VIEW_XYZ and place[1:] and place[1] else math.inf
            yield Heading(page, mark.level + 1, " ".join(mark.get_title().split()), top=top)


def pages_and_bookmarks(data: bytes) -> tuple[Pages, list[Heading]]:
    reader = cache(lambda: PdfReader(io.BytesIO(data)))  # opened only to look up ligatures
    try:
        with _PDFIUM, PdfDocument(data) as document:
            pages = [_lines(document, number, reader) for number in range(len(document))]
            bookmarks = list(_bookmarks(document))
    except PdfiumError as error:
        raise TopicsegError(f"It is a damaged or password-protected PDF. {error}") from error
    if unread := sum(line.text.count(_UNREAD) for page in pages for line in page):
        warn(f"Its fonts do not say what {unread:,} of its letters are. They are {_UNREAD}.")
    return pages, bookmarks
