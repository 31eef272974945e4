"""Web pages."""

from collections.abc import Iterable, Iterator

from topicseg.document.content import Content, Part
from topicseg.formats.base import File, Format
from topicseg.formats.html.boilerplate import main_blocks
from topicseg.io.decoding import decode
from topicseg.io.xml import as_html

FORMAT = Format(
    ("html",), ("html", "htm", "xhtml"), r"(?is)(<\?xml[^>]*>\s*)?(<!doctype html|<html)"
)


def content_of(source: str, parts: Iterable[Part]) -> Content:
    return Content.joined(source, parts, "\n\n").with_speakers()


def read(file: File) -> Iterator[Content]:
    markup = decode(file.data, file.encoding, is_html=True)
    if file.source.lower().endswith(".xhtml") or markup.startswith("<?xml"):
        markup = as_html(file.data, "It", file.encoding)
    yield content_of(file.source, (block.part for block in main_blocks(markup, file.boilerplate)))
