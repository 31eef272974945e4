"""The readable blocks of an HTML page."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from topicseg.text.blocks import Kind

_HIDDEN = ["script", "style", "noscript", "template", "svg", "button", "select", "iframe"]
# Within a sentence, but no part of it: a formula's source, a reading aid, a printed page's number
# and the arrow that leads back from a note.
_ASIDES = (
    "annotation, annotation-xml, rt, rp, [role=doc-pagebreak], [role=doc-backlink], "
    r"span[epub\:type=pagebreak], a.footnote-back, "
    "a[href^='#footnote-ref-'], a[href^='#endnote-ref-']"
)
_FURNITURE = "nav, [role=navigation], [role=search], body > header, body > footer, [hidden]"
_MOSTLY_LINKS = 0.5
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _HEADINGS | set(
    "address article aside blockquote body br caption center dd details div dl dt figcaption "  # noqa: SIM905
    "figure footer form header hr li main ol p pre section summary table td th title tr ul".split()
)


@dataclass(frozen=True)
class HtmlBlock:
    text: str
    kind: Kind
    level: int = 0
    link_share: float = 0
    parent: int = 0  # identifies the element that holds it

    @property
    def is_mostly_links(self) -> bool:
        return self.link_share > _MOSTLY_LINKS

    def belongs_beside(self, following: "HtmlBlock") -> bool:
        return self.kind == "heading" or self.parent == following.parent


class _End(NamedTuple):
    """On the stack, it closes a block."""

    level: int = 0
    parent: int = 0


def _is_data_table(node: Any) -> bool:
    """Old pages and e-mails lay prose out in tables; those hold blocks of their own."""
    if node.tag != "table":
        return False
    inner = (child.css_first("table, h1, h2, h3, td > p + p") for child in node.iter())
    return not any(found is not None for found in inner)


def _solid_text(node: Any) -> str:
    for inner in node.css("br, p, div, li"):
        inner.insert_after("\n")
    if node.tag == "pre":
        return node.text()
    rows = ([" ".join(cell.text().split()) for cell in row.css("td, th")] for row in node.css("tr"))
    captions = [caption.text() for caption in node.css("caption")]
    return "\n".join([*captions, *(" | ".join(row) for row in rows)])


def _remove(tree: Any, selector: str) -> None:
    # A node that matches twice is listed twice, and inner nodes must go before outer ones.
    nodes = {node.mem_id: node for node in tree.css(selector)}
    for node in reversed(nodes.values()):
        node.decompose()


def _root(markup: str, whole_page: bool) -> Any:
    from selectolax.lexbor import LexborHTMLParser

    tree = LexborHTMLParser(markup)
    tree.strip_tags(_HIDDEN)
    _remove(tree, _ASIDES)
    if whole_page:
        return tree.root
    _remove(tree, _FURNITURE)
    return tree.css_first("main, [role=main]") or tree.body


def html_blocks(markup: str, *, whole_page: bool = False) -> list[HtmlBlock]:
    """Blocks in reading order. Without `whole_page`, what is marked as furniture is left out."""
    root, blocks = _root(markup, whole_page), []
    pieces: list[str] = []
    linked = 0
    stack: list[Any] = [_End(), root] if root else []  # pages nest too deep for recursion
    while stack:
        item = stack.pop()
        if isinstance(item, _End):
            if text := " ".join("".join(pieces).split()):
                kind: Kind = "heading" if item.level else "prose"
                blocks.append(HtmlBlock(text, kind, item.level, linked / len(text), item.parent))
            pieces, linked = [], 0
        elif item.tag == "-text":
            pieces.append(item.text())
        elif item.tag not in _BLOCKS:
            linked += len(item.text().strip()) if item.tag == "a" else 0
            stack.extend(reversed(list(item.iter(include_text=True))))
        elif pieces:
            stack += [item, _End(parent=item.parent.mem_id)]
        elif item.tag == "pre" or _is_data_table(item):
            if (text := _solid_text(item)).strip():
                blocks.append(HtmlBlock(text.strip("\n"), "solid", parent=item.parent.mem_id))
        else:
            stack.append(_End(int(item.tag[1]) if item.tag in _HEADINGS else 0, item.parent.mem_id))
            stack.extend(reversed(list(item.iter(include_text=True))))
    return blocks
