"""Word documents: the body, the parts that it embeds, and its notes.

Converters keep the elements that they know and drop the rest. Here every run of text is read,
whatever element it lies in, so a feature that is not known costs no word.
"""

import email
import email.policy
import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from zipfile import ZipFile

from topicseg.document.boilerplate import Boilerplate
from topicseg.document.content import Content, Part
from topicseg.document.tables import WIDEST_SPAN, only_lays_out, table_parts
from topicseg.errors import warn
from topicseg.formats import html
from topicseg.formats.base import File, Format
from topicseg.formats.docx.numbering import Numbering
from topicseg.formats.docx.styles import Styles
from topicseg.formats.html.boilerplate import shown_blocks
from topicseg.formats.timed_text import guessed_transcript
from topicseg.io import archives
from topicseg.io.decoding import decode
from topicseg.io.xml import Element, attribute, parse_xml
from topicseg.text.spacing import raised, unwrapped

FORMAT = Format(("docx",), ("docx",))
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": " "}
# Settings, a field's code, deleted text, and the second copy of a drawing.
_NOT_TEXT = {"pPr", "rPr", "instrText", "del", "moveFrom", "Fallback"}
_MARGINS = {"header": "running head", "footer": "running head", "comments": "comment"}


def _kept(element: Element) -> Iterator[Element]:
    return (child for child in element if child.tag not in _NOT_TEXT)


def _columns(element: Element, setting: str) -> int:
    """Return how many columns a cell spans, or a row skips."""
    found = element.find(setting)
    return 0 if found is None else min(int(attribute(found, "val") or 0), WIDEST_SPAN)


def _with_listings(parts: Iterator[Part]) -> list[Part]:
    """Join consecutive lines of code, which Word keeps as paragraphs. A table is no code."""
    joined: list[Part] = []
    for is_code, run in groupby(parts, lambda part: part.kind == "solid" and not part.has_header):
        if is_code:
            joined.append(Part("\n".join(part.text for part in run), "solid", is_code=True))
        else:
            joined += run
    return [part for part in joined if part.text.strip()]


@dataclass
class _Document:
    archive: ZipFile
    boilerplate: Boilerplate
    notes: list[tuple[str, str | None]] = field(default_factory=list)  # as they are referred to

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """Return the kind and the name of each part that `part` links to, by the link's id."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if listing not in self.archive.namelist():
            return {}
        return {
            link.get("Id"): (
                posixpath.basename(link.get("Type")),
                archives.member(folder, link.get("Target")),
            )
            for link in parse_xml(self.archive.read(listing))
        }

    @cached_property
    def _main(self) -> str:
        return dict(self._links("").values()).get("officeDocument", "word/document.xml")

    @cached_property
    def _linked(self) -> dict[str, tuple[str, str]]:
        return self._links(self._main)

    def _roots(self, kind: str) -> list[Element]:
        names = [name for found, name in self._linked.values() if found == kind]
        present = (n for n in names or [f"word/{kind}.xml"] if n in self.archive.namelist())
        return [parse_xml(self.archive.read(name)) for name in present]

    @cached_property
    def _styles(self) -> Styles:
        return Styles([style for root in self._roots("styles") for style in root.iter("style")])

    @cached_property
    def _numbering(self) -> Numbering:
        return Numbering(self._roots("numbering"))

    def _text(self, element: Element, boxes: list[Part]) -> str:
        """Return an element's running text. Text boxes and diagrams go to `boxes` instead."""
        text = ""
        for child in _kept(element):
            if child.tag == "t":
                text += child.text or ""
            elif child.tag in _CHARACTERS:
                text += _CHARACTERS[child.tag]
            elif child.tag in ("footnoteReference", "endnoteReference"):
                self.notes.append((child.tag.removesuffix("Reference"), attribute(child, "id")))
                text += f"[{len(self.notes)}]"
            elif child.tag == "txbxContent":
                boxes += self._parts(child)
            elif child.tag in ("relIds", "chart"):
                _, name = self._linked[attribute(child, "dm") or attribute(child, "id") or ""]
                boxes += self._parts(parse_xml(self.archive.read(name)))
            else:
                text += self._inline(child, text, self._text(child, boxes))
        return text

    def _inline(self, element: Element, before: str, text: str) -> str:
        if element.tag == "rt":
            return "" if self.boilerplate.try_remove("reading aid", text) else f" {text} "
        if element.tag == "oMath":
            warn("Its equations are read as plain symbols, with no layout.")
        if element.tag in ("oMath", "num", "den", "sup", "sub"):
            return f" {text} "
        if element.tag == "r" and self._styles.is_hidden(element):
            return "" if self.boilerplate.try_remove("hidden", text) else text
        return (
            raised(before, text) if element.tag == "r" and self._styles.is_raised(element) else text
        )

    def _paragraph(self, paragraph: Element) -> Iterator[Part]:
        boxes: list[Part] = []
        number = self._numbering.next_number(*self._styles.place_in_list(paragraph))
        number = f"{number} " if number else ""
        text, level = self._text(paragraph, boxes), self._styles.heading_level(paragraph)
        if self._styles.is_contents(paragraph) and self.boilerplate.try_remove("contents", text):
            pass
        elif self._styles.is_code(paragraph):
            yield Part(text, "solid")
        elif level:
            yield Part(unwrapped(text), "heading", level, number=number)
        else:
            yield Part("\n".join(map(unwrapped, text.split("\n"))).strip(), number=number)
        yield from boxes

    def _within(self, element: Element, tag: str) -> Iterator[Element]:
        """Yield the rows or cells of an element, even if a content control wraps them."""
        for child in _kept(element):
            yield from [child] if child.tag == tag else self._within(child, tag)

    def _table(self, table: Element) -> Iterator[Part]:
        rows, parts = [], []
        for row in self._within(table, "tr"):
            texts = [""] * _columns(row, "trPr/gridBefore")
            for cell in self._within(row, "tc"):
                own = list(self._parts(cell))
                texts.append(unwrapped("\n".join(part.shown for part in own)))
                texts += [""] * (_columns(cell, "tcPr/gridSpan") - 1)
                parts += own
            rows.append(texts)
        is_layout = only_lays_out(rows) or any(part.kind == "heading" for part in parts)
        yield from parts if is_layout else table_parts(rows, has_header=True)

    def _embedded(self, name: str) -> Iterator[Part]:
        data, suffix = self.archive.read(name), name.rpartition(".")[2].lower()
        if data.startswith(b"PK"):
            yield from _parts_of(data, self.boilerplate)
        elif suffix == "txt":
            yield from map(Part, decode(data).splitlines())
        elif suffix in ("htm", "html", "xhtml", "mht", "mhtml"):
            if suffix.startswith("mht"):
                mail = email.message_from_bytes(data, policy=email.policy.default)
                data = (mail.get_body(("html", "plain")) or mail).get_payload(decode=True)  # type: ignore[assignment]
            blocks = shown_blocks(decode(data, is_html=True), self.boilerplate)
            yield from (block.part for block in blocks)
        else:
            self.boilerplate.pass_over(f"Its embedded part {name} cannot be read, and is left out.")

    def _parts(self, element: Element) -> Iterator[Part]:
        for child in _kept(element):
            if child.tag in ("p", "oMathPara"):
                yield from self._paragraph(child)
            elif child.tag == "tbl":
                yield from self._table(child)
            elif child.tag == "altChunk":
                yield from self._embedded(self._linked[attribute(child, "id") or ""][1])
            else:
                yield from self._parts(child)

    def _notes(self) -> Iterator[Part]:
        roots = (*self._roots("footnotes"), *self._roots("endnotes"))
        notes = {(note.tag, attribute(note, "id")): note for root in roots for note in root}
        for key in (*self.notes, *notes):
            if key in notes and attribute(notes[key], "type") in (None, "normal"):
                yield from self._parts(notes.pop(key))

    def parts(self) -> Iterator[Part]:
        yield from self._parts(parse_xml(self.archive.read(self._main)))
        yield from self._notes()
        for kind, reason in _MARGINS.items():
            for part in (part for root in self._roots(kind) for part in self._parts(root)):
                if not self.boilerplate.try_remove(reason, part.text):
                    yield part


def _parts_of(data: bytes, boilerplate: Boilerplate) -> list[Part]:
    with archives.opened(data, "DOCX") as archive:
        return _with_listings(_Document(archive, boilerplate).parts())


def read(file: File) -> Iterator[Content]:
    parts = _parts_of(file.data, file.boilerplate)
    timed = guessed_transcript(file, "".join(f"{part.text}\n\n" for part in parts))  # as from Teams
    yield timed or html.content_of(file.source, parts)
