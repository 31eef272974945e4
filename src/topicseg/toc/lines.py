"""Reads the lines of a table of contents: ours, a YouTube chapter list, or our JSON."""

import re
from collections.abc import Iterator
from os import PathLike, fspath
from typing import Any, NamedTuple

from topicseg.document.cues import seconds
from topicseg.errors import TopicsegError, about
from topicseg.io.decoding import decode
from topicseg.io.json_lines import json_lines
from topicseg.io.paths import read_bytes
from topicseg.options import MAX_LEVELS

_TIME = r"[(\[]?(\d{1,4}(?::[0-5]\d){1,2})(?:\s*[-–—]\s*\d+(?::\d\d){1,2})?[)\]]?"
_TIME_FIRST = re.compile(rf"(?:[-*•]\s+|\d+[.)]\s+)?{_TIME}(?:\s*[-–—:|]\s+|\s+|$)(.*)")
_TIME_LAST = re.compile(rf"(?:[-*•]\s+)?(.*?)(?:\s*[-–—:|])?\s+{_TIME}")
_QUOTED = re.compile(r"(.*)\|\s*[\"“„«](.*)[\"”“»](?:\s*\((\d{1,9})\))?")
_UNQUOTED = re.compile(r"(.*)\|(.*)()")  # the empty group stands for the occurrence
_LONGEST_LINE = 2000


class Line(NamedTuple):
    name: str  # for messages
    level: int
    title: str
    time: float | None = None
    words: str = ""
    occurrence: int | None = None  # of those words, from 1
    offset: int | None = None  # from JSON, where `words` is the exact text that stands there


def _line(name: str, level: int, text: str, is_timed: bool) -> Line:
    quoted = _QUOTED.fullmatch(text)
    if not quoted and not (is_timed and (_TIME_FIRST.match(text) or _TIME_LAST.fullmatch(text))):
        quoted = _UNQUOTED.fullmatch(text)
    title, words, occurrence = quoted.groups() if quoted else (text, "", "")
    time = None
    if is_timed and (found := _TIME_FIRST.fullmatch(title.strip())):
        time, title = seconds(found[1]), found[2]
    elif is_timed and not quoted and (found := _TIME_LAST.fullmatch(title)):
        time, title = seconds(found[2]), found[1]
    return Line(
        name, level, title.strip(), time, words.strip(), int(occurrence) if occurrence else None
    )


def _typed_lines(text: str, is_timed: bool) -> Iterator[Line]:
    """Parse a typed table of contents. A line indented under another is one level below it."""
    above: list[int] = []
    for number, line in enumerate(text.splitlines(), 1):
        if plain := " ".join(line.split()):
            name = f"line {number} ({plain[:40]!r})"
            indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
            above = [*(other for other in above if other < indent), indent]
            if len(above) > MAX_LEVELS or len(plain) > _LONGEST_LINE:
                fault = "indented too deeply" if len(above) > MAX_LEVELS else "too long"
                raise TopicsegError(f"{name} is {fault}.")
            yield _line(name, len(above), plain, is_timed)


def _json_lines(segments: list[Any], prefix: str = "") -> Iterator[Line]:
    for number, segment in enumerate(segments, 1):
        overlap, title = segment.get("overlap", 0), " ".join(segment["title"].split())
        name, level = f"segment {prefix}{number} ({title[:40]!r})", prefix.count(".") + 1
        opening = str(segment["text"][overlap : overlap + 100])
        yield Line(name, level, title, words=opening, offset=int(segment["start"] + overlap))
        yield from _json_lines(segment.get("children", []), f"{prefix}{number}.")


def read_toc(path: str | PathLike[str]) -> str:
    with about(fspath(path)):
        text = decode(read_bytes(fspath(path)))
        if not text.strip():
            raise TopicsegError("It is empty. A table of contents has a line for each segment.")
        return text


def lines_of(text: str, is_timed: bool) -> list[Line]:
    if not re.match(r'\s*\{\s*"', text):
        return list(_typed_lines(text, is_timed))
    (_, document), *others = json_lines(text)
    if others:
        raise TopicsegError(
            "It holds the segments of several documents. Keep the line of this one."
        )
    try:
        return list(_json_lines(document["segments"]))
    except (LookupError, TypeError, AttributeError, ValueError, OverflowError) as error:
        raise TopicsegError("It is not the JSON that topicseg segment writes.") from error
