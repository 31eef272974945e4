"""Looks up whether a Word style makes a heading, a list, code, hidden text or a superscript."""

import re
from collections.abc import Iterable, Iterator

from topicseg.io.xml import Element, attribute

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
