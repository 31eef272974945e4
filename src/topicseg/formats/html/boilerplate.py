"""Sets aside a page's menus, hidden text and the other parts that are not its content."""

import re
from collections.abc import Callable, Iterable
from itertools import takewhile

from topicseg.document.boilerplate import Boilerplate
from topicseg.formats.html.blocks import MAIN, HtmlBlock, Node, ancestors, html_blocks, parsed
from topicseg.text.words import count_words

_NOT_SHOWN = re.compile(r"(?i)(^|;)\s*(display\s*:\s*none|visibility\s*:\s*hidden)")
_PAGE_NUMBERS = r"[role=doc-pagebreak], span[epub\:type=pagebreak]"
_LINKS_BACK = "[role=doc-backlink], a.footnote-back, a.headerlink"
_MENU_NAME = re.compile(r"(?i)nav|menu|sidebar|breadcrumb|share|footer|header")
_NOTICE_NAME = re.compile(r"(?i)cookie|consent|(^| )(site-|page-)?footer( |$)")
_OWN_EDGES = "article main section blockquote figure"  # their header or footer is not the page's
_PROSE_WORDS = 40  # more than this in one place may well be content


def _take(boilerplate: Boilerplate, reason: str, nodes: Iterable[Node]) -> None:
    """Set nodes aside and remove them. They must be in page order, outer ones first."""
    taken: dict[int, Node] = {}
    for node in nodes:
        if not any(outer.mem_id in taken for outer in ancestors(node)):
            taken[node.mem_id] = node
    for node in taken.values():
        if boilerplate.try_remove(
            reason, "\n".join(block.part.text for block in html_blocks(node))
        ):
            node.decompose()


def _lies_in(node: Node, tags: str) -> bool:
    return any(outer.tag in tags.split() for outer in ancestors(node)[1:])


def _holds(node: Node, selector: str) -> bool:
    return node.css_first(selector) is not None


def _hidden(root: Node) -> Iterable[Node]:
    """Yield the hidden nodes, but no panel that can be opened or page that awaits its script."""
    controls = (node.attributes["aria-controls"] or "" for node in root.css("[aria-controls]"))
    panels = {name for names in controls for name in names.split()}
    for node in root.css("[hidden], [style], noscript, dialog:not([open])"):
        marks = node.attributes
        is_hidden = "hidden" in marks or node.tag in ("noscript", "dialog")
        opens = marks.get("hidden") == "until-found" or marks.get("role") == "tabpanel"
        is_closed = is_hidden or _NOT_SHOWN.search(marks.get("style") or "")
        if is_closed and not (opens or marks.get("id") in panels or _holds(node, f"body, {MAIN}")):
            yield node


def _controls(root: Node) -> Iterable[Node]:
    """Yield the controls, but not a button that is part of a sentence or asks a question."""
    for node in root.css("select, button:not([aria-expanded]):not([aria-controls])"):
        is_text = _lies_in(node, "h1 h2 h3 h4 h5 h6 p dt summary th td") or "?" in node.text()
        if node.tag == "select" or not is_text:
            yield node


def _links_back(root: Node) -> Iterable[Node]:
    """Yield the links back that hold no letter. Some pages make a whole heading such a link."""
    return (node for node in root.css(_LINKS_BACK) if not any(map(str.isalpha, node.text())))


def shown_page(markup: str, boilerplate: Boilerplate) -> Node:
    root = parsed(markup)
    _take(boilerplate, "hidden", _hidden(root))
    _take(boilerplate, "control", _controls(root))
    _take(boilerplate, "mark", root.css(_PAGE_NUMBERS))
    _take(boilerplate, "mark", _links_back(root))
    _take(boilerplate, "reading aid", root.css("rt"))
    _take(boilerplate, "contents", root.css(r"[role=doc-toc], nav[epub\:type]"))
    return root


def _is_links(node: Node) -> bool:
    linked = sum(len("".join(link.text().split())) for link in node.css("a[href]"))
    return linked > 0.8 * len("".join(node.text().split()))


def _is_short(node: Node) -> bool:
    return count_words(node.text(separator=" ")) <= _PROSE_WORDS and not _holds(node, "h2, h3")


def _named(body: Node, name: re.Pattern[str], looks_so: Callable[[Node], bool]) -> Iterable[Node]:
    """Yield the nodes whose class and content both fit. A restaurant's page has a "menu" too."""
    for node in body.css("div, ul, ol, aside, section, p"):
        names = f"{node.attributes.get('class')} {node.attributes.get('id')}"
        if name.search(names) and not _lies_in(node, "article main") and looks_so(node):
            yield node


def main_blocks(markup: str, boilerplate: Boilerplate) -> list[HtmlBlock]:
    body = shown_page(markup, boilerplate).css_first("body")
    if body is None:  # a set of frames
        return []

    def take(reason: str, nodes: Iterable[Node]) -> None:
        _take(
            boilerplate, reason, (n for n in nodes if not _holds(n, f"body, article, h1, {MAIN}"))
        )

    take("menu", body.css("nav, [role=navigation], [role=search]"))
    edges = body.css("header, footer, [role=banner], [role=contentinfo]")
    take("header or footer", (n for n in edges if not _lies_in(n, _OWN_EDGES)))
    take("menu", _named(body, _MENU_NAME, _is_links))
    take("notice", _named(body, _NOTICE_NAME, _is_short))
    blocks = html_blocks(body)
    if any(block.in_main for block in blocks):
        return [
            block
            for block in blocks
            if block.in_main
            or _may_be_content(block)
            or not boilerplate.try_remove("outside the main content", block.part.text)
        ]
    menu = list(takewhile(lambda block: block.is_mostly_links and not block.part.level, blocks))
    is_taken = boilerplate.try_remove("menu", "\n".join(block.part.text for block in menu))
    return blocks[len(menu) :] if is_taken else blocks


def _may_be_content(block: HtmlBlock) -> bool:
    is_long = count_words(block.part.text) > _PROSE_WORDS or block.part.kind == "solid"
    return (is_long or block.part.level == 1) and not block.is_mostly_links
