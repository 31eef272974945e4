"""A Bible in USFM: a book is a document, a verse is a unit, and its editors' headings are gold."""

import re
from collections.abc import Mapping

from topicseg.study.data.corpus import Document
from topicseg.training.corpora import divided

_NOTES = re.compile(r"\\(f|bdit) .*?\\\1\*", re.DOTALL)
_NOT_VERSE = re.compile(r"(?m)^\\(?:c|d|ms\d?|mr|r)\b.*")
_HEADING, _VERSE = re.compile(r"(?m)^\\s\d?\b.*"), re.compile(r"\\v \S+")
_MARKER = re.compile(r"\\\+?\w+\*?")
_COLLECTIONS = re.compile(r"\\id (?:PSA|PRO)")  # Psalms and Proverbs


def _book(name: str, text: str) -> Document:
    """Chapters and paragraphs would give boundaries away, so they leave no trace."""
    body = _NOT_VERSE.sub("", _NOTES.sub("", text[text.index("\\c 1") :]))
    sections = [
        [" ".join(_MARKER.sub(" ", verse).split()) for verse in _VERSE.split(section)]
        for section in _HEADING.split(body)
    ]
    return Document.of_sections(name, [list(filter(None, section)) for section in sections])


def read(files: Mapping[str, bytes]) -> list[Document]:
    texts = {name: files[name].decode("utf-8-sig") for name in files}
    return divided(_book(name, t) for name, t in texts.items() if not _COLLECTIONS.search(t))
