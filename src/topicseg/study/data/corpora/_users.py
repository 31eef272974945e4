"""Runs a user's reader, and checks the shape of what it yields."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from topicseg.core.errors import TopicsegError, about
from topicseg.core.options import true_or_false
from topicseg.formats.inputs.segmentations import record_sections
from topicseg.study.data.corpus import Document
from topicseg.study.runtime.user_code import call, import_function

_SHAPE = 'a list of segments, each a list of strings, such as [["One.", "Two."], ["Three."]]'


def _is_list_of(value: Any, kind: Any) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(item, kind) for item in value)


def _document(reader: str, number: int, given: Any) -> Document:
    record = given if isinstance(given, Mapping) else {"segments": given}
    label = f":{record['id']}" if "id" in record else ""
    segments = record.get("segments", "")
    with about(f"{reader}, document {number}{label}"):
        if not (_is_list_of(segments, list | tuple) and all(_is_list_of(s, str) for s in segments)):
            raise TopicsegError(f'It, or its "segments", must be {_SHAPE}, not {given!r:.60}.')
        dev = true_or_false("dev", record.get("dev"))
    # A corpus is sorted by name, so the number keeps the reader's order.
    return Document.of_sections(f"{number:06}{label}", record_sections(segments), dev=dev)


def users_documents(reader: str, path: Path, params: Mapping[str, Any]) -> list[Document]:
    function = import_function(reader)
    found = call(reader, lambda: function(path, **params))  # a parameter may be called `path`
    if not isinstance(found, Iterable) or isinstance(found, str | Mapping):
        raise TopicsegError(f"{reader} must yield documents, each {_SHAPE}, not {found!r:.60}.")
    return [_document(reader, number, x) for number, x in enumerate(call(reader, list, found), 1)]
