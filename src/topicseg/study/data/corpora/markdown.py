"""Markdown whose headings are the gold. They, code and tables never reach a segmenter."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from annotated_types import Interval

from topicseg.core.errors import about
from topicseg.formats.inputs.segmentations import markdown_sections
from topicseg.io.decoding import decode
from topicseg.study.data.corpus import Document


def read(
    files: Mapping[str, bytes], *, deepest: Annotated[int, Interval(ge=1, le=6)] = 6
) -> Iterator[Document]:
    """Headings below the level `deepest` are dropped without opening a segment."""
    for name in files:
        with about(name):
            yield Document.of_sections(name, markdown_sections(decode(files[name]), deepest))
