"""Training texts made from segmented documents, so that one model meets text of many shapes."""

import random
from collections.abc import Sequence
from functools import partial

from topicseg.study.corpus import Document
from topicseg.study.variants.arrange import rewrite
from topicseg.text.terms import words

_EXCERPT = (3, 12)  # units
_LONG_DOCUMENT = 40  # units
_LOST_WORDS = 0.15


def stretch(document: Document, rng: random.Random) -> Document:
    """A few sections in a row, half of the time from the start, as in a short document."""
    count = min(document.gold.count, rng.randint(4, 16))
    first = rng.choice([0, rng.randint(0, document.gold.count - count)])
    return Document.of_sections(document.name, document.sections[first : first + count])


def mixture(
    documents: Sequence[Document], rng: random.Random, count: int, whole: bool = False
) -> Document:
    """Excerpts or whole sections end to end, no two neighbours from one document."""
    parts, last = [], None
    for _ in range(count):
        last = rng.choice(
            [d for d in rng.sample(documents, min(3, len(documents))) if d is not last]
        )
        section, length = rng.choice(last.sections), rng.randint(*_EXCERPT)
        first = rng.choice([0, rng.randint(0, max(0, len(section) - length))])
        parts.append(section if whole else section[first : first + length])
    return Document.of_sections("mixture", parts)


def one_section(documents: Sequence[Document], rng: random.Random) -> Document:
    sections = [s for document in documents for s in document.sections if 4 <= len(s) <= 7]
    return Document.of_sections("one topic", [rng.choice(sections)])


def disordered(documents: Sequence[Document], rng: random.Random) -> Document:
    """One document's sentences in a random order, which leaves nowhere to cut."""
    units = rng.choice([d for d in documents if len(d.units) >= _LONG_DOCUMENT] or documents).units
    return Document.of_sections(
        "disordered", [rng.sample(units, min(len(units), rng.choice([40, 80, 300])))]
    )


def repetitive(documents: Sequence[Document], rng: random.Random) -> Document:
    """One sentence's words, over and over, as in a form or a log."""
    bag = max((rng.choice(rng.choice(documents).units) for _ in range(3)), key=len).split()[:25]
    units = [
        " ".join(rng.sample(bag, len(bag) // 2 + 1)) for _ in range(rng.choice([8, 15, 25, 60]))
    ]
    return Document.of_sections("repetitive", [units])


def faint(document: Document, rng: random.Random) -> Document:
    """With half of its words, like prose that seldom repeats itself."""

    def thinned(section: Sequence[str]) -> list[str]:
        return [" ".join(w for w in unit.split() if rng.random() < 0.5) or unit for unit in section]

    return rewrite(document, thinned)


def _in_paragraphs(section: Sequence[str], rng: random.Random, longest: int) -> list[str]:
    units, start = [], 0
    while start < len(section):
        length = rng.randint(1, longest)
        units.append(" ".join(section[start : start + length]))
        start += length
    return units


def _as_recognised(section: Sequence[str], rng: random.Random) -> list[str]:
    heard = [word for unit in section for word in words(unit) if rng.random() > _LOST_WORDS]
    return _in_paragraphs(heard or ["uh"], rng, longest=28)


def in_paragraphs(document: Document, rng: random.Random) -> Document:
    return rewrite(document, partial(_in_paragraphs, rng=rng, longest=6))


def in_another_shape(document: Document, rng: random.Random) -> Document:
    """As it is, by paragraph or turn, without punctuation, or as a speech recogniser gives it."""
    changes = [
        list,
        partial(_in_paragraphs, rng=rng, longest=rng.randint(2, 7)),
        lambda section: [" ".join(words(unit)) for unit in section],
        partial(_as_recognised, rng=rng),
    ]
    return rewrite(document, rng.choices(changes, weights=(6, 1.5, 1.5, 1))[0])  # type: ignore[arg-type]
