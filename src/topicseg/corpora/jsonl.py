"""JSON Lines: one document a line, with "segments" or, for themes, "text" and "label"."""

from collections.abc import Iterator, Mapping
from typing import Any

from topicseg.corpus import Document
from topicseg.errors import TopicsegError, about
from topicseg.text.decoding import decode
from topicseg.text.language import detect_language
from topicseg.text.records import json_lines
from topicseg.text.sentences import split_sentences


def _sentences(segment: Any) -> list[str]:
    if isinstance(segment, str):
        return split_sentences(segment, detect_language(segment))
    if isinstance(segment, list) and all(isinstance(unit, str) for unit in segment):
        return [unit for unit in segment if unit.strip()]
    raise TopicsegError("A segment must be a text or a list of sentences.")


def _document(name: str, record: dict[str, Any]) -> Document:
    dev = record.get("dev") is True
    if isinstance(record.get("segments"), list):
        return Document.of_sections(name, map(_sentences, record["segments"]), dev=dev)
    if isinstance(record.get("text"), str) and "label" in record:
        return Document.of_sections(name, [[record["text"]]], [str(record["label"])], dev=dev)
    raise TopicsegError('It needs a list of "segments", or a "text" and a "label".')


def read(files: Mapping[str, bytes]) -> Iterator[Document]:
    for name in files:
        with about(name):
            for line, record in json_lines(decode(files[name])):
                with about(f"line {line}"):
                    yield _document(f"{name}:{line:06}", record)
