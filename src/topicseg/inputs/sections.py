"""Splits texts whose segments are marked: Choi's format, Markdown headings and JSON records."""

import re
from typing import Any

from topicseg.errors import TopicsegError
from topicseg.formats.markdown import markdown_blocks
from topicseg.text.language import detect_language
from topicseg.text.sentences import split_sentences

Sections = list[list[str]]

# Wiki-727K's separators go on with ",level,title", which would give the boundary away.
_SEPARATOR = re.compile(r"^[ \t]*={8,}(?:,(\d+)?.*)?[ \t]*$")
_PLACEHOLDER = re.compile(r"\*\*\*\w+\*\*\*")


def choi_sections(text: str, levels: range | None = None) -> Sections:
    """Split a text in Choi's format.

    With `levels`, a deeper separator opens no section, and the text under a higher one is dropped.
    """
    found: Sections = [[]]
    is_kept = True
    for line in re.split(r"\r\n?|\n", _PLACEHOLDER.sub("", text)):
        if separator := _SEPARATOR.match(line):
            level = int(separator[1]) if levels and separator[1] else None
            if not (levels and level and level >= levels.stop):
                found.append([])
                is_kept = not (levels and level) or level in levels
        elif line.strip() and is_kept:
            found[-1].append(line.strip())
    return [section for section in found if section]


def markdown_sections(text: str, deepest: int = 6) -> Sections:
    """Split Markdown at its headings into lists of sentences, without headings, code or tables."""
    language = detect_language(text)
    found: Sections = [[]]
    for block in markdown_blocks(text):
        if block.kind == "heading" and block.level <= deepest:
            found.append([])
        elif block.kind == "prose":
            found[-1] += split_sentences(" ".join(text[block.start : block.end].split()), language)
    return [section for section in found if section]


def record_sections(segments: list[Any]) -> Sections:
    def sentences(segment: Any) -> list[str]:
        if isinstance(segment, str):
            return split_sentences(segment, detect_language(segment))
        if isinstance(segment, list | tuple) and all(isinstance(unit, str) for unit in segment):
            return [unit for unit in segment if unit.strip()]
        raise TopicsegError("A segment must be a text or a list of sentences.")

    return [section for section in map(sentences, segments) if section]
