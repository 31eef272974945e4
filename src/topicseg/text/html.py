"""The readable blocks of an HTML page."""

from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser, LexborNode

from topicseg.text.blocks import Kind

_HIDDEN = ["script", "style", "noscript", "template", "svg", "button", "select", "iframe"]
_FURNITURE = "nav, [role=navigation], [role=search], body > header, body > footer, [hidden]"
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _HEADINGS | set(
    "address article aside blockquote body br caption center dd details div dl dt figcaption "  # noqa: SIM905
    "figure footer form header hr li main ol p pre section summary table td th title tr ul".split()
)


@dataclass(frozen=True)
class HtmlBlock:
    text: str
    kind: Kind


def _is_data_table(node: LexborNode) -> bool:
    """Old pages and e-mails lay prose out in tables; those hold blocks of their own."""
    return node.tag == "table" and len(node.css("table, h1, h2, h3, td > p + p")) == 1


def _table_text(table: LexborNode) -> str:
    rows = (
        [" ".join(cell.text().split()) for cell in row.css("td, th")] for row in table.css("tr")
    )
    captions = [caption.text() for caption in table.css("caption")]
    return "\n".join([*captions, *(" | ".join(row) for row in rows)])


def html_blocks(markup: str, *, whole_page: bool = False) -> list[HtmlBlock]:
    """Blocks in reading order. Without `whole_page`, only the main content is read."""
    tree = LexborHTMLParser(markup)
    tree.strip_tags(_HIDDEN)
    root = tree.root
    if not whole_page:
        for node in reversed(tree.css(_FURNITURE)):
            node.decompose()
        root = tree.css_first("main, [role=main]") or tree.body
    blocks: list[HtmlBlock] = []
    pieces: list[str] = []
    # A string on the stack closes a block of that kind. Pages nest too deep for recursion.
    stack: list[LexborNode | Kind] = ["prose", root] if root else []
    while stack:
        item = stack.pop()
        if isinstance(item, str):
            if text := " ".join("".join(pieces).split()):
                blocks.append(HtmlBlock(text, item))
            pieces.clear()
        elif item.tag == "-text":
            pieces.append(item.text())
        elif item.tag not in _BLOCKS:
            stack.extend(reversed(list(item.iter(include_text=True))))
        elif pieces:
            stack += [item, "prose"]
        elif item.tag == "pre" or _is_data_table(item):
            text = item.text() if item.tag == "pre" else _table_text(item)
            if text.strip():
                blocks.append(HtmlBlock(text.strip("\n"), "solid"))
        else:
            stack.append("heading" if item.tag in _HEADINGS else "prose")
            stack.extend(reversed(list(item.iter(include_text=True))))
    return blocks
