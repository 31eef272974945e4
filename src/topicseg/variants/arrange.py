"""Selecting, rewriting, shuffling and joining documents."""

import random
from collections.abc import Callable, Sequence
from itertools import accumulate, islice

from topicseg.corpus import Document
from topicseg.segmentation import Segmentation


def shuffled(documents: Sequence[Document], seed: int) -> list[Document]:
    return random.Random(seed).sample(list(documents), len(documents))


def up_to_words(documents: Sequence[Document], words: int) -> list[Document]:
    """The first documents, as many as come closest to `words` words."""
    totals = list(accumulate(document.words for document in documents))
    return list(documents[: min(range(len(totals)), key=lambda i: abs(totals[i] - words)) + 1])


def rewrite(document: Document, change: Callable[[Sequence[str]], list[str]]) -> Document:
    return Document.of_sections(document.name, map(change, document.sections), document.labels)


def concatenate(documents: Sequence[Document], name: str) -> Document:
    sections = [section for document in documents for section in document.sections]
    labels = [label for document in documents for label in document.labels]
    joins = Segmentation.of_lengths([len(document.units) for document in documents]).cuts
    return Document.of_sections(name, sections, labels, joins=joins)


def shuffle_sections(documents: Sequence[Document], seed: int) -> list[Document]:
    """Deal all sections out again; each document gets as many as it had."""
    pool = [pair for d in documents for pair in zip(d.sections, d.labels, strict=True)]
    deck = iter(random.Random(seed).sample(pool, len(pool)))
    dealt = ((d.name, list(islice(deck, d.gold.count))) for d in documents)
    return [
        Document.of_sections(n, [s for s, _ in hand], [x for _, x in hand]) for n, hand in dealt
    ]
