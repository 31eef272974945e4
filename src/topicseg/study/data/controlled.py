"""The same documents under changes of order, mixing, quality and length."""

import reprlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from math import ceil
from typing import Literal

from topicseg.core.errors import TopicsegError, about
from topicseg.study.data import arrange
from topicseg.study.data.corpus import Corpus, Document
from topicseg.study.data.noise import Cleaner, corrupt
from topicseg.study.runtime.user_code import call, declared, import_function

# --- Applies a user's factor: a function from a document's segments to its new segments.


def changed_by(path: str, document: Document, seed: int) -> Document:
    function = import_function(path)
    with about(document.name):
        given = list(map(list, document.sections))
        changed = call(path, function, given, **declared(function, {"seed": seed}))
        is_segments = isinstance(changed, list | tuple) and all(
            isinstance(segment, list | tuple) and all(isinstance(unit, str) for unit in segment)
            for segment in changed
        )
        sections = [[u for u in s if u.strip()] for s in changed] if is_segments else []
        if not any(sections):
            raise TopicsegError(
                f"{path} must return a list of segments, each a list of texts, and leave some "
                f"text. It returned {reprlib.repr(changed)}."
            )
    return Document.of_sections(document.name, sections)


# --- The conditions.

# The size of a text, as a share of the longest. Every length scores all the documents.
LENGTHS = {"separate": 0, "eighth": 0.125, "quarter": 0.25, "single": 0.5, "double": 1}
MIXED_SHARES = (0.5, 1)
_LONGEST_WORDS = 100_000


@dataclass(frozen=True)
class Condition:
    shuffled: bool = False  # each document's sections are in a random order
    mixed: float = 0  # the share of sections that are dealt across documents
    quality: Literal["clean", "noisy", "cleaned"] = "clean"
    rate: float = 0
    length: str = "separate"
    redrawn: bool = False  # it is drawn under each of the arrangement's seeds
    factor: str = ""  # the name of a function of the user's

    @property
    def name(self) -> str:
        """Say what was done to the documents. A condition changes one thing."""
        if self.shuffled:
            return "shuffled"
        if self.mixed:
            return f"{100 * self.mixed:g}% mixed"
        if self.rate:
            return f"{100 * self.rate:g}% noise" + (
                ", cleaned" if self.quality == "cleaned" else ""
            )
        if share := Fraction(LENGTHS[self.length]):
            return "joined to full length" if share == 1 else f"joined to {share} length"
        return self.factor or "untouched"


NATURAL = Condition()


def middle_rate(rates: Sequence[float]) -> float:
    return sorted(rates)[len(rates) // 2]


def cleaned(rates: Sequence[float]) -> Condition:
    return Condition(quality="cleaned", rate=middle_rate(rates))


def conditions(rates: Sequence[float]) -> Iterator[Condition]:
    """Yield the conditions. Each changes one thing about the natural documents."""
    yield Condition(shuffled=True, redrawn=True)
    yield from (Condition(mixed=share, redrawn=True) for share in MIXED_SHARES)
    yield from (Condition(length=length) for length in LENGTHS)
    yield from (Condition(quality="noisy", rate=rate) for rate in rates)
    yield cleaned(rates)


def _qualities(documents: list[Document], rates: Sequence[float], seed: int) -> dict:
    found = {("clean", 0.0): documents}
    for rate in rates:
        noisy = [arrange.rewrite(d, partial(corrupt, rate=rate, seed=seed)) for d in documents]
        found["noisy", rate] = noisy
    noisy = found["noisy", cleaned(rates).rate]
    cleaner = Cleaner(unit for document in noisy for unit in document.units)
    found["cleaned", cleaned(rates).rate] = [arrange.rewrite(d, cleaner.clean) for d in noisy]
    return found


def _arranged(
    documents: list[Document], condition: Condition, step: int, seed: int
) -> list[Document]:
    if condition.mixed:
        documents = arrange.mix_sections(documents, seed, condition.mixed)
    if condition.shuffled:
        documents = [arrange.shuffle_sections(document, seed) for document in documents]
    groups = (documents[start : start + step] for start in range(0, len(documents), step))
    return [arrange.concatenate(group, group[0].name) for group in groups]


def build_controlled(
    source: Corpus,
    *,
    words: int,
    rates: Sequence[float],
    seeds: int,
    arrangement_seeds: int = 1,
    noise_seeds: int = 1,
    factors: Mapping[str, str] | None = None,
) -> Corpus:
    chosen = arrange.up_to_words(arrange.shuffled(source.test, 0)[::-1], words)
    longest = len(chosen) / ceil(sum(document.words for document in chosen) / _LONGEST_WORDS)
    texts = list(source.dev)

    def draws(condition: Condition) -> int:
        further = noise_seeds if condition.rate else arrangement_seeds if condition.redrawn else 1
        return max(seeds, further)

    for seed in range(max(seeds, arrangement_seeds, noise_seeds)):
        clean = arrange.shuffled(chosen, seed)
        has_noise = seed < max(seeds, noise_seeds)
        qualities = _qualities(clean, rates, seed) if has_noise else {("clean", 0): clean}
        for condition in (c for c in conditions(rates) if seed < draws(c)):
            step = max(1, ceil(LENGTHS[condition.length] * longest))
            documents = _arranged(
                qualities[condition.quality, condition.rate], condition, step, seed
            )
            tags = {"seed": seed, "condition": condition.name}
            texts += [replace(document, tags=tags) for document in documents]
        for name, function in (factors or {}).items() if seed < seeds else ():
            tags = {"seed": seed, "condition": name}
            texts += [replace(changed_by(function, text, seed), tags=tags) for text in clean]
    return Corpus(source.language, tuple(texts))
