"""The interface of a format.

A format is a module or package in this folder. It sets `FORMAT`, and has any of `read(file)`, which
yields documents, `write(document)` and `write_themes(found)`. It imports its third-party libraries
inside those functions, since every format is loaded at start-up.
"""

from dataclasses import dataclass
from functools import cached_property

from topicseg.core.errors import TopicsegError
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
    source: str
    data: bytes
    encoding: str | None = None
    field: str | None = None  # the column or key that holds the text
    markdown: bool = False  # text within records is Markdown
    keep_all: bool = False
    most_records: int | None = None

    def refuse_too_many(self, records: int) -> None:
        """Check the number of records before they are made into documents, which is slow."""
        if self.most_records and records > self.most_records:
            raise TopicsegError(
                f"It has {records:,} records, and the limit is {self.most_records:,}."
            )

    @cached_property
    def boilerplate(self) -> Boilerplate:
        return Boilerplate(self.keep_all)

    @cached_property
    def text(self) -> str:
        return decode(self.data, self.encoding)
