"""The blocks of a Markdown text, by offset."""

import regex
from markdown_it import MarkdownIt

from topicseg.text.blocks import Block, Kind

_KINDS: dict[str, Kind] = {
    "paragraph_open": "prose",
    "heading_open": "heading",
    "fence": "solid",
    "code_block": "solid",
    "table_open": "solid",
    "html_block": "solid",
}
_FRONT_MATTER = regex.compile(r"\A---[ \t]*\r?\n\w[^\n]*:.*?\n---[ \t]*(?:\r?\n|\Z)", regex.DOTALL)


def markdown_blocks(text: str) -> list[Block]:
    front = _FRONT_MATTER.match(text)
    skipped = front.end() if front else 0
    breaks = regex.finditer(r"\r\n?|\n", text, pos=skipped)
    lines = [skipped, *(match.end() for match in breaks), len(text)]
    blocks = [Block(0, skipped, "solid")] if front else []
    for token in MarkdownIt().enable("table").disable("inline").parse(text[skipped:]):
        if token.type in _KINDS and token.map:
            level = int(token.tag[1]) if token.type == "heading_open" else 0
            blocks.append(
                Block(lines[token.map[0]], lines[token.map[1]], _KINDS[token.type], level)
            )
    return blocks
