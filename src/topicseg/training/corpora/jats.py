"""Research articles in JATS. A translation within an article is a document of its own."""

import re
from collections.abc import Iterator, Mapping, Sequence

from topicseg.io.archives import Element, parse_xml
from topicseg.study.data.corpus import Document
from topicseg.training.corpora import Markup, divided, document_of, remove, text_of, words_in

_JATS = Markup("sec", ("p",))
_NOT_PROSE = {"title", "label", "fig", "fig-group", "table-wrap", "table-wrap-group", "boxed-text"}
_NOT_PROSE |= {"disp-formula", "inline-formula", "supplementary-material"}
_BACK_MATTER = re.compile(
    r"supporting information|supplementary|data availab|disponibilidade? de dados"
    r"|disponibilidad de datos|preprint",
    re.IGNORECASE,
)
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_FEWEST_WORDS = 20


def _is_unwanted(element: Element) -> bool:
    if element.tag == "sec":
        return any(_BACK_MATTER.search(text_of(title)) for title in element.findall("title"))
    is_citation = element.tag == "xref" and not re.search(r"[^\W\d]", text_of(element))
    return is_citation or element.tag in _NOT_PROSE


def _documents(name: str, root: Element) -> Iterator[Document]:
    for article in [root, *root.findall("sub-article[@article-type='translation']")]:
        language = article.get(_LANGUAGE, "en").lower()
        for body in article.findall("body"):
            remove(body, _is_unwanted)
            kept = [s for s in _JATS.sections(body, depth=1) if words_in(s) >= _FEWEST_WORDS]
            yield document_of(f"{name}:{language}", kept, language, by_sentence=True)


def read(files: Mapping[str, bytes], *, without: Sequence[str] = ()) -> list[Document]:
    names = (name for name in files if name not in without)
    return divided(found for name in names for found in _documents(name, parse_xml(files[name])))
