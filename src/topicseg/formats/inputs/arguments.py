"""Checks the strings, lists and records that are passed to the library, and makes documents."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from topicseg.core.errors import TopicsegError, about, warn
from topicseg.document.boilerplate import without_recurring_text
from topicseg.document.content import Content, Part
from topicseg.document.records import TEXT_NAMES, named
from topicseg.formats.inputs.files import inputs_under, read_documents
from topicseg.formats.plain import content_of, record_content

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def checked_text(text: Any, place: object = "") -> str:
    if not isinstance(text, str):
        subject = f"The text {place}" if place else "The text"
        raise TopicsegError(f"{subject} is a {type(text).__name__}, not a string.")
    if not text.isascii() and (half := _HALF_CHARACTER.search(text)):
        raise TopicsegError(f"A text holds half a character at {half.start()}. Decode it again.")
    return str(text)


def _check_sequence(values: Any, wanted: str) -> None:
    if hasattr(values, "columns"):
        raise TopicsegError(
            f"Pass {wanted}, such as one column, frame['text'], and not a whole table."
        )
    is_flat = isinstance(values, Iterable) and getattr(values, "ndim", 1) == 1
    if not is_flat or isinstance(values, str | bytes | bytearray | Mapping | set | frozenset):
        raise TopicsegError(f"Pass {wanted}, not a {type(values).__name__}.")


def units_content(units: Any) -> Content:
    _check_sequence(units, "a string, a Path or a list of strings in reading order")
    parts = (Part(checked_text(unit, f"at {i}"), "solid") for i, unit in enumerate(units))
    return Content.joined("", parts, "\n").with_speakers()


@dataclass(frozen=True)
class Reader:
    """Reads the texts that a user passes to the library, under the options for reading."""

    field: str | None = None
    markdown: bool = False
    keep_all: bool = False
    most_records: int | None = None

    def _path(self, path: os.PathLike[str]) -> Iterator[Content]:
        name = os.fspath(path)
        found = inputs_under([f"./{name}" if name == "-" else name])
        if found.passed_over:
            warn(found.note)
        notes = (found.note,) if found.passed_over else ()
        for file in found.files:
            with about(file):
                contents = read_documents(file, **vars(self))
            for content in contents:  # the first takes the note, for a page to show
                yield replace(content, unread=content.unread + notes) if notes else content
                notes = ()

    def _item(self, name: object, item: Any) -> Iterable[Content]:
        if isinstance(item, os.PathLike):
            return self._path(item)
        if not isinstance(item, Mapping):
            return [content_of(str(name), checked_text(item, f"at {name!r}"), self.markdown)]
        record = {str(key): value for key, value in item.items()}
        if not (key := named(record, [self.field] if self.field else TEXT_NAMES)):
            raise TopicsegError(
                f"The record at {name!r} has no key {self.field or 'text'!r}. Name one with field=."
            )
        checked_text(record[key], f"at {name!r}")
        return [record_content(str(record.get("id", name)), record, key, self.markdown)]

    def contents(self, texts: Any) -> list[Content]:
        """Read a path, or a list or mapping of strings, paths or records."""
        if isinstance(texts, os.PathLike):
            texts = [texts]
        if not isinstance(texts, Mapping):
            _check_sequence(texts, "a list of strings, a mapping of names to strings, or a Path")
        items = list(texts.items() if isinstance(texts, Mapping) else enumerate(texts))
        if self.most_records and len(items) > self.most_records:  # before any is parsed
            raise TopicsegError(
                f"There are {len(items):,} texts, and the limit is {self.most_records:,}."
            )
        found = [content for name, item in items for content in self._item(name, item)]
        return found if self.keep_all else without_recurring_text(found)
