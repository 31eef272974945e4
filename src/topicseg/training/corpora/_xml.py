"""Reading the prose of XML whose sections are nested elements."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from lxml import etree

from topicseg.io.archives import Element
from topicseg.training.corpora._prose import Paragraph, Section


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
