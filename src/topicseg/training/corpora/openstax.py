"""OpenStax textbooks in CNXML: a chapter is a document, and a module is a segment."""

from collections.abc import Iterator, Mapping

from topicseg.io.archives import Element, parse_xml
from topicseg.study.data.corpus import Document
from topicseg.training.corpora import Markup, Section, document_of, remove, under

_CNXML = Markup("section", ("para", "item"))
_NOT_PROSE = {"title", "note", "figure", "table", "example", "exercise", "equation", "footnote"}


def _is_unwanted(element: Element) -> bool:
    """Find the aims, summaries and questions, which would give a module's boundary away."""
    if element.tag == "list":
        return element.getparent().tag == "content" and element.getprevious() is None
    if element.tag == "section":
        return "class" in element.attrib
    return element.tag in _NOT_PROSE or element.tag == "math"


def _sections(module: Element, depth: int) -> list[Section]:
    if "class" in module.attrib:  # an introduction, a preface or an appendix
        return []
    title = module.findtext("title") or ""
    remove(module, _is_unwanted)
    sections = _CNXML.sections(module.find("content"), depth)
    return sections if depth else [under(title, section) for section in sections]


def read(files: Mapping[str, bytes], *, sections: bool = False) -> Iterator[Document]:
    """With `sections`, the top-level sections of each module are segments too."""
    # Two editions of one book share their modules, and the one with the shorter name is read.
    book = parse_xml(
        files[min((name for name in files if name.startswith("collections/")), key=len)]
    )
    chapters = [c for c in book.iter("subcollection") if c.find(".//subcollection") is None]
    for number, chapter in enumerate(chapters, 1):
        names = (
            f"modules/{module.get('document')}/index.cnxml" for module in chapter.iter("module")
        )
        found = [s for name in names for s in _sections(parse_xml(files[name]), int(sections))]
        language = book.findtext("metadata/language")
        yield document_of(f"chapter {number:02}", found, language, by_sentence=True)
