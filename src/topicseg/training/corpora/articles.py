"""Articles of a web site, cut at their main headings."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from topicseg.study.data.corpus import Document
from topicseg.training.corpora import (
    MarkdownBlock,
    Paragraph,
    Section,
    blocks_of,
    divided,
    document_of,
    words_in,
)

# Each of these gives a boundary away.
_BOLD_LINE = re.compile(r"(\*\*|__)[^*_]+\1:?")
_LABEL = re.compile(r"^(?:\d+(?:\.\d+)+\.?|\(\w{1,3}\)|Short version:)\s*")
_NOT_TEXT = re.compile(r"Back to the table of contents|(?:原文|作者|譯者)：|.*(?:@[\w-]+\W+){3}")
_FEWEST_WORDS = 300


def sections_of(blocks: Sequence[MarkdownBlock], level: int | None) -> list[Section]:
    """Split at the headings of `level`. By default that is the highest level that occurs twice."""
    levels = Counter(block.level for block in blocks if block.level)
    level = level or min((found for found, n in levels.items() if n > 1), default=1)
    sections: list[Section] = [[]]
    heading = ""
    for block in blocks:
        if block.level == level:
            sections.append([])
            heading = block.text
        elif not (block.level or _BOLD_LINE.fullmatch(block.source) or _NOT_TEXT.match(block.text)):
            sections[-1].append(Paragraph(_LABEL.sub("", block.text), heading=heading))
    return sections


def read(
    files: Mapping[str, bytes],
    *,
    level: int | None = None,
    languages: Mapping[str, str] | None = None,
    dev_folder: str | None = None,
) -> list[Document]:
    """`languages` gives the language of each folder that is not in English.

    A `dev_folder` is the whole of dev, for articles that share stock passages.
    """
    documents = []
    for name in files:
        sections = sections_of(list(blocks_of(files[name])), level)
        if words_in(*sections) >= _FEWEST_WORDS:
            folder = name.split("/")[0]
            found = document_of(
                name, sections, (languages or {}).get(folder, "en"), by_sentence=True
            )
            documents.append(replace(found, dev=folder == dev_folder))
    return divided(documents)
