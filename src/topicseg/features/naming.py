"""Keywords and titles: the words and phrases that set one group of units apart from the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from math import log, log1p
from typing import NamedTuple

import numpy as np

from topicseg.arrays import Array, one_hot
from topicseg.features.counts import count_terms
from topicseg.segmentation import Segmentation
from topicseg.text.phrases import Phrase, PhraseReader

KEYWORDS = 5
_CANDIDATE_TERMS = 10
_OPENING_UNITS, _READ_OF_SEGMENT, _READ_OF_THEME = 6, 25, 200
_OPENING_BONUS, _OPENING_FADE = 2.5, 0.5  # a topic tends to be named in its first sentences
_EXTRA_WORD = 0.35  # what a phrase's weaker terms add to its strongest
_NOT_A_NOUN = 0.55
_SECOND_PHRASE = 0.7  # of the first one's score
_LONGEST_TITLE = 5  # words


class Name(NamedTuple):
    title: str
    keywords: tuple[str, ...]


@dataclass
class _Candidate:
    units: set[int] = field(default_factory=set)
    forms: Counter[str] = field(default_factory=Counter)
    as_noun: float = 0
    uses: int = 0


class Namer:
    """Names groups of one text's or one collection's units. `excluded` holds speakers' names."""

    def __init__(self, units: Sequence[str], language: str, excluded: Iterable[str] = ()) -> None:
        self._units, self._reader = units, PhraseReader(language, excluded)
        words = [self._reader.words(unit) for unit in units]
        term_of = cache(self._reader.term)
        self._terms = [tuple(dict.fromkeys(filter(None, map(term_of, unit)))) for unit in words]
        self._forms: dict[str, str] = {}
        for word, _ in Counter(chain.from_iterable(words)).most_common():
            self._forms.setdefault(term_of(word), word)
        self._present = count_terms(self._terms)

    def form(self, term: str) -> str:
        """The way that the text most often writes a term."""
        return self._forms[term]

    def spread(self, first: int, stop: int) -> Counter[str]:
        """In how many of these units each term occurs."""
        return Counter(chain.from_iterable(self._terms[first:stop]))

    def _weights(self, groups: Array, coverage: float) -> Iterator[dict[str, float]]:
        """A telling term occurs in many of a group's units, and in few of the others."""
        present, vocabulary = self._present.matrix, self._present.vocabulary
        spread = (one_hot(groups, groups.max() + 1).T @ present).tocsr()
        spread.sort_indices()
        share = spread.data / present.sum(axis=0)[spread.indices]
        weights = np.log1p(spread.data) * spread.data**coverage * np.sqrt(share)
        for first, stop in zip(spread.indptr, spread.indptr[1:], strict=False):
            best = first + np.argsort(-weights[first:stop], kind="stable")[: 4 * _CANDIDATE_TERMS]
            yield {vocabulary[spread.indices[i]]: weights[i] for i in best}

    def _candidates(
        self, members: Sequence[int], leading: set[str]
    ) -> dict[tuple[str, ...], _Candidate]:
        found: dict[tuple[str, ...], _Candidate] = defaultdict(_Candidate)
        for place, unit in enumerate(members):
            phrases: Iterable[Phrase] = ()
            if not leading.isdisjoint(self._terms[unit]):
                phrases = self._reader.phrases(self._units[unit], leading)
            for phrase in phrases:
                candidate = found[phrase.terms]
                candidate.units.add(place)
                candidate.forms[phrase.text] += 0.1 if phrase.opens_sentence else 1  # type: ignore[assignment]
                candidate.as_noun += phrase.nounlike
                candidate.uses += 1
        return found

    def _ranked(
        self, members: Sequence[int], weights: dict[str, float], ordered: bool
    ) -> list[tuple[float, tuple[str, ...], str]]:
        # The opening, and a sample of the rest.
        step = len(members) // (_READ_OF_SEGMENT if ordered else _READ_OF_THEME) + 1
        read = [*members[:_OPENING_UNITS], *members[_OPENING_UNITS::step]]
        opening = self._terms[members[0]] if ordered else ()
        leading = {
            *list(weights)[:_CANDIDATE_TERMS],
            *(term for term in opening if term in weights),
        }
        spread = Counter(chain.from_iterable(self._terms[unit] for unit in read))
        ranked = []
        for terms, candidate in self._candidates(read, leading).items():
            # A term counts for as much of its spread as this phrase accounts for.
            units = len(candidate.units)
            parts = sorted(
                (weights.get(t, 0) * log1p(units) / log1p(max(spread[t], units)) for t in terms),
                reverse=True,
            )
            score = parts[0] + _EXTRA_WORD * (
                sum(parts[1:]) + parts[0] * (len(terms) > 1) * min(1, log(units))
            )
            score *= _NOT_A_NOUN + candidate.as_noun / candidate.uses
            score *= 1 + ordered * _OPENING_BONUS * _OPENING_FADE ** min(candidate.units)
            ranked.append((score, terms, candidate.forms.most_common(1)[0][0]))
        return sorted(ranked, key=lambda entry: -entry[0])

    def _title(self, ranked: list[tuple[float, tuple[str, ...], str]], taken: set[str]) -> str:
        """The best phrase, and a second if it is nearly as good or the title would not be new."""
        if not ranked:
            return ""
        best, terms, first = ranked[0]
        others = ((s, text) for s, more, text in ranked if set(more).isdisjoint(terms))
        score, second = next(others, (0, ""))
        is_short = len(f"{first} {second}".split()) <= _LONGEST_TITLE
        wanted = first.lower() in taken or (is_short and score >= _SECOND_PHRASE * best)
        title = f"{first}, {second}" if second and wanted else first
        taken.add(title.lower())
        # "iPhone" keeps its own case.
        return title[0].upper() + title[1:] if title.split()[0].islower() else title

    def _names(self, groups: Array, ordered: bool) -> list[Name]:
        order = np.argsort(groups, kind="stable")
        members = np.split(order, np.cumsum(np.bincount(groups))[:-1])
        taken: set[str] = set()
        return [
            Name(
                self._title(
                    self._ranked(units.tolist(), weights, ordered) if weights else [], taken
                ),
                tuple(map(self.form, list(weights)[:KEYWORDS])),
            )
            # A theme's name must cover most of its units; a segment's need only tell it apart.
            for units, weights in zip(
                members, self._weights(groups, 0 if ordered else 0.5), strict=True
            )
        ]

    def of_segments(self, split: Segmentation) -> list[Name]:
        return self._names(split.labels, ordered=True)

    def of_themes(self, labels: Array) -> list[Name]:
        return self._names(labels, ordered=False)
