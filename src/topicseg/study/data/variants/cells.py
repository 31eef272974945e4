"""Labadié and Prince's corpora: clean or raw, natural or artificial."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from topicseg.core.errors import TopicsegError
from topicseg.study.data.corpus import Corpus, Document
from topicseg.study.data.variants.arrange import concatenate, rewrite, shuffled, up_to_words
from topicseg.study.data.variants.noise import corrupt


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
