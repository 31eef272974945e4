"""Selecting, rewriting, shuffling and joining documents."""

import random
from collections.abc import Callable, Sequence
from itertools import accumulate

from topicseg.core.segmentation import Segmentation
from topicseg.study.data.corpus import Document


def shuffled(documents: Sequence[Document], seed: int) -> list[Document]:
    return random.Random(seed).sample(list(documents), len(documents))


def up_to_words(documents: Sequence[Document], words: int) -> list[Document]:
    """Return the first documents, as many as come closest to `words` words."""
    totals = list(accumulate(document.words for document in documents))
    return list(documents[: min(range(len(totals)), key=lambda i: abs(totals[i] - words)) + 1])


def rewrite(document: Document, change: Callable[[Sequence[str]], list[str]]) -> Document:
    return Document.of_sections(document.name, map(change, document.sections), document.labels)


def concatenate(documents: Sequence[Document], name: str) -> Document:
    sections = [section for document in documents for section in document.sections]
    labels = [label for document in documents for label in document.labels]
    joins = Segmentation.of_lengths([len(document.units) for document in documents]).cuts
    return Document.of_sections(name, sections, labels, joins=joins)


def _of_pairs(name: str, pairs: Sequence[tuple[Sequence[str], str]]) -> Document:
    return Document.of_sections(name, [section for section, _ in pairs], [x for _, x in pairs])


def shuffle_sections(document: Document, seed: int) -> Document:
    """Return the same sections in a random order."""
    pairs = list(zip(document.sections, document.labels, strict=True))
    rng = random.Random(f"{seed} {document.name}")
    return _of_pairs(document.name, rng.sample(pairs, len(pairs)))


def mix_sections(documents: Sequence[Document], seed: int, share: float = 1) -> list[Document]:
    """Deal the first sections out among the documents, then the second ones, and so on.

    Every section keeps its place in the order, so only its neighbours' source changes. Only a
    `share` of the sections take part.
    """
    rng = random.Random(seed)
    by_document = [list(zip(d.sections, d.labels, strict=True)) for d in documents]
    for place in range(max(map(len, by_document))):
        taking_part = [sections for sections in by_document if len(sections) > place]
        if share < 1:
            taking_part = rng.sample(taking_part, round(share * len(taking_part)))
        drawn = rng.sample([sections[place] for sections in taking_part], len(taking_part))
        for sections, section in zip(taking_part, drawn, strict=True):
            sections[place] = section
    return [_of_pairs(d.name, sections) for d, sections in zip(documents, by_document, strict=True)]
