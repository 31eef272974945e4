"""Choi's format: one sentence a line, and a line of equals signs between segments."""

from collections.abc import Iterator, Mapping

from topicseg.core.errors import about
from topicseg.formats.inputs.segmentations import choi_sections
from topicseg.io.decoding import decode
from topicseg.study.data.corpus import Document

TOP_LEVEL = range(2, 3)  # in Wiki-727K, level 1 is the preface


def read(files: Mapping[str, bytes], *, top_level: bool = False) -> Iterator[Document]:
    """Files named *.dev are the dev split. `top_level` is the protocol of published
    Wiki-50 scores.
    """
    for name in files:
        with about(name):
            found = choi_sections(decode(files[name]), TOP_LEVEL if top_level else None)
        yield Document.of_sections(name, found, dev=name.endswith(".dev"))
