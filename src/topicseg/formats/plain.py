"""Plain text."""

from collections.abc import Iterator
from dataclasses import replace

from topicseg.document.content import Content
from topicseg.document.records import Record, is_chat_notice
from topicseg.formats import markdown
from topicseg.formats.base import File, Format
from topicseg.text.blocks import paragraph_blocks, with_line_feeds
from topicseg.text.masks import markup_spans

FORMAT = Format(("text",), ("txt", "text", "rst", "log", "ref"))


def content_of(source: str, given: str, is_markdown: bool = False) -> Content:
    if is_markdown:
        return markdown.content_of(source, given)
    text = with_line_feeds(given)
    blocks, masked = paragraph_blocks(text), sorted(markup_spans(text))
    return Content(source, text, blocks, masked=masked, as_given=given).with_speakers()


def read(file: File) -> Iterator[Content]:
    yield content_of(file.source, file.text, file.markdown)


def record_content(name: str, record: Record, key: str, is_markdown: bool) -> Content:
    """Make a document of the text under `key`. The document keeps the record's other fields."""
    content = content_of(name, record.get(key) or "", is_markdown)
    masked = [(0, len(content.text))] if is_chat_notice(record) else content.masked
    return replace(content, fields=record, text_field=key, masked=masked)
