"""Word documents: the body, the parts that it embeds, and its notes.

Converters keep the elements that they know and drop the rest. Here every run of text is read,
whatever element it lies in, so a feature that is not known costs no word.
"""

import email
import email.policy
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from string import ascii_lowercase
from zipfile import ZipFile

from topicseg.core.errors import warn
from topicseg.document.boilerplate import Boilerplate
from topicseg.document.content import Content, Part
from topicseg.document.tables import WIDEST_SPAN, only_lays_out, table_parts
from topicseg.formats import html
from topicseg.formats.base import File, Format
from topicseg.formats.html import shown_blocks
from topicseg.formats.timed_text import guessed_transcript
from topicseg.io import archives
from topicseg.io.archives import Element, attribute, parse_xml
from topicseg.io.decoding import decode
from topicseg.text.words import raised, unwrapped

# --- Works out the numbers that Word shows before list items and headings, such as "4.2" or "(b)".
#
# The file holds only the rules for them, yet a contract's text refers to its clauses by number.

_ROMAN_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN_TENS = ("", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc")


def _value(element: Element | None, setting: str) -> str:
    return "" if element is None else attribute(element.find(setting), "val") or ""


def _by(name: str, elements: Sequence[Element]) -> dict[str | None, Element]:
    return {attribute(element, name): element for element in elements}


def _written(number: int, form: str) -> str:
    """Write a number in one of Word's forms. A rare form, or a very long list, gets digits."""
    if form.endswith("Letter") and 0 < number < 100:
        rounds, letter = divmod(number - 1, 26)
        text = ascii_lowercase[letter] * (rounds + 1)  # "aa" follows "z"
    elif form.endswith("Roman") and 0 < number < 100:
        text = _ROMAN_TENS[number // 10] + _ROMAN_ONES[number % 10]
    else:
        text = f"{number:02}" if form == "decimalZero" else str(number)
    return text.upper() if form.startswith("upper") else text


class Numbering:
    """Counts the paragraphs of each list. Lists that share a definition count on together."""

    def __init__(self, roots: Sequence[Element]) -> None:
        definitions = [found for root in roots for found in root.iter("abstractNum")]
        self._definitions = _by("abstractNumId", definitions)
        self._named = {_value(found, "styleLink"): found for found in definitions}
        self._lists = _by("numId", [found for root in roots for found in root.iter("num")])
        self._counts = defaultdict[Element, dict[int, int]](dict)  # by definition and level
        self._begun: set[tuple[str, int]] = set()

    def next_number(self, list_id: str, level: int) -> str:
        """Count a paragraph, and return its number as shown. A bullet is no number."""
        own = self._lists.get(list_id)
        definition = self._definitions.get(_value(own, "abstractNumId"))
        if style := _value(definition, "numStyleLink"):
            definition = self._named.get(style)
        if own is None or definition is None:
            return ""
        rules = _by("ilvl", [*definition.iter("lvl"), *own.iter("lvl")])  # the list's own prevail
        rule, counts = rules.get(str(level)), self._counts[definition]

        def start(at: int) -> int:
            return int(_value(rules.get(str(at)), "start") or 0)

        restart = _value(_by("ilvl", own.findall("lvlOverride")).get(str(level)), "startOverride")
        if restart and (list_id, level) not in self._begun:
            counts[level] = int(restart)
        else:
            counts[level] = counts[level] + 1 if level in counts else start(level)
        self._begun.add((list_id, level))
        for deeper in [other for other in counts if other > level]:
            del counts[deeper]

        def shown(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            is_legal = rule is not None and rule.find("isLgl") is not None  # "2.1" under "II"
            form = _value(rules.get(str(at)), "numFmt")
            return _written(
                counts.get(at, start(at)), "" if is_legal and "Zero" not in form else form
            )

        if _value(rule, "numFmt") in ("bullet", "none"):
            return ""
        return re.sub(r"%([1-9])", shown, _value(rule, "lvlText")[:100]).strip()


# --- Looks up whether a Word style makes a heading, a list, code, hidden text or a superscript.

_CODE = {"source code", "html preformatted", "preformatted text"}
_BODY_LEVEL = 9  # Word's outline has the levels 0 to 8, and this one is ordinary text


class Styles:
    def __init__(self, styles: Iterable[Element]) -> None:
        self._by_id = {attribute(style, "styleId"): style for style in styles}

    def _lineage(self, element: Element) -> Iterator[tuple[str, Element | None]]:
        """Yield the element, its style, that style's base, and so on, each with its name."""
        yield "", element
        key, seen = attribute(element.find(f"{element.tag}Pr/{element.tag}Style"), "val"), set()
        while key and key not in seen:
            seen.add(key)
            style = self._by_id.get(key)
            if style is None:
                yield key.lower(), None
                return
            yield (attribute(style.find("name"), "val") or key).lower(), style
            key = attribute(style.find("basedOn"), "val")

    def _setting(self, element: Element, path: str) -> str | None:
        settings = (owner.find(path) for _, owner in self._lineage(element) if owner is not None)
        return next((attribute(s, "val") or "true" for s in settings if s is not None), None)

    def heading_level(self, paragraph: Element) -> int:
        """Return the paragraph's heading level, or 0 if it is not a heading."""
        for name, owner in self._lineage(paragraph):
            outline = None if owner is None else attribute(owner.find("pPr/outlineLvl"), "val")
            if name == "title":
                return 1
            if outline and outline.isdecimal():
                return int(outline) + 1 if int(outline) < _BODY_LEVEL else 0
            if numbered := re.fullmatch(r"heading ?([1-9])", name):
                return int(numbered[1])
        return 0

    def place_in_list(self, paragraph: Element) -> tuple[str, int]:
        """Return the id of the paragraph's list, or "" if it is in none, and its level there."""
        list_id, level = (self._setting(paragraph, f"pPr/numPr/{x}") for x in ("numId", "ilvl"))
        is_deleted = paragraph.find("pPr/rPr/del") is not None
        return ("", 0) if is_deleted or not list_id else (list_id, int(level or 0))

    def is_code(self, paragraph: Element) -> bool:
        return any(name in _CODE for name, _ in self._lineage(paragraph))

    def is_contents(self, paragraph: Element) -> bool:
        return any(re.fullmatch(r"toc ?(\d|heading)", name) for name, _ in self._lineage(paragraph))

    def is_hidden(self, run: Element) -> bool:
        return self._setting(run, "rPr/vanish") in ("true", "1", "on")

    def is_raised(self, run: Element) -> bool:
        return self._setting(run, "rPr/vertAlign") == "superscript"


# --- Reads the paragraphs and tables.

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
