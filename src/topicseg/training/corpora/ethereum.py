"""Developers' calls, with the note-taker's headings: a paragraph is a unit."""

import re
from collections.abc import Mapping

from topicseg.study.data.corpus import Document
from topicseg.text.terms import words
from topicseg.training.corpora import Paragraph, Section, blocks_of, divided, document_of

_NOT_SPOKEN = re.compile(
    r"summary|decision|action|agenda|contents|attend|next (?:meeting|call)|chat|links",
    re.IGNORECASE,
)
_SPEAKER = re.compile(r"\*\*([^*]{2,40}?):? ?\*\*|([A-Z][\w.-]*(?: [A-Z][\w.-]*){0,2}):")
_VIDEO_TIME = re.compile(r"\W*(?:Video|Highlights)\b.{0,30}$|\[?\(?\d+:\d\d(?::\d\d)?\)?\]?")
_FEWEST_WORDS = 2000
_LEAST_PERSONAL = 0.02  # the share of "I" and "you" under which a file is notes, and not speech


def _call(name: str, data: bytes) -> Document:
    sections: list[Section] = [[]]
    heading, is_spoken, speaker = "", False, ""
    for block in blocks_of(data):
        if block.level:
            sections.append([])
            heading, is_spoken, speaker = block.text, not _NOT_SPOKEN.search(block.text), ""
        elif is_spoken:
            text = block.text
            if found := _SPEAKER.match(block.source):
                speaker = found[1] or found[2]
                text = text.removeprefix(speaker)
            said = _VIDEO_TIME.sub("", text).lstrip(":*- ")
            sections[-1].append(Paragraph(said, speaker, heading))
    spoken = [section for section in sections if any(p.speaker for p in section)]
    return document_of(name, spoken, "en", by_sentence=False)


def _is_speech(call: Document) -> bool:
    said = words(" ".join(call.units))
    personal = said.count("i") + said.count("you")
    return len(said) >= _FEWEST_WORDS and personal >= _LEAST_PERSONAL * len(said)


def read(files: Mapping[str, bytes]) -> list[Document]:
    return divided(filter(_is_speech, (_call(name, files[name]) for name in files)))
