"""Sittings of Spain's Congress in TEI: a paragraph is a unit, and an agenda item a segment."""

from collections.abc import Mapping

import regex

from topicseg.io.archives import Element, parse_xml
from topicseg.study.data.corpus import Document
from topicseg.training.corpora import (
    Paragraph,
    Section,
    divided,
    document_of,
    remove,
    text_of,
    words_in,
)

# Most headings are not marked up: they are runs of capitals, some glued to the end of a speech.
_HEADING = regex.compile(r"(?:^|(?<=[.?!)]) )[-— ]*\p{Lu}{2}[^\p{Ll}]{25,}$")
_LONGEST_VOTE = 500  # words


def _is_vote(section: Section) -> bool:
    counted = any("votos emitidos" in paragraph.text.lower() for paragraph in section)
    return counted and words_in(section) < _LONGEST_VOTE


def _sitting(name: str, root: Element) -> Document:
    remove(root, lambda element: any(parent.tag == "seg" for parent in element.iterancestors()))
    sections: list[Section] = []
    for element in root.iter("div", "seg"):
        if element.tag == "div":
            sections.append([])
            continue
        said, headings = _HEADING.subn("", text_of(element))
        sections[-1].append(Paragraph(said, element.getparent().get("who", "chair")))
        if headings:
            sections.append([])
    return document_of(name, [s for s in sections if not _is_vote(s)], "es", by_sentence=False)


def read(files: Mapping[str, bytes]) -> list[Document]:
    return divided(_sitting(name, parse_xml(files[name])) for name in files)
