"""Splits the text of an HTML page, or of a part of one, into blocks."""

import re
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any, NamedTuple

from topicseg.core.errors import TopicsegError
from topicseg.document.content import Part
from topicseg.document.tables import WIDEST_SPAN, only_lays_out, table_parts
from topicseg.text.words import raised, unwrapped

Node = Any  # selectolax's
MAX_DEPTH = 5000
MAIN = "main, [role=main]"
_NESTING = re.compile(
    r"<(/?)(?:div|table|section|article|blockquote|ul|ol|dl|span|form|aside|figure)\b",
    re.IGNORECASE,
)
# A browser never shows what these hold.
_NOT_TEXT = (
    "script, style, template, iframe, annotation, annotation-xml, rp, svg title, desc, metadata"
)
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _HEADINGS | set(
    "address article aside blockquote body br caption center dd details dialog div dl dt "  # noqa: SIM905
    "fieldset figcaption figure footer form header hgroup hr legend li main menu nav noscript ol "
    "option p pre section summary table td text textarea th title tr ul".split()
)
# The sign that goes before each part of a formula.
_MATH_SIGNS = {
    "mfrac": ("", "/"),
    "msqrt": ("√",),
    "mroot": ("", "^1/"),
    **dict.fromkeys(("msup", "mover"), ("", "^")),
    **dict.fromkeys(("msub", "munder"), ("", "_")),
    **dict.fromkeys(("msubsup", "munderover"), ("", "_", "^")),
}
_APART = "button, select, rt, tspan[x], mtd"  # within a line, but no part of the word beside them
_NUMBER = "data-topicseg-number"  # the attribute in which a list's item keeps its number
_LIST_STYLE = re.compile(
    r"(?i)list-style(?:-type)?\s*:[^;]*?\b(none|disc|circle|square|decimal|(?:lower|upper)-\w+)"
)
_LIST_TYPES = {
    "1": "decimal",
    "a": "lower-alpha",
    "A": "upper-alpha",
    "i": "lower-roman",
    "I": "upper-roman",
}
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


@dataclass(frozen=True)
class HtmlBlock:
    part: Part
    linked: int = 0  # characters
    in_main: bool = False

    @property
    def is_mostly_links(self) -> bool:
        return self.linked > len(self.part.text) / 2


class _Context(NamedTuple):
    level: int = 0  # of the heading that a node lies in
    in_link: bool = False
    in_main: bool = False
    ends_item: bool = False


def ancestors(node: Node) -> list[Node]:
    found = []
    while node is not None:
        found.append(node)
        node = node.parent
    return found


def _check_depth(markup: str) -> None:
    """Refuse a page that nests too deep, since parsing time grows with the square of the depth.

    Many tags close by themselves. So where too many seem open, the page is parsed up to there.
    """
    from selectolax.lexbor import LexborHTMLParser

    seem_open, next_check = 0, MAX_DEPTH
    for tag in _NESTING.finditer(markup):
        seem_open = max(0, seem_open + (-1 if tag[1] else 1))
        if seem_open > next_check:
            last = LexborHTMLParser(markup[: tag.start()]).css("*")[-1]
            if len(ancestors(last)) > MAX_DEPTH:
                raise TopicsegError(
                    f"Its elements nest over {MAX_DEPTH:,} deep, which is the limit."
                )
            next_check *= 2


def _write_signs(formula: Node) -> None:
    """Write what MathML shows by layout alone, or one half would be read as 12."""
    parts, signs = list(formula.iter()), _MATH_SIGNS[formula.tag]
    if formula.tag == "msqrt":
        parts = [formula]
    for part, sign in zip(parts, signs, strict=False):
        opening, closing = ("", "") if part.text(strip=True).isalnum() else ("(", ")")
        if sign + opening:
            part.insert_before(sign + opening)
        if closing:
            part.insert_after(closing)


def parsed(markup: str) -> Node:
    """Return the page's root, as a browser builds it, with only what can be shown."""
    from selectolax.lexbor import LexborHTMLParser

    _check_depth(markup)
    tree = LexborHTMLParser(markup)
    # A node that matches twice is listed twice, and inner nodes must go before outer ones.
    for node in reversed({node.mem_id: node for node in tree.css(_NOT_TEXT)}.values()):
        node.decompose()
    for node in tree.css("sup"):
        shown = raised("" if node.prev is None else node.prev.text(), node.text())
        if shown == f"^{node.text()}":
            node.insert_before("^")
        elif shown != node.text():
            node.insert_after(" ")
    for node in reversed(tree.css(", ".join(_MATH_SIGNS))):  # inner ones first
        _write_signs(node)
    return tree.root


def _integer(node: Node, name: str, default: int) -> int:
    found = re.match(r"\s*([-+]?[0-9]{1,9})(?![0-9])", node.attributes.get(name) or "")
    return int(found[1]) if found else default


def _list_style(node: Node, default: str) -> str:
    if styled := _LIST_STYLE.search(node.attributes.get("style") or ""):
        return styled[1].lower()
    return _LIST_TYPES.get(node.attributes.get("type"), default)


def _written(number: int, style: str) -> str:
    """Write a number in a style of CSS. One that the style cannot show gets digits."""
    text = ""
    if style.endswith(("alpha", "latin")):
        while number > 0:
            number, letter = divmod(number - 1, 26)
            text = ascii_lowercase[letter] + text
    elif style.endswith("roman") and 0 < number < 4000:
        for letters, worth in _ROMAN.items():
            times, number = divmod(number, worth)
            text += letters * times
    return (text.upper() if style.startswith("upper") else text) or str(number)


def _items(listing: Node) -> list[Node]:
    """Return a list's own items, which may lie in wrappers, but not those of the lists in it."""
    items, stack = [], list(listing.iter())[::-1]
    while stack:
        if (node := stack.pop()).tag == "li":
            items.append(node)
        elif node.tag not in ("ol", "ul", "menu"):
            stack += list(node.iter())[::-1]
    return items


def number_items(root: Node) -> None:
    """Give the items of ordered lists the numbers that a browser shows, for `html_blocks`."""
    for listing in root.css("ol"):
        items, step = _items(listing), -1 if "reversed" in listing.attributes else 1
        number = _integer(listing, "start", len(items) if step < 0 else 1)
        for item in items:
            number = _integer(item, "value", number)
            style = _list_style(item, _list_style(listing, "decimal"))
            if style not in ("none", "disc", "circle", "square"):
                item.attrs[_NUMBER] = f"{_written(number, style)}. "
            number += step


def _is_data_table(node: Node) -> bool:
    """Return whether a table holds data. Old pages and e-mails also use tables for layout."""
    if node.tag != "table":
        return False
    has_header = node.css_first("th") is not None
    layout = "table, h1, h2, h3" if has_header else "table, h1, h2, h3, td > p + p"
    if any(child.css_first(layout) is not None for child in node.iter()):
        return False
    return has_header or not only_lays_out(_rows(node))


def _span(cell: Node, name: str) -> int:
    value = (cell.attributes.get(name) or "").strip()[:9]
    return max(int(value), 1) if value.isdecimal() else 1


def _rows(table: Node) -> list[list[str]]:
    """Return each row's texts. A merged cell leaves its further places empty."""
    rows, taken_until = [], dict[int, int]()  # by column, the first row that is free again
    for number, row in enumerate(table.css("tr")):
        texts: list[str] = []
        for cell in row.css("td, th"):
            while taken_until.get(len(texts), 0) > number:
                texts.append("")
            for text in [cell.text(), *[""] * (min(_span(cell, "colspan"), WIDEST_SPAN) - 1)]:
                taken_until[len(texts)] = number + _span(cell, "rowspan")
                texts.append(unwrapped(text))
        rows.append(texts)
    return rows


def _solid_parts(node: Node) -> list[Part]:
    for item in node.css(f"[{_NUMBER}]"):
        item.insert_before(item.attributes[_NUMBER])
    for inner in node.css(", ".join(_BLOCKS - {node.tag, "tr", "td", "th", "caption"})):
        if node.tag == "table":
            inner.insert_before("\n")
        inner.insert_after("\n")
    if node.tag == "pre":
        return [Part(node.text().strip("\n"), "solid", is_code=True)]
    top = [cell for row in node.css("tr")[:1] for cell in row.css("td, th")]
    has_header = all(cell.tag == "th" or cell.parent.parent.tag == "thead" for cell in top)
    return table_parts(_rows(node), has_header)


def _inner_context(node: Node, outer: _Context) -> _Context:
    return _Context(
        int(node.tag[1]) if node.tag in _HEADINGS else outer.level,
        outer.in_link or (node.tag == "a" and "href" in node.attributes),
        outer.in_main or node.tag == "main" or node.attributes.get("role") == "main",
    )


def html_blocks(root: Node) -> list[HtmlBlock]:
    """Return the blocks in reading order. An unknown element is read as running text."""
    blocks: list[HtmlBlock] = []
    pieces: list[tuple[str, _Context]] = []
    numbers: list[str] = []  # of the items that have begun, and have had no text yet

    def add(part: Part, linked: int, in_main: bool) -> None:
        blocks.append(
            HtmlBlock(part._replace(number="".join(numbers) + part.number), linked, in_main)
        )
        numbers.clear()

    def end_block() -> None:
        if text := unwrapped("".join(piece for piece, _ in pieces)):
            first = next(context for piece, context in pieces if piece.strip())
            part = Part(text, "heading" if first.level else "prose", first.level)
            linked = sum(len(piece.strip()) for piece, context in pieces if context.in_link)
            add(part, linked, first.in_main)
        pieces.clear()

    for node in root.css(_APART):
        node.insert_before(" ")
        node.insert_after(" ")
    # Pages nest too deep for recursion. On the stack, None ends a block.
    stack: list[tuple[Node | None, _Context]] = [(None, _Context()), (root, _Context())]
    while stack:
        node, context = stack.pop()
        if node is None:
            end_block()
            if context.ends_item and numbers:  # the item held no text, perhaps only a picture
                pieces.append(("".join(numbers), context))
                numbers.clear()
                end_block()
        elif node.tag == "-text":
            pieces.append((node.text(), context))
        elif node.tag == "br" and context.level:
            pieces.append((" ", context))
        elif node.tag == "pre" or _is_data_table(node):
            end_block()
            for caption in node.css("caption") if node.tag == "table" else ():
                for block in html_blocks(caption):
                    add(block.part, 0, context.in_main)
            for part in _solid_parts(node):
                if part.text.strip():
                    add(part, 0, context.in_main)
        elif node.is_element_node:
            if node.tag in _BLOCKS:
                end_block()
                if number := node.attributes.get(_NUMBER):
                    numbers.append(number)
                stack.append((None, context._replace(ends_item=bool(number))))
            inner = _inner_context(node, context)
            stack += [(child, inner) for child in reversed(list(node.iter(include_text=True)))]
    return blocks
