"""The Brown corpus without its tags. Paragraphs are the sections."""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping

from topicseg.study.data.corpus import Document

_TEXT_FILE = re.compile(r"brown/c[a-r]\d\d")


def _sentences(paragraph: str) -> list[str]:
    lines = filter(None, map(str.split, paragraph.splitlines()))
    return [" ".join(token.rpartition("/")[0] for token in line) for line in lines]


def read(files: Mapping[str, bytes]) -> Iterator[Document]:
    for packed in files.values():
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            for name in filter(_TEXT_FILE.fullmatch, archive.namelist()):
                paragraphs = re.split(r"\n\n\n+|\n(?=\t)", archive.read(name).decode("latin-1"))
                yield Document.of_sections(name, map(_sentences, paragraphs))
