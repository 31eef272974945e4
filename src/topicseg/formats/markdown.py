"""Markdown. Any text can be written as Markdown, with a heading over each segment."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import Any

import regex

from topicseg.core.results import SegmentedText, walk
from topicseg.document.content import Content
from topicseg.document.labels import heading
from topicseg.document.locator import Locator
from topicseg.document.paragraphs import Paragraph, Paragraphs
from topicseg.formats.base import File, Format
from topicseg.formats.timed_text import with_times
from topicseg.io.escaping import fence_for, markdown_lines, markdown_text, printable
from topicseg.text.blocks import Block, Kind, with_line_feeds
from topicseg.text.masks import COMMENT, markup_spans
from topicseg.text.words import unwrapped

FORMAT = Format(("markdown",), ("md", "markdown", "mdx"))
_KINDS: dict[str, Kind] = {
    "paragraph_open": "prose",
    "heading_open": "heading",
    "fence": "solid",
    "formula": "solid",
    "code_block": "solid",
    "table_open": "solid",
    "html_block": "solid",
}
_FRONT_MATTER = regex.compile(
    r"\A(?:---[ \t]*\r?\n(?:[ \t]*(?:#[^\n]*)?\r?\n)*[\w\"'][^\n]*:.*?\n(?:---|\.\.\.)|"
    r"\+\+\+[ \t]*\r?\n.*?\n\+\+\+)"
    r"[ \t]*(?:\r?\n|\Z)",
    regex.DOTALL,
)
# A note's mark, a link with no word such as [#](#name), and an id such as {#name} or {: .class}.
_HEADING_MARKS = regex.compile(
    r"\[\^[^\]\s]+\]|\[[^\w\[\]]{0,3}\]\([^()\n]*\)"
    r"|\{(?:[#.][\w-]|: )[^{}\n]*\}(?=[ \t#]*\r?$)",
    regex.MULTILINE,
)
_LINE = regex.compile(r"[^\n]*\n|[^\n]+")
_INLINE_MARKUP = regex.compile(r"[*_`\[<~]")


_FORMULA_OPENING = regex.compile(r"\$\$|\\\[$|\\begin\{[a-zA-Z]+\*?\}")
_LONGEST_FORMULA = 100  # lines


def _formula(state: Any, first: int, stop: int, only_asking: bool) -> bool:
    """Read a displayed formula as one block. This is a rule for the parser, which lacks one."""

    def line(number: int) -> str:
        return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].strip()

    if not (opening := _FORMULA_OPENING.match(line(first))):
        return False
    closing = opening[0].replace("begin", "end").replace("[", "]")
    for last in range(first, min(stop, first + _LONGEST_FORMULA)):
        _, closed, rest = line(last)[opening.end() if last == first else 0 :].partition(closing)
        if closed:
            is_displayed = len(rest.split()) <= 1  # it may have a number or a full stop
            if is_displayed and not only_asking:
                token = state.push("formula", "math", 0)
                token.map, token.markup, state.line = [first, last + 1], closing, last + 1
            return is_displayed
        if not line(last) and line(first) != opening[0]:  # "$$" also opens a list of prices
            break
    return False


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    parser = MarkdownIt().enable(["table", "strikethrough"])
    parser.block.ruler.before("table", "formula", _formula, {"alt": ["paragraph"]})
    return parser


def _plain(inline: str, definitions: dict[str, Any]) -> str:
    """Return a heading's words, without its marks."""
    tokens = _parser().parseInline(_HEADING_MARKS.sub("", inline[:500]), definitions)[0].children
    shown = (
        token.content if token.type in ("text", "text_special", "code_inline") else " "
        for token in tokens
        if token.type in ("text", "text_special", "code_inline", "softbreak", "hardbreak")
        or token.content.lower().startswith("<br")
    )
    return unwrapped("".join(shown))


def _framed(block: Block, token: Any, lines: list[int], text: str) -> Block:
    """Add the span of a table's rows, or of what lies between fences, to its block."""
    first, stop = token.map
    if token.type == "table_open":
        return replace(block, body=(lines[first + 2], block.end))
    if token.type == "formula" and stop - first > 2:
        return replace(block, body=(lines[first + 1], lines[stop - 1]), fence=token.markup)
    if token.type == "fence":
        end = lines[min(first + 1 + len(_LINE.findall(token.content)), stop)]
        indent = text[block.start : text.index(token.markup, block.start)]
        fence = regex.sub(r"[^>\s]", " ", indent) + token.markup
        return replace(block, body=(lines[first + 1], end), fence=fence)
    return block


def markdown_blocks(text: str) -> list[Block]:
    front = _FRONT_MATTER.match(text)
    skipped = front.end() if front else 0
    breaks = regex.finditer(r"\r\n?|\n", text, pos=skipped)
    lines = [skipped, *(match.end() for match in breaks), len(text)]
    blocks, outer = [Block(0, skipped, "silent")] if front else [], 0
    tokens: list[Any] = []
    parser, definitions = _parser(), dict[str, Any]()
    parser.block.parse(regex.sub(r"\r\n?", "\n", text[skipped:]), parser, definitions, tokens)
    for token, following in pairwise([*tokens, *tokens[-1:]]):
        outer = token.map[0] if token.map and not token.level else outer
        if token.type in _KINDS and token.map:
            start, end, kind = lines[token.map[0]], lines[token.map[1]], _KINDS[token.type]
            if token.type == "html_block" and not COMMENT.sub("", text[start:end]).strip():
                kind = "silent"
            block = Block(start, end, kind, nested=token.map[0] != outer)
            if kind == "heading":
                title = _plain(following.content, definitions)
                block = replace(block, level=int(token.tag[1]), title=title)
            blocks.append(_framed(block, token, lines, text))
    return blocks


def _masked(text: str, blocks: list[Block]) -> Iterator[tuple[int, int]]:
    """Yield the spans of comments, front matter, link targets, tags and link definitions."""
    done = 0
    for block in blocks:
        yield done, block.end if block.kind == "silent" else block.start
        is_table = block.body and not block.fence
        if block.kind != "solid" or is_table or text.startswith("<", block.start):
            yield from markup_spans(text, block.start, block.end)
            yield from (m.span() for m in _HEADING_MARKS.finditer(text, block.start, block.end))
        done = block.end
    yield done, len(text)


def content_of(source: str, given: str) -> Content:
    text = with_line_feeds(given)
    blocks = markdown_blocks(text)
    masked = sorted(span for span in _masked(text, blocks) if span[0] < span[1])
    content = Content(source, text, blocks, is_markdown=True, masked=masked, as_given=given)
    return content.with_speakers()


def read(file: File) -> Iterator[Content]:
    yield with_times(content_of(file.source, file.text))


def _safe_place(content: Content, offset: int) -> int:
    """Move an offset to where a heading can go, outside lists, quotes and inline markup."""
    number = max(bisect_right(content.block_starts, offset) - 1, 0)
    if not content.blocks or content.blocks[number].kind == "silent":
        return offset or next(
            (b.start for b in content.blocks if b.kind != "silent"), len(content.text)
        )
    block, text = content.blocks[number], content.text
    is_plain = text[block.start].isalpha() and not _INLINE_MARKUP.search(
        text, block.start, block.end
    )
    if (
        block.kind == "prose"
        and not block.nested
        and is_plain
        and text[offset : offset + 1].isalpha()
    ):
        return offset
    while number and content.blocks[number].nested:
        number -= 1
    return content.blocks[number].start if offset else 0


def _as_markdown(paragraph: Paragraph) -> str:
    """Escape the text of another format, so that none of it is read as Markdown."""
    text = paragraph.text
    if paragraph.kind == "listing":
        fence = fence_for(text)
        return f"{fence}\n{text}\n{fence}"
    if paragraph.kind == "heading":
        return f"{'#' * (paragraph.level or 2)} {markdown_text(text)}"
    speaker = f"**{markdown_text(paragraph.speaker)}:** " if paragraph.speaker else ""
    return speaker + markdown_lines(text).replace("\n", "  \n")  # two spaces keep a line break


def write(document: SegmentedText) -> str:
    """Put a heading over each segment that does not already open with one."""
    content, headings = document._content, defaultdict[int, dict[int, str]](dict)
    locator, paragraphs = Locator(content), Paragraphs(content)
    for number, segment in walk(document):
        start, depth = segment.start + segment.overlap, 2 + number.count(".")
        if not locator.opening_headings(start, segment.end):
            offset = _safe_place(content, start) if content.is_markdown else start
            headings[offset].setdefault(
                depth, f"{'#' * depth} {markdown_text(heading(number, segment))}"
            )
    edges, parts = sorted({0, *headings, len(content.text)}), list[str]()
    for start, end in pairwise(edges):
        parts += headings[start].values()
        if content.is_markdown:
            parts.append(content.text[start:end].rstrip("\r\n"))
        else:
            parts += map(_as_markdown, paragraphs.between(start, end))
    return printable("".join(f"{part}\n\n" for part in parts if part.strip()))
