"""Long Wikipedia articles. Every heading is a boundary, and none reaches a segmenter."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Annotated

from annotated_types import Ge

from topicseg.study.data.corpora import Part, part_of, stable_rank
from topicseg.study.data.corpus import Document
from topicseg.text.sentences import split_sentences

_CONTENT = "####### CONTENT #######"
_HEADING = re.compile(r"^\s*==+ *(.*?) *==+\s*$", re.MULTILINE)
_APPARATUS = re.compile(
    r"^\s*== *(see also|references|notes|footnotes|citations|sources|bibliography|further reading"
    r"|external links|explanatory notes|works cited|gallery)\b.*==\s*$",
    re.MULTILINE | re.IGNORECASE,
)
# Formulas are exported as indented scraps, one symbol a line.
_FORMULA = re.compile(r"\n[ \t]{2,}.*|\n[ \t]*\{\\displaystyle.*")
_MIN_SECTION_WORDS, _MIN_SECTIONS = 15, 4


def names_in(files: Mapping[str, bytes], part: Part) -> list[str]:
    return sorted((name for name in files if part_of(name) == part), key=stable_rank)


def body_of(text: str) -> str:
    """Return an article's headings and prose, without its formulas and references."""
    body = _APPARATUS.split(text.partition(_CONTENT)[2].replace("\r\n", "\n"))[0]
    return _FORMULA.sub(" ", body).partition("\n#######")[0]


def _article(name: str, text: str, sections: int | None) -> Document:
    parts = ["", *_HEADING.split(body_of(text))]
    pairs = zip(parts[::2], parts[1::2], strict=True)
    kept = [(h, part) for h, part in pairs if len(part.split()) >= _MIN_SECTION_WORDS][:sections]
    # The export drops the line break, and so the space, between some paragraphs.
    spaced = (re.sub(r"(?<=[a-z)\d\"]\.)(?=[A-Z][a-z ])", " ", part) for _, part in kept)
    found = [(h, split_sentences(part, "en")) for (h, _), part in zip(kept, spaced, strict=True)]
    headings = [heading for heading, sentences in found if sentences]
    return Document.of_sections(name, [s for _, s in found], tags={"headings": headings})


def read(
    files: Mapping[str, bytes],
    *,
    part: Part = "held_out",
    skip: Annotated[int, Ge(0)] = 0,
    documents: Annotated[int, Ge(1)] | None = None,
    sections: Annotated[int, Ge(1)] | None = None,
) -> Iterator[Document]:
    """`skip` and `documents` select from the part; `sections` keeps each article's first ones."""
    names = names_in(files, part)[skip:]
    articles = (_article(name, files[name].decode(), sections) for name in names)
    return islice((d for d in articles if d.gold.count >= _MIN_SECTIONS), documents)
