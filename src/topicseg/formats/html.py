"""The main content of a web page."""

import re
import warnings
from collections.abc import Iterator

from topicseg.errors import TopicsegError
from topicseg.formats.decoding import decode
from topicseg.formats.html_blocks import HtmlBlock, html_blocks
from topicseg.formats.registry import File, Format
from topicseg.pipeline.content import Content, Part

FORMAT = Format(
    ("html",), ("html", "htm", "xhtml"), r"(?is)(<\?xml[^>]*>\s*)?(<!doctype html|<html)"
)
MAX_DEPTH = 200
_NESTING = re.compile(
    r"<(/?)(?:div|table|section|article|blockquote|ul|ol|dl|span|form|aside|figure)\b",
    re.IGNORECASE,
)
_LEAST_SHARE = 0.5  # of the page's prose; an extraction that finds less has gone wrong
_TELLING_LETTERS = 40


def check_depth(markup: str) -> None:
    """Parsers take time that grows with the square of the depth, or drop what lies too deep."""
    depth = 0
    for tag in _NESTING.finditer(markup):
        depth = max(0, depth + (-1 if tag[1] else 1))
        if depth > MAX_DEPTH:
            raise TopicsegError(f"Its elements nest over {MAX_DEPTH} deep, which is the limit.")


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)


def _main_content(markup: str, blocks: list[HtmlBlock]) -> list[HtmlBlock]:
    """trafilatura says where the article starts and ends. It also rewrites, so its text is not
    used.
    """
    with warnings.catch_warnings(action="ignore"):  # it misses a package for proxies, unused here
        import trafilatura

    extracted = (
        trafilatura.extract(markup, favor_recall=True, include_comments=False, fast=True) or ""
    )
    lines = {_letters(line)[:_TELLING_LETTERS] for line in extracted.splitlines()} - {""}
    is_found = [_letters(block.text)[:_TELLING_LETTERS] in lines for block in blocks]
    is_prose = [not block.is_mostly_links for block in blocks]
    inside = [i for i in range(len(blocks)) if is_found[i] and is_prose[i]]
    first, last = (inside[0], inside[-1]) if inside else (0, len(blocks) - 1)
    # It often leaves out the title, and a closing table or listing.
    while first and is_prose[first - 1] and blocks[first - 1].belongs_beside(blocks[first]):
        first -= 1
    while (
        last + 1 < len(blocks)
        and is_prose[last + 1]
        and blocks[last + 1].parent == blocks[last].parent
    ):
        last += 1
    sizes = [len(block.text) * prose for block, prose in zip(blocks, is_prose, strict=True)]
    if sum(sizes[first : last + 1]) < _LEAST_SHARE * sum(sizes):
        return [block for block, prose in zip(blocks, is_prose, strict=True) if prose]
    return blocks[first : last + 1]


def content_of(source: str, blocks: list[HtmlBlock]) -> Content:
    parts = (Part(block.text, block.kind, block.level) for block in blocks)
    return Content.joined(source, parts, "\n\n").with_speakers()


def read(file: File) -> Iterator[Content]:
    markup = decode(file.data, file.encoding, is_html=True)
    check_depth(markup)
    blocks = html_blocks(markup)
    is_marked = re.search(r"(?i)<main\b|role=[\"']?main", markup)
    yield content_of(
        file.source, blocks if is_marked or not blocks else _main_content(markup, blocks)
    )
