"""The paragraphs of the French Ministry of Labour's guides, labelled by their guide."""

from collections.abc import Iterator, Mapping

from topicseg.numeric.arrays import Positive
from topicseg.study.data.corpora import collection_of, stable_rank
from topicseg.study.data.corpora.guides import guides_in
from topicseg.study.data.corpus import Document


def read(files: Mapping[str, bytes], *, classes: Positive = 20) -> Iterator[Document]:
    guides = sorted(guides_in(files), key=lambda guide: stable_rank(guide[0]))
    return collection_of(((name, "\n".join(texts).splitlines()) for name, texts in guides), classes)
