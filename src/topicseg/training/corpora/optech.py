"""A podcast whose transcripts have their headings in italics: a paragraph is a unit."""

import re
from collections.abc import Mapping

from topicseg.study.data.corpus import Document
from topicseg.training.corpora import Paragraph, Section, blocks_of, divided, document_of, under

_HEADING = re.compile(rb"(?m)(?<=\n\n)_([^\n]+(?:\n[^\n]+){0,2}?)_ *$")
_SPEAKER = re.compile(r"\*\*([^*]+?):?\*\*:?")


def _episode(name: str, data: bytes) -> Document:
    sections: list[Section] = []
    parts = [b"", *_HEADING.split(data.partition(b"## Transcription")[2])]
    for heading, part in zip(parts[::2], parts[1::2], strict=True):
        sections.append([])
        for block in blocks_of(part):
            speaker = found[1] if (found := _SPEAKER.match(block.source)) else ""
            sections[-1].append(Paragraph(block.text.removeprefix(speaker).lstrip(": "), speaker))
        sections[-1] = under(heading.decode(), sections[-1])
    return document_of(name, sections, "en", by_sentence=False)


def read(files: Mapping[str, bytes]) -> list[Document]:
    return divided(_episode(name, files[name]) for name in files)
