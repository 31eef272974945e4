"""JSON Lines: one document a line, with "segments" or, for themes, "text" and "label"."""

from collections.abc import Iterator, Mapping
from typing import Any

from topicseg.core.errors import TopicsegError, about
from topicseg.formats.inputs.segmentations import record_sections
from topicseg.io.decoding import decode, json_lines
from topicseg.study.data.corpus import Document


def record_document(name: str, record: dict[str, Any]) -> Document:
    dev = record.get("dev") is True
    if isinstance(record.get("segments"), list):
        return Document.of_sections(name, record_sections(record["segments"]), dev=dev)
    if isinstance(record.get("text"), str) and "label" in record:
        return Document.of_sections(name, [[record["text"]]], [str(record["label"])], dev=dev)
    raise TopicsegError('It needs a list of "segments", or a "text" and a "label".')


def read(files: Mapping[str, bytes]) -> Iterator[Document]:
    for name in files:
        with about(name):
            for line, record in json_lines(decode(files[name])):
                with about(f"line {line}"):
                    yield record_document(f"{name}:{line:06}", record)
