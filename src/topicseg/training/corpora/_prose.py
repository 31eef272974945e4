"""Turns sections of paragraphs into a document, and tags it with its language and layout."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from topicseg.study.data.corpus import Document
from topicseg.text.sentences import split_sentences
from topicseg.text.words import count_words


class Paragraph(NamedTuple):
    text: str
    speaker: str = ""
    heading: str = ""  # of its section


Section = list[Paragraph]


def under(heading: str, paragraphs: Iterable[Paragraph]) -> Section:
    return [paragraph._replace(heading=" ".join(heading.split())) for paragraph in paragraphs]


def words_in(*sections: Section) -> int:
    return sum(count_words(paragraph.text) for section in sections for paragraph in section)


def document_of(
    name: str, sections: Iterable[Sequence[Paragraph]], language: str, *, by_sentence: bool
) -> Document:
    """Make a document. Its tags `paragraphs` and `speakers` list the units where a new one starts.

    `headings` has one for each segment, which is empty where it is not known.
    """
    headings: list[str] = []
    found: list[list[str]] = []
    paragraphs, speakers, size, last_speaker = [], [], 0, ""
    for section in sections:
        found.append([])
        for text, speaker, _ in section:
            plain = " ".join(text.split())
            units = split_sentences(plain, language) if by_sentence else [plain]
            if not any(units):
                continue
            paragraphs.append(size)
            if speaker and speaker != last_speaker:
                speakers.append(size)
                last_speaker = speaker
            found[-1] += units
            size += len(units)
        headings += [section[0].heading] if found[-1] else []
    tags = {"language": language, "paragraphs": paragraphs, "speakers": speakers}
    return Document.of_sections(name, found, tags=tags | {"headings": headings})


def divided(documents: Iterable[Document]) -> list[Document]:
    """Keep the documents of three or more segments. With fewer, headings seldom mark the topics."""
    return [document for document in documents if document.gold.count >= 3]
