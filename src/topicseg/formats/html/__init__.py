"""Web pages. `blocks.py` splits one into blocks of text."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile

from topicseg.document.boilerplate import Boilerplate
from topicseg.document.content import Content, Part
from topicseg.formats.base import File, Format
from topicseg.formats.html.blocks import (
    MAIN,
    HtmlBlock,
    Node,
    ancestors,
    html_blocks,
    number_items,
    parsed,
)
from topicseg.io.archives import as_html
from topicseg.io.decoding import decode
from topicseg.text.words import count_words

# --- Sets aside a page's menus, hidden text and the other parts that are not its content.

_NOT_SHOWN = re.compile(r"(?i)(^|;)\s*(display\s*:\s*none|visibility\s*:\s*hidden)")
_PAGE_NUMBERS = r"[role=doc-pagebreak], span[epub\:type=pagebreak]"
_HEADINGS = "h1 h2 h3 h4 h5 h6"
_LINKS_BACK = "[role=doc-backlink], a.footnote-back, a.headerlink"
_LETTER = re.compile(r"[^\W\d]")
_MENU_NAME = re.compile(r"(?i)nav|menu|sidebar|breadcrumb|share|footer|header")
_NOTICE_NAME = re.compile(r"(?i)cookie|consent|(^| )(site-|page-)?footer( |$)")
_NOTICE_WORDS = re.compile(r"(?i)\b(us[aei]|utili|accept|verwend|nutz).{0,30}cookie|©|copyright")
_OWN_EDGES = "article main section blockquote figure"  # their header or footer is not the page's
_PROSE_WORDS = 40  # more than this in one place may well be content
_LABEL_WORDS = 12


def _take(boilerplate: Boilerplate, reason: str, nodes: Iterable[Node]) -> None:
    """Set nodes aside and remove them. They must be in page order, outer ones first."""
    taken: dict[int, Node] = {}
    for node in nodes:
        if not any(outer.mem_id in taken for outer in ancestors(node)):
            taken[node.mem_id] = node
    for node in taken.values():
        if boilerplate.try_remove(
            reason, "\n".join(block.part.shown for block in html_blocks(node))
        ):
            node.decompose()


def _lies_in(node: Node, tags: str) -> bool:
    return any(outer.tag in tags.split() for outer in ancestors(node)[1:])


def _holds(node: Node, selector: str) -> bool:
    return node.css_first(selector) is not None


def _hidden(root: Node) -> Iterable[Node]:
    """Yield the hidden nodes, except panels that a reader can open and pages shown by a script."""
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
        is_text = _lies_in(node, f"{_HEADINGS} p dt summary th td") or "?" in node.text()
        if node.tag == "select" or not is_text:
            yield node


def _is_link_mark(link: Node) -> bool:
    """Return whether a link in a heading is only a mark, such as ¶ or "Permalink"."""
    heading = next((outer for outer in ancestors(link) if outer.tag in _HEADINGS.split()), None)
    if heading is None or link.text().strip() == heading.text().strip():
        return False
    to_itself = link.attributes.get("href") == f"#{heading.attributes.get('id')}"
    is_word = link.text().strip().isalpha() and link.text() != heading.text().split()[0]
    return (to_itself and is_word) or not any(map(str.isalnum, link.text()))


def shown_page(markup: str, boilerplate: Boilerplate) -> Node:
    root = parsed(markup)
    _take(boilerplate, "hidden", _hidden(root))
    _take(boilerplate, "control", _controls(root))
    _take(boilerplate, "mark", root.css(f"{_PAGE_NUMBERS}, [class*=editsection]"))
    _take(boilerplate, "mark", filter(_is_link_mark, root.css("a[href]")))
    _take(boilerplate, "mark", (n for n in root.css(_LINKS_BACK) if not _LETTER.search(n.text())))
    _take(boilerplate, "reading aid", root.css("rt"))
    _take(boilerplate, "contents", root.css(r"[role=doc-toc], nav[epub\:type]"))
    return root


def _numbered_body(markup: str, boilerplate: Boilerplate) -> Node | None:
    root = shown_page(markup, boilerplate)
    number_items(root)  # only now, since a hidden item takes no number
    return root.css_first("body")


def shown_blocks(markup: str, boilerplate: Boilerplate) -> list[HtmlBlock]:
    """Return the blocks of HTML that has no menus to set aside, such as a book's page."""
    body = _numbered_body(markup, boilerplate)
    return [] if body is None else html_blocks(body)


def _is_navigation(node: Node) -> bool:
    """Return whether this is only links, with at most a label such as the book's name."""
    links, text = node.css("a[href]"), node.text(separator=" ")
    words, linked = count_words(text), sum(count_words(a.text(separator=" ")) for a in links)
    is_label = words - linked <= _LABEL_WORDS and not re.search(r"[^\W\d][.!?。](\s|$)", text)
    return linked > 0.8 * words or (len(links) > 1 and is_label)


def _is_notice(node: Node) -> bool:
    text = node.text(separator=" ")
    is_short = count_words(text) <= _PROSE_WORDS and not _holds(node, "h2, h3")
    return is_short and bool(_NOTICE_WORDS.search(text))


def _named(body: Node, name: re.Pattern[str], looks_so: Callable[[Node], bool]) -> Iterable[Node]:
    """Yield the nodes whose class name and content both suggest boilerplate.

    The name alone is not enough: on a restaurant's page, the "menu" is the content.
    """
    for node in body.css("div, ul, ol, aside, section, p"):
        names = f"{node.attributes.get('class')} {node.attributes.get('id')}"
        if name.search(names) and not _lies_in(node, "article main") and looks_so(node):
            yield node


def main_blocks(markup: str, boilerplate: Boilerplate) -> list[HtmlBlock]:
    body = _numbered_body(markup, boilerplate)
    if body is None:  # a set of frames
        return []

    def take(reason: str, nodes: Iterable[Node]) -> None:
        _take(
            boilerplate, reason, (n for n in nodes if not _holds(n, f"body, article, h1, {MAIN}"))
        )

    take("menu", body.css("nav, [role=navigation], [role=search]"))
    edges = body.css("header, footer, [role=banner], [role=contentinfo]")
    take("header or footer", (n for n in edges if not _lies_in(n, _OWN_EDGES)))
    take("menu", _named(body, _MENU_NAME, _is_navigation))
    take("notice", _named(body, _NOTICE_NAME, _is_notice))
    blocks = html_blocks(body)
    if any(block.in_main for block in blocks):
        return [
            block
            for block in blocks
            if block.in_main
            or _may_be_content(block)
            or not boilerplate.try_remove("outside the main content", block.part.shown)
        ]
    menu = list(takewhile(lambda block: block.is_mostly_links and not block.part.level, blocks))
    is_taken = boilerplate.try_remove("menu", "\n".join(block.part.shown for block in menu))
    return blocks[len(menu) :] if is_taken else blocks


def _may_be_content(block: HtmlBlock) -> bool:
    is_long = count_words(block.part.text) > _PROSE_WORDS or block.part.kind == "solid"
    return (is_long or block.part.level == 1) and not block.is_mostly_links


# --- Web pages.

FORMAT = Format(
    ("html",), ("html", "htm", "xhtml"), r"(?is)(<\?xml[^>]*>\s*)?(<!doctype html|<html)"
)


def content_of(source: str, parts: Iterable[Part]) -> Content:
    return Content.joined(source, parts, "\n\n").with_speakers()


def read(file: File) -> Iterator[Content]:
    markup = decode(file.data, file.encoding, is_html=True)
    if file.source.lower().endswith(".xhtml") or markup.startswith("<?xml"):
        markup = as_html(file.data, "It", file.encoding)
    yield content_of(file.source, (block.part for block in main_blocks(markup, file.boilerplate)))
