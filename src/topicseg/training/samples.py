"""The text that a training job learns from."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from topicseg.io.storage import load_matrix
from topicseg.numeric.arrays import Array
from topicseg.study.data.arrange import rewrite
from topicseg.study.data.corpora import stable_rank
from topicseg.study.data.corpus import Corpus, Document
from topicseg.study.vectors.background import scored_sentences, shares_a_sentence
from topicseg.text.sentences import split_sentences
from topicseg.text.terms import words

# --- Chooses the documents to train on, which are the same in every run.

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


# --- The corpora and the embeddings of a training job, from its inputs.


def load_corpora(paths: Iterable[str], held_out: Iterable[str] = ()) -> dict[str, Corpus]:
    """Load corpora by name, without the documents that share a sentence with `held_out`.

    Every document gets the tag `language`.
    """
    scored, corpora = scored_sentences(map(Corpus.load, held_out)), {}
    for path in paths:
        corpus = Corpus.load(path)
        kept = tuple(
            replace(document, tags={"language": corpus.language} | document.tags)
            for document in corpus.documents
            if not shares_a_sentence(document.units, scored)
        )
        corpora[Path(path).name.removesuffix(".json.gz")] = replace(corpus, documents=kept)
    return corpora


def load_sample_vectors(path: str) -> Vectors:
    units, matrix = load_matrix(path, "vectors")
    row_of = dict(zip(units, matrix, strict=True))

    def lookup(wanted: Sequence[str]) -> Array:
        return np.array([row_of[unit] for unit in wanted])

    return lookup


# --- Training texts made from segmented documents, so that one model meets text of many shapes.

_EXCERPT = (3, 12)  # units
_PARTS = (2, 3, 5, 8, 10, 12, 20, 40)
_HEADED = 0.1
_LOST_WORDS, _LONGEST_CUE = 0.15, 28  # as a speech recogniser gives a text


def _headed(section: Sequence[str], rng: random.Random) -> list[str]:
    """Put a few of a section's own words above it, as in a text that keeps its headings."""
    pool = words(" ".join(section)) or ["1"]
    return [" ".join(rng.choices(pool, k=rng.randint(1, 4))) + rng.choice(["", "."]), *section]


def mixture(documents: Sequence[Document], rng: random.Random) -> Document:
    """Join excerpts or whole sections, with no two neighbours from the same document."""
    parts, last, count = [], documents[0], rng.choice(_PARTS)
    is_whole = rng.random() < 0.25 and count < max(_PARTS)
    for _ in range(count):
        last = next(d for d in rng.sample(documents, 2) if d is not last)
        section, length = rng.choice(last.sections), rng.randint(*_EXCERPT)
        first = rng.choice([0, rng.randint(0, max(0, len(section) - length))])
        part = section if is_whole else section[first : first + length]
        parts.append(_headed(part, rng) if rng.random() < _HEADED else part)
    return Document.of_sections("mixture", parts, tags={"language": last.tags["language"]})


def undivided(documents: Sequence[Document], rng: random.Random) -> Document:
    """Make a text with one topic: about a paragraph, or one sentence's words over and over."""
    document = rng.choice(documents)
    bag = words(max(rng.choices(document.units, k=3), key=len))[:25]
    size = rng.choice([8, 15, 25, 60, 300])
    shapes = [
        max(document.sections, key=len)[: rng.randint(4, 7)],
        [" ".join(rng.sample(bag, (len(bag) + 1) // 2)) for _ in range(size)],
    ]
    return Document.of_sections(
        "undivided", [rng.choice(shapes)], tags={"language": document.tags["language"]}
    )


def _by_paragraph(document: Document) -> Document:
    starts = document.tags.get("paragraphs") or range(document.gold.size)
    edges = (
        [start, *(s for s in starts if start < s < end), end] for start, end in document.gold.spans
    )
    sections = ([" ".join(document.units[a:b]) for a, b in pairwise(found)] for found in edges)
    return Document.of_sections(document.name, sections)


def _as_recognised(section: Sequence[str], rng: random.Random) -> list[str]:
    heard = [word for unit in section for word in words(unit) if rng.random() > _LOST_WORDS]
    edges = [0]
    while edges[-1] < len(heard):
        edges.append(edges[-1] + rng.randint(1, _LONGEST_CUE))
    return [" ".join(heard[start:end]) for start, end in pairwise(edges)] or ["uh"]


def in_another_shape(document: Document, language: str, rng: random.Random) -> Document:
    """Return a document as it is, by paragraph, by sentence, unpunctuated, or with ASR errors."""
    match rng.choices(["same", "paragraphs", "sentences", "bare", "heard"], [53, 20, 15, 7, 5])[0]:
        case "paragraphs":
            return _by_paragraph(document)
        case "sentences":
            return rewrite(document, lambda s: split_sentences("\n".join(s), language) or list(s))
        case "bare":
            return rewrite(document, lambda section: [" ".join(words(u)) for u in section])
        case "heard":
            return rewrite(document, lambda section: _as_recognised(section, rng))
    return document
