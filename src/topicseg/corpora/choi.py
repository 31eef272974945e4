"""Choi's format: one sentence a line, and a line of equals signs between segments."""

import re
from collections.abc import Iterator, Mapping

from topicseg.corpus import Document
from topicseg.errors import about
from topicseg.text.decoding import decode

# Wiki-727K's separators go on with ",level,title", which would give the boundary away.
SEPARATOR = re.compile(r"^[ \t]*={8,}(?:,.*)?[ \t]*$", re.MULTILINE)
_PLACEHOLDER = re.compile(r"\*\*\*\w+\*\*\*")


def sections(text: str) -> list[list[str]]:
    blocks = SEPARATOR.split(_PLACEHOLDER.sub("", re.sub(r"\r\n?", "\n", text)))
    lines = ([line.strip() for line in block.split("\n") if line.strip()] for block in blocks)
    return [section for section in lines if section]


def read(files: Mapping[str, bytes]) -> Iterator[Document]:
    """Files named *.dev are the dev split."""
    for name in files:
        with about(name):
            found = sections(decode(files[name]))
        yield Document.of_sections(name, found, dev=name.endswith(".dev"))
