"""A user's document, whatever its format was."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from topicseg.text.blocks import Block, Kind, paragraph_blocks
from topicseg.text.markdown import markdown_blocks


@dataclass(frozen=True)
class Content:
    source: str
    text: str
    blocks: Sequence[Block]
    times: Sequence[tuple[float, float]] = ()  # in a transcript, of each block
    is_markdown: bool = False

    @classmethod
    def plain(cls, source: str, text: str) -> "Content":
        return cls(source, text, paragraph_blocks(text))

    @classmethod
    def markdown(cls, source: str, text: str) -> "Content":
        return cls(source, text, markdown_blocks(text), is_markdown=True)

    @classmethod
    def joined(cls, source: str, parts: Iterable[tuple[str, Kind]], separator: str) -> "Content":
        texts, blocks, start = [], [], 0
        for text, kind in parts:
            texts.append(text + separator)
            blocks.append(Block(start, start + len(texts[-1]), kind))
            start = blocks[-1].end
        return cls(source, "".join(texts), blocks)
