"""The text of a PDF file."""

import re
from collections import Counter

import pypdfium2

from topicseg.errors import TopicsegError

# PDFium's marks for a hyphen that only breaks a word across lines.
_SOFT_HYPHEN = re.compile(r"[\x02\ufffe]\s*")


def _without_running_heads(pages: list[list[str]]) -> list[list[str]]:
    """Drop first and last lines that, numbers aside, recur on most pages."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line.strip())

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


def pdf_text(data: bytes) -> str:
    try:
        with pypdfium2.PdfDocument(data) as document:
            texts = [page.get_textpage().get_text_range() for page in document]
    except pypdfium2.PdfiumError as error:
        raise TopicsegError(f"It is a damaged or password-protected PDF. {error}") from error
    if not "".join(texts).strip():
        raise TopicsegError("The PDF holds no text. If it is a scan, run OCR on it first.")
    pages = _without_running_heads([_SOFT_HYPHEN.sub("", text).splitlines() for text in texts])
    return "".join(f"{line}\n" for page in pages for line in page)
