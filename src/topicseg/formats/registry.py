"""The formats by name.

A format is a module with `FORMAT` and any of `read(file)`, which gives documents, `write(document)`
and `write_themes(found)`. Each imports its own libraries only when it is used.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from types import ModuleType
from typing import Any

from topicseg.errors import TopicsegError
from topicseg.formats.asides import Asides
from topicseg.formats.decoding import decode
from topicseg.methods import modules_of
from topicseg.results import SegmentedText, ThemedTexts


@dataclass(frozen=True)
class Format:
    names: tuple[str, ...]
    suffixes: tuple[str, ...] = ()
    opening: str = ""  # a pattern for its first characters, where a file's name tells nothing
    header: str = ""  # written once, before the first document
    one_document: bool = False  # an output can hold no more than one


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
    def asides(self) -> Asides:
        return Asides(self.keep_all)

    @cached_property
    def text(self) -> str:
        return decode(self.data, self.encoding)


@cache
def formats(able_to: str) -> dict[str, ModuleType]:
    """Those that have the function `able_to`."""
    modules = (import_module(f"topicseg.formats.{name}") for name in modules_of("formats"))
    able = (m for m in modules if hasattr(m, "FORMAT") and hasattr(m, able_to))
    return {name: module for module in able for name in module.FORMAT.names}


def format_named(name: str, *abilities: str) -> ModuleType:
    known = {key: module for ability in abilities for key, module in formats(ability).items()}
    if name not in known:
        raise TopicsegError(f"Unknown format {name!r}. Choose from {', '.join(known)}.")
    return known[name]


def joined(documents: Iterable[SegmentedText], name: str) -> str:
    module = format_named(name, "write")
    texts = [module.write(document) for document in documents]
    if module.FORMAT.one_document and len(texts) > 1:
        raise TopicsegError(f"The format {name} holds one transcript. Give one.")
    return module.FORMAT.header + "".join(texts)


def written(result: Any, name: str) -> str:
    documents = result if isinstance(result, tuple) else [result]
    if name == "html":
        from topicseg.pages import segments_page, themes_page

        return themes_page(result) if isinstance(result, ThemedTexts) else segments_page(documents)
    if not isinstance(result, ThemedTexts):
        return joined(documents, name)
    module = format_named(name, "write", "write_themes")
    return (
        module.write_themes(result)
        if hasattr(module, "write_themes")
        else joined(result.documents, name)
    )
