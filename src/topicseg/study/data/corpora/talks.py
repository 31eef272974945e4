"""Transcripts of talks and podcasts, with the headings that their transcribers set."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Annotated

from annotated_types import Ge

from topicseg.formats.markdown import markdown_blocks
from topicseg.study.data.corpora import Part, part_of, stable_rank
from topicseg.study.data.corpus import Document
from topicseg.text.sentences import split_sentences

_NOT_A_TALK = re.compile(r"(^|/)_index|\.[a-z]{2}\.md$")
_BULLET = re.compile(r"^\s*[-*] ", re.MULTILINE)
_SPEAKER = re.compile(r"^[*_]*[\w.'’() -]{1,40}?[*_]* ?[:][*_]*\s+|^[QA] ?[-–] ")
_NOT_SPOKEN = re.compile(
    r"!\[[^\]]*\]\([^)]*\)|(?<=\])\([^)]*\)|<[^>]*>|https?://\S+|\d+:\d\d:\d\d|[\[\]`]"
)
_MOST_BULLETS = 0.3
_MIN_SECTIONS, _MIN_SECTION_WORDS, _MIN_WORDS = 4, 20, 800


def _talk(name: str, text: str) -> Document:
    sections: list[tuple[str, list[str]]] = [("", [])]
    for block in markdown_blocks(text):
        raw = " ".join(text[block.start : block.end].split())
        if block.kind == "heading":
            sections.append((raw.strip("# "), []))
        elif block.kind == "prose":
            sections[-1][1].extend(
                split_sentences(_NOT_SPOKEN.sub("", _SPEAKER.sub("", raw)), "en")
            )
    kept = [(h, s) for h, s in sections if len(" ".join(s).split()) >= _MIN_SECTION_WORDS]
    return Document.of_sections(name, [s for _, s in kept], tags={"headings": [h for h, _ in kept]})


def _is_spoken(name: str, text: str) -> bool:
    lines = sum(map(bool, text.split("\n")))
    return not _NOT_A_TALK.search(name) and len(_BULLET.findall(text)) < _MOST_BULLETS * lines


def read(
    files: Mapping[str, bytes],
    *,
    part: Part = "held_out",
    skip: Annotated[int, Ge(0)] = 0,
    documents: Annotated[int, Ge(1)] | None = None,
) -> Iterator[Document]:
    """The parts split by event, since talks repeat. Speakers' names are dropped."""
    names = sorted((n for n in files if part_of(n.split("/")[0]) == part), key=stable_rank)
    texts = ((name, files[name].decode("utf-8-sig")) for name in names)
    talks = (_talk(name, text) for name, text in texts if _is_spoken(name, text))
    kept = (d for d in talks if d.gold.count >= _MIN_SECTIONS and d.words >= _MIN_WORDS)
    return islice(islice(kept, skip, None), documents)
