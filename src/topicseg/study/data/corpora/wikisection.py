"""WikiSection's JSON: an article's sections are spans of its text, which has no abstract."""

from collections.abc import Mapping

from topicseg.core.errors import TopicsegError
from topicseg.study.data.corpora import Record, field, read_records
from topicseg.study.data.corpus import Document
from topicseg.text.sentences import split_sentences


def _article(name: str, article: Record, language: str) -> Document:
    text, annotations = field(article, "text", str), field(article, "annotations", list)
    spans = sorted((field(a, "begin", int), field(a, "length", int)) for a in annotations)
    sections, end = [], 0
    for begin, length in spans:
        if not end <= begin <= begin + length <= len(text):
            raise TopicsegError(f"The section at {begin} overlaps another or leaves the text.")
        end = begin + length
        sections.append(split_sentences(text[begin:end], language))
    return Document.of_sections(name, sections)


def read(files: Mapping[str, bytes], language: str) -> list[Document]:
    return read_records(files, lambda name, article: _article(name, article, language))
