"""Chooses the documents to train on, which are the same in every run."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from topicseg.numeric.arrays import Array
from topicseg.study.data.corpora._parts import stable_rank
from topicseg.study.data.corpus import Corpus, Document

Vectors = Callable[[Sequence[str]], Array]  # embeddings of units
FEWEST_UNITS = 4
FITTED_DOCUMENTS = 12  # dev documents of each corpus, for the weights in a segment's score
_EMBEDDED_DOCUMENTS = 8


def in_stable_order(documents: Iterable[Document]) -> list[Document]:
    """Shuffle the documents by a hash of their names, and drop those that are too short to cut."""
    kept = (document for document in documents if document.gold.size >= FEWEST_UNITS)
    return sorted(kept, key=lambda document: stable_rank(document.name))


def language_of(document: Document, corpus: Corpus) -> str:
    return document.tags.get("language", corpus.language)


def to_embed(corpus: Corpus) -> list[Document]:
    """Choose the dev documents to embed. The default model reads only English."""
    english = (d for d in corpus.dev if language_of(d, corpus) == "en" and d.gold.cuts)
    return in_stable_order(english)[:_EMBEDDED_DOCUMENTS]


def marks_of(document: Document) -> dict[str, Array]:
    """Return the units at which a paragraph or a speaker starts, where not every unit is one."""
    size = document.gold.size
    starts = {name: document.tags.get(f"{name}s", ()) for name in ("paragraph", "speaker")}
    return {name: np.isin(range(size), x) for name, x in starts.items() if 1 < len(x) < size}
