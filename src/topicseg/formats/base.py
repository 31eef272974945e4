"""The formats by name.

A format is a module with `FORMAT` and any of `read(file)`, which gives documents, `write(document)`
and `write_themes(found)`. Each imports its own libraries only when it is used.
"""

from dataclasses import dataclass
from functools import cached_property

from topicseg.document.boilerplate import Boilerplate
from topicseg.io.decoding import decode


@dataclass(frozen=True)
class Format:
    names: tuple[str, ...]
    suffixes: tuple[str, ...] = ()
    opening: str = ""  # a pattern for its first characters, where a file's name tells nothing
    header: str = ""  # written once, before the first document
    one_document: bool = False  # an output can hold no more than one
    takes_minutes: bool = False  # `write` is also given the bullets and summaries


@dataclass(frozen=True)
class File:
    """What a reader is given."""

    source: str
    data: bytes
    encoding: str | None = None
    field: str | None = None  # the column or key that holds the text
    markdown: bool = False  # text within records is Markdown
    keep_all: bool = False

    @cached_property
    def boilerplate(self) -> Boilerplate:
        return Boilerplate(self.keep_all)

    @cached_property
    def text(self) -> str:
        return decode(self.data, self.encoding)
