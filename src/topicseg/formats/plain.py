"""Plain text."""

from collections.abc import Iterator

from topicseg.formats import markdown
from topicseg.formats.registry import File, Format
from topicseg.pipeline.content import Content

FORMAT = Format(("text",), ("txt", "text", "rst", "log", "ref"))


def content_of(source: str, text: str, is_markdown: bool = False) -> Content:
    return markdown.content_of(source, text) if is_markdown else Content.plain(source, text)


def read(file: File) -> Iterator[Content]:
    yield content_of(file.source, file.text, file.markdown)
