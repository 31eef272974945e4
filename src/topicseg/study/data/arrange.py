"""Arranges documents as the two papers' corpora have them."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

import numpy as np

from topicseg.core.errors import TopicsegError
from topicseg.core.segmentation import Segmentation
from topicseg.numeric.arrays import Array
from topicseg.study.data.corpus import Corpus, Document
from topicseg.study.data.noise import corrupt

# --- Selecting, rewriting, shuffling and joining documents.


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


# --- Labadié and Prince's corpora: clean or raw, natural or artificial.


def _noisy(documents: Sequence[Document], rate: float) -> Sequence[Document]:
    """Add noise under one seed only, so that each noisy sentence has to be parsed only once."""
    return (
        [rewrite(d, partial(corrupt, rate=rate, seed=0)) for d in documents] if rate else documents
    )


def _texts(documents: Sequence[Document], joined: bool, seed: int) -> list[Document]:
    texts = [concatenate(shuffled(documents, seed), "text")] if joined else documents
    return [replace(text, tags={"seed": seed}) for text in texts]


def build_cell(
    source: Corpus,
    *,
    words: int | None,
    documents: int | None,
    skip: int,
    joined: bool,
    noise: float,
    seeds: Sequence[int],
) -> Corpus:
    """Build a cell. Every seed has the same documents, and sets only their order."""
    chosen = shuffled(source.test, 0)[skip:][:documents]
    if not chosen:
        raise TopicsegError(f"skip: {skip} leaves no document in the corpus. Lower it.")
    if words:
        chosen = up_to_words(chosen, words)
    dev = up_to_words(shuffled(source.dev, 0), sum(d.words for d in chosen)) if source.dev else []

    noisy = _noisy(chosen, noise)

    def texts() -> Iterator[Document]:
        for seed in seeds if joined else seeds[:1]:
            yield from _texts(noisy, joined, seed)
        for text in _texts(_noisy(dev, noise), joined, seeds[0]) if dev else []:
            yield replace(text, dev=True)

    return Corpus(source.language, tuple(texts()))


# --- Caillet's concatenated collections, as orders in which to read the paragraphs.


def concatenation_orders(
    classes: Array, run_lengths: tuple[int, int], seed: int
) -> dict[str, Array]:
    """Return two orders: the paper's random one, and one in runs of the same class."""
    rng = np.random.default_rng(seed)
    runs: list[Array] = []
    for label in np.unique(classes):
        members = rng.permutation(np.flatnonzero(classes == label))
        ends = np.cumsum(rng.integers(*run_lengths, size=len(members), endpoint=True))
        runs += np.split(members, ends[ends < len(members)])
    return {
        "random": rng.permutation(len(classes)),
        "runs": np.concatenate([runs[i] for i in rng.permutation(len(runs))]),
    }
