"""French Wikinews: one item is one segment."""

import re
from collections.abc import Iterator, Mapping

from topicseg.study.data.corpus import Document
from topicseg.text.sentences import split_sentences

_DATELINE = re.compile(r"^[^\n]{0,20}\d{4}[^\n–]{0,30}\.\s*–", re.MULTILINE)
_MIN_WORDS, _MAX_WORDS = 150, 800


def read(files: Mapping[str, bytes], *, any_length: bool = False) -> Iterator[Document]:
    """The title and the dateline give the boundary away. Items with no dateline are score lists."""
    for name in files:
        text = files[name].decode()
        dateline = _DATELINE.search(text)
        body = text[dateline.end() :] if dateline else ""
        if any_length or _MIN_WORDS <= len(body.split()) <= _MAX_WORDS:
            yield Document.of_sections(name, [split_sentences(body, "fr")])
