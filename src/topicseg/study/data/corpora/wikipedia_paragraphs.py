"""The paragraphs of Wikipedia articles that nothing was trained on, labelled by their article."""

from collections.abc import Iterator, Mapping

from topicseg.numeric.arrays import Positive
from topicseg.study.data.corpora import collection_of
from topicseg.study.data.corpora.wikipedia import body_of, names_in
from topicseg.study.data.corpus import Document


def read(files: Mapping[str, bytes], *, classes: Positive = 20) -> Iterator[Document]:
    names = names_in(files, "held_out")
    return collection_of(((n, body_of(files[n].decode()).splitlines()) for n in names), classes)
