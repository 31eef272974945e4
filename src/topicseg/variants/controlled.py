"""The same documents under every crossing of order, quality and length."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import ceil

from topicseg.corpus import Corpus, Document
from topicseg.variants.arrange import concatenate, rewrite, shuffle_sections, shuffled, up_to_words
from topicseg.variants.cleaning import Cleaner
from topicseg.variants.noise import corrupt

# The share of all documents that one text holds. Every length scores all the documents.
LENGTHS = {"separate": 0, "eighth": 0.125, "quarter": 0.25, "single": 0.5, "double": 1}
CROSSED_LENGTHS = ("separate", "single", "double")


def _qualities(
    documents: list[Document], rates: Sequence[float], seed: int
) -> Iterator[tuple[str, float, list[Document]]]:
    yield "clean", 0.0, documents
    for rate in rates:
        noisy = [rewrite(d, partial(corrupt, rate=rate, seed=seed)) for d in documents]
        cleaner = Cleaner(unit for document in noisy for unit in document.units)
        yield "noisy", rate, noisy
        yield "cleaned", rate, [rewrite(document, cleaner.clean) for document in noisy]


def _grouped(documents: list[Document], share: float) -> list[Document]:
    step = max(1, ceil(share * len(documents)))
    groups = (documents[start : start + step] for start in range(0, len(documents), step))
    return [concatenate(group, group[0].name) for group in groups]


def build_controlled(
    source: Corpus, *, words: int, rates: Sequence[float], seeds: Sequence[int]
) -> Corpus:
    # Cells draw from the front of this order, so the two experiments share as little as they can.
    chosen = up_to_words(shuffled(source.test, 0)[::-1], words)
    texts = list(source.dev)
    for seed in seeds:
        for quality, rate, natural in _qualities(shuffled(chosen, seed), rates, seed):
            orders = {"natural": natural, "shuffled": shuffle_sections(natural, seed)}
            for order, documents in orders.items():
                for length in CROSSED_LENGTHS if rate else LENGTHS:
                    tags = {"seed": seed, "order": order, "quality": quality, "rate": rate}
                    tags["length"] = length
                    texts += [replace(d, tags=tags) for d in _grouped(documents, LENGTHS[length])]
    return Corpus(source.language, tuple(texts))
