"""One reader for each training corpus, and here what they share."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from lxml import etree
from markdown_it import MarkdownIt
from mdit_py_plugins.front_matter import front_matter_plugin

from topicseg.io.archives import Element
from topicseg.study.data.corpus import Document
from topicseg.text.sentences import split_sentences
from topicseg.text.words import count_words

# --- Turns sections of paragraphs into a document, and tags it with its language and layout.


class Paragraph(NamedTuple):
    text: str
    speaker: str = ""
    heading: str = ""  # of its section


Section = list[Paragraph]


def under(heading: str, paragraphs: Iterable[Paragraph]) -> Section:
    return [paragraph._replace(heading=" ".join(heading.split())) for paragraph in paragraphs]


def words_in(*sections: Section) -> int:
    return sum(count_words(paragraph.text) for section in sections for paragraph in section)


def document_of(
    name: str, sections: Iterable[Sequence[Paragraph]], language: str, *, by_sentence: bool
) -> Document:
    """Make a document. Its tags `paragraphs` and `speakers` list the units where a new one starts.

    `headings` has one for each segment, which is empty where it is not known.
    """
    headings: list[str] = []
    found: list[list[str]] = []
    paragraphs, speakers, size, last_speaker = [], [], 0, ""
    for section in sections:
        found.append([])
        for text, speaker, _ in section:
            plain = " ".join(text.split())
            units = split_sentences(plain, language) if by_sentence else [plain]
            if not any(units):
                continue
            paragraphs.append(size)
            if speaker and speaker != last_speaker:
                speakers.append(size)
                last_speaker = speaker
            found[-1] += units
            size += len(units)
        headings += [section[0].heading] if found[-1] else []
    tags = {"language": language, "paragraphs": paragraphs, "speakers": speakers}
    return Document.of_sections(name, found, tags=tags | {"headings": headings})


def divided(documents: Iterable[Document]) -> list[Document]:
    """Keep the documents of three or more segments. With fewer, headings seldom mark the topics."""
    return [document for document in documents if document.gold.count >= 3]


# --- The prose of Markdown as it stands in the sources of web sites.

_PARSER = MarkdownIt("commonmark").enable("table").use(front_matter_plugin)
_NOT_PROSE = re.compile(
    r"(?s:\{%.*?%\}|\{\{.*?\}\}|<(aside|figure)\b.*?</\1>)|\{[.:#][^}\n]*\}"
    r"|(?m:^\[\^[^\]]*\]:.*)|\[\^[^\]]*\]"  # footnotes, and their marks
)


class MarkdownBlock(NamedTuple):
    text: str
    source: str  # with its markup
    level: int  # of a heading, and 0 for a paragraph


def blocks_of(data: bytes) -> Iterator[MarkdownBlock]:
    """Yield headings, paragraphs and list items, without code, tables, images or link targets."""
    tokens = _PARSER.parse(_NOT_PROSE.sub("", data.decode("utf-8-sig", "replace")))
    for opening, inline in pairwise(tokens):
        if opening.type in ("heading_open", "paragraph_open"):
            pieces = (
                " " if child.type.endswith("break") else child.content
                for child in inline.children or ()
                if child.type not in ("image", "html_inline")
            )
            text = re.sub(r"https?://\S+", "", "".join(pieces)).strip()
            level = int(opening.tag[1]) if opening.type == "heading_open" else 0
            yield MarkdownBlock(text, inline.content.strip(), level)


# --- Reading the prose of XML whose sections are nested elements.


def remove(root: Element, is_unwanted: Callable[[Element], bool]) -> None:
    """Remove the unwanted elements, but keep the text that follows each."""
    for element in list(filter(is_unwanted, root.iterdescendants(etree.Element))):
        element.clear(keep_tail=True)


def text_of(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


@dataclass(frozen=True)
class Markup:
    section: str
    paragraphs: tuple[str, ...]

    def _paragraphs(self, element: Element, depth: int) -> Iterator[Paragraph | None]:
        """Yield the paragraphs in order, and None at the start of each section."""
        for child in element:
            if child.tag in self.paragraphs:
                yield Paragraph(text_of(child))
            elif child.tag == self.section and depth:
                yield None
                yield from self._paragraphs(child, depth - 1)
            else:
                yield from self._paragraphs(child, depth)

    def sections(self, element: Element, depth: int) -> list[Section]:
        """Return the sections. Those nested deeper than `depth` stay in their parent."""
        found: list[Section] = [[]]
        for paragraph in self._paragraphs(element, depth):
            if paragraph is None:
                found.append([])
            else:
                found[-1].append(paragraph)
        return found
