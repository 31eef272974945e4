"""Applies a user's factor: a function from a document's segments to its new segments."""

import reprlib

from topicseg.core.errors import TopicsegError, about
from topicseg.study.data.corpus import Document
from topicseg.study.runtime.user_code import call, declared, import_function


def changed_by(path: str, document: Document, seed: int) -> Document:
    function = import_function(path)
    with about(document.name):
        given = list(map(list, document.sections))
        changed = call(path, function, given, **declared(function, {"seed": seed}))
        is_segments = isinstance(changed, list | tuple) and all(
            isinstance(segment, list | tuple) and all(isinstance(unit, str) for unit in segment)
            for segment in changed
        )
        sections = [[u for u in s if u.strip()] for s in changed] if is_segments else []
        if not any(sections):
            raise TopicsegError(
                f"{path} must return a list of segments, each a list of texts, and leave some "
                f"text. It returned {reprlib.repr(changed)}."
            )
    return Document.of_sections(document.name, sections)
