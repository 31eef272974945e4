"""Reads each page's lines, and the bookmarks, with PDFium."""

import ctypes
import io
import math
import re
import warnings
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from statistics import mode
from threading import Lock
from typing import Any, NamedTuple

from topicseg.errors import TopicsegError

BROKEN = "\x02"  # PDFium's mark for a hyphen at a line's end, whether or not the word keeps it
_UNREAD = "\ufffd"
_LINE = re.compile(rf"[^\s{BROKEN}][^\r\n{BROKEN}]*{BROKEN}?")
_LIGATURES = {0xFB00 + i: x for i, x in enumerate(["ff", "fi", "fl", "ffi", "ffl", "st", "st"])}
_ANGLE_STEP = 7  # letters between those whose angle is read
_PDFIUM = Lock()  # two threads in PDFium at once crash the process, even with different files


class Line(NamedTuple):
    text: str
    baseline: float
    size: float  # of its type, in points


class Bookmark(NamedTuple):
    title: str
    level: int
    page: int
    top: float


@dataclass
class _Glyphs:
    """A font may name a ligature by its letters, as f_f_i. PDFium does not read such names."""

    data: bytes

    @cached_property
    def _pages(self) -> Any:
        from pypdf import PdfReader

        return PdfReader(io.BytesIO(self.data)).pages

    def letters(self, page: int) -> dict[tuple[str, int], str]:
        found: dict[tuple[str, int], str] = {}
        # With any fault here the letters stay unread, which the reader reports.
        with suppress(Exception):
            for font in _fonts(self._pages[page]):
                code, encoding = 0, _entry(font, "/Encoding")
                for entry in _entry(encoding, "/Differences"):
                    if isinstance(entry, int):
                        code = entry
                        continue
                    if name := re.fullmatch(r"/([A-Za-z](?:_[A-Za-z])+)(\..*)?", entry):
                        found[_family(font["/BaseFont"]), code] = name[1].replace("_", "")
                    code += 1
        return found


def _entry(holder: Any, key: str) -> Any:
    """Look a key up with square brackets, since pypdf's `get` does not follow references."""
    return holder[key] if isinstance(holder, dict) and key in holder else {}


def _fonts(page: Any) -> list[Any]:
    return [font.get_object() for font in _entry(page["/Resources"], "/Font").values()]


def _family(font_name: str) -> str:
    return re.sub(r"^/?([A-Z]{6}\+)?", "", font_name)


def _characters(layer: Any, glyphs: _Glyphs, page: int) -> list[str]:
    from pypdfium2 import raw

    handle, font = layer.raw, ctypes.create_string_buffer(256)
    codes = [raw.FPDFText_GetUnicode(handle, i) for i in range(layer.count_chars())]
    found = [chr(code) if code <= 0x10FFFF else _UNREAD for code in codes]
    unmapped = [i for i in range(len(codes)) if raw.FPDFText_HasUnicodeMapError(handle, i) == 1]
    letters = glyphs.letters(page) if unmapped else {}
    for i in unmapped:
        raw.FPDFText_GetFontInfo(handle, i, font, len(font), None)
        name = _family(font.value.decode(errors="replace"))
        # Many fonts that name no letters have them at their usual codes.
        found[i] = letters.get((name, codes[i]), found[i] if found[i].isprintable() else _UNREAD)
    return found


def _upright_text(page: Any) -> Any:
    """Turn sideways text upright before reading it, or PDFium reverses and breaks its lines."""
    from pypdfium2 import PdfMatrix, raw

    page.set_rotation(0)
    layer = page.get_textpage()
    angles = (
        raw.FPDFText_GetCharAngle(layer, i) for i in range(0, layer.count_chars(), _ANGLE_STEP)
    )
    turns = mode([round(angle / (math.pi / 2)) % 4 for angle in angles] or [0])
    if not turns:
        return layer
    x, y = page.get_width() / 2, page.get_height() / 2
    back = PdfMatrix().translate(-x, -y).rotate(90 * turns, ccw=True).translate(x, y)
    for drawn in page.get_objects(max_depth=1):
        drawn.transform(back)
    return page.get_textpage()


def _baseline_and_size(layer: Any, index: int) -> tuple[float, float]:
    from pypdfium2 import raw

    matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(layer, index, matrix)
    raw.FPDFText_GetCharOrigin(layer, index, x, y)
    return y.value, abs(raw.FPDFText_GetFontSize(layer, index)) * math.hypot(matrix.c, matrix.d)


def _with_filled_fields(document: Any, number: int) -> Any:
    """Flatten form fields and typed notes into the page, so that their text is read with it."""
    from pypdfium2 import raw

    page = document[number]
    if (
        raw.FPDFPage_GetAnnotCount(page)
        and raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY) == raw.FLATTEN_SUCCESS
    ):
        page.close()
        return document[number]
    return page


def _lines(document: Any, number: int, glyphs: _Glyphs) -> list[Line]:
    page, lines = _with_filled_fields(document, number), []
    layer = _upright_text(page)
    characters = _characters(layer, glyphs, number)
    for match in _LINE.finditer("".join(character[0] for character in characters)):
        first, last = match.start(), match.start() + len(match[0].rstrip()) - 1
        text = "".join(characters[first : last + 1]).translate(_LIGATURES).replace("\0", "")
        # The middle of a line is seldom a raised number or a large initial.
        words = [first + word.start() for word in re.finditer(r"\S+", match[0])]
        samples = [_baseline_and_size(layer, i) for i in (first, words[len(words) // 2], last)]
        baselines, sizes = map(sorted, zip(*samples, strict=True))
        whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        lines.append(Line(whole, baselines[1], round(sizes[1], 1)))
    page.close()
    return lines


def _bookmarks(document: Any) -> list[Bookmark]:
    from pypdfium2 import raw

    found = []
    for mark in document.get_toc():
        target = mark.get_dest()
        if target and (page := target.get_index()) is not None:
            view, place = target.get_view()
            top = place[1] if view == raw.PDFDEST_VIEW_XYZ and place[1:] and place[1] else math.inf
            found.append(Bookmark(" ".join(mark.get_title().split()), mark.level + 1, page, top))
    return found


def pages_and_bookmarks(data: bytes) -> tuple[list[list[Line]], list[Bookmark]]:
    with _PDFIUM:
        import pypdfium2  # a large native library

        try:
            with pypdfium2.PdfDocument(data) as document:
                glyphs = _Glyphs(data)
                pages = [_lines(document, number, glyphs) for number in range(len(document))]
                bookmarks = _bookmarks(document)
        except pypdfium2.PdfiumError as error:
            raise TopicsegError(f"It is a damaged or password-protected PDF. {error}") from error
    if unread := sum(line.text.count(_UNREAD) for page in pages for line in page):
        message = f"Its fonts do not say what {unread:,} of its letters are. They are {_UNREAD}."
        warnings.warn(message, stacklevel=2)
    return pages, bookmarks
