"""Markdown whose headings are the gold. They, code and tables never reach a segmenter."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from annotated_types import Interval

from topicseg.corpus import Document
from topicseg.errors import about
from topicseg.text.decoding import decode
from topicseg.text.language import detect_language
from topicseg.text.markdown import markdown_blocks
from topicseg.text.sentences import split_sentences


def sections(text: str, deepest: int = 6) -> list[list[str]]:
    language = detect_language(text)
    found: list[list[str]] = [[]]
    for block in markdown_blocks(text):
        if block.kind == "heading" and block.level <= deepest:
            found.append([])
        elif block.kind == "prose":
            found[-1] += split_sentences(" ".join(text[block.start : block.end].split()), language)
    return [section for section in found if section]


def read(
    files: Mapping[str, bytes], *, deepest: Annotated[int, Interval(ge=1, le=6)] = 6
) -> Iterator[Document]:
    """Headings below the level `deepest` are dropped without opening a segment."""
    for name in files:
        with about(name):
            yield Document.of_sections(name, sections(decode(files[name]), deepest))
