"""Reads texts whose segments are marked, for `evaluate`, `fit` and the study."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from topicseg.core.errors import TopicsegError, about
from topicseg.core.segmentation import Named, Segmentation, of_segments
from topicseg.formats.markdown import markdown_blocks
from topicseg.io.decoding import decode, json_lines
from topicseg.io.files import read_bytes, walk
from topicseg.text.language import detect_language
from topicseg.text.sentences import split_sentences

# --- Splits texts whose segments are marked: Choi's format, Markdown headings and JSON records.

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


# --- Reads the segmentations that `evaluate` compares, and the examples that `fit` learns from.

_NOT_LENGTHS = re.compile(r"[^\s\d,;\[\]]")
_JSON = re.compile(r"\s*+(\[\s*+)?\{")
_LONGEST_NUMBER = 12


def _is_lengths(text: str) -> bool:
    return not _NOT_LENGTHS.search(text) and any(map(str.isdecimal, text))


def _of_lengths(text: str) -> list[Segmentation]:
    """Read segment lengths, one document a line. A single column of numbers is one document."""
    rows = re.findall(r"\[[^\[\]]*\]", text) or [line for line in text.splitlines() if line.strip()]
    numbers = [[int(n[:_LONGEST_NUMBER]) for n in re.findall(r"\d+", row)] for row in rows]
    is_column = "[" not in text and all(len(row) <= 1 for row in numbers)
    return list(map(of_segments, [[n for row in numbers for n in row]] if is_column else numbers))


def _of_record(record: dict[str, Any]) -> Segmentation:
    segments = record.get("segments")
    if not isinstance(segments, list) or not segments or isinstance(segments[0], int):
        return of_segments(segments or ())
    if not isinstance(segments[0], dict):
        return of_segments(map(len, record_sections(segments)))
    try:
        return of_segments(s["last_unit"] - s["first_unit"] + 1 for s in segments)
    except (KeyError, TypeError) as error:
        raise TopicsegError('Each segment needs a "first_unit" and a "last_unit".') from error


def _sections(text: str, path: str) -> Sections:
    is_markdown = Path(path).suffix.lower() in (".md", ".markdown")
    return markdown_sections(text) if is_markdown else choi_sections(text)


def _of_file(text: str, path: str) -> list[Named]:
    if _JSON.match(text):
        records = [record for _, record in json_lines(text)]
        fallback = path if len(records) == 1 else ""
        names = (r.get("id", r.get("name", r.get("source", fallback))) for r in records)
        return [Named(str(name), _of_record(r)) for name, r in zip(names, records, strict=True)]
    if _is_lengths(text):
        found = _of_lengths(text)
        return [Named(path if len(found) == 1 else "", split) for split in found]
    if re.match(r"[\s\d,;\[\]]{20}", text) and "====" not in text and text.count("\n") < 2:
        raise TopicsegError(
            f"Lengths must be whole numbers, but it holds {text.split()[-1][:20]!r}."
        )
    return [Named(path, of_segments(map(len, _sections(text, path))))]


def _texts(argument: str) -> Iterator[tuple[str, str]]:
    paths = map(str, walk(Path(argument)).files) if os.path.isdir(argument) else [argument]  # noqa: PTH112
    for path in paths:
        with about(path[:200]):
            text = decode(read_bytes(path))
        yield path, text


def read_segmentations(argument: str) -> list[Named]:
    """Read lengths such as "6,3,4", a file, or the files of a folder in order of name."""
    if _is_lengths(argument) and not os.path.exists(argument):  # noqa: PTH110 - pathlib raises on long names
        return [Named("", split) for split in _of_lengths(argument)]
    found = []
    for path, text in _texts(argument):
        with about(path):
            found += _of_file(text, path)
    return found


def read_examples(argument: str) -> list[Sections]:
    """Read segmented documents from a file or a folder, in any corpus format."""

    def texts_of(record: dict[str, Any]) -> list[Any]:
        if not isinstance(record.get("segments"), list):
            raise TopicsegError('Each record needs a list of "segments".')
        return [part.get("text") if isinstance(part, dict) else part for part in record["segments"]]

    found = []
    for path, text in _texts(argument):
        with about(path):
            if _JSON.match(text):
                found += [record_sections(texts_of(record)) for _, record in json_lines(text)]
            else:
                found.append(_sections(text, path))
    return found
