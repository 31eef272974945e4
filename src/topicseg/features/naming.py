"""Keywords and titles: the words and phrases that set one group of units apart from the rest."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate, chain, islice
from math import log1p
from typing import NamedTuple

import numpy as np

from topicseg.arrays import Array, one_hot
from topicseg.features.counts import TermCounts, count_terms
from topicseg.features.titles.candidates import Candidate, candidates, features, segment_candidates
from topicseg.features.titles.ranker import shipped_ranker
from topicseg.features.titles.terms import TermTable
from topicseg.segmentation import Segmentation
from topicseg.text.phrases import UNSPACED_LETTER, PhraseReader
from topicseg.text.word_classes import Tagger

KEYWORDS = 5
_LEADING_TERMS = 10
_READ_OF_THEME, _READ_FOR_FORM = 200, 5  # units
_LEAST_COVERAGE = 0.25  # the share of a subtheme's units that hold its title
_EXTRA_WORD = 0.7  # what a phrase's weaker terms add to its strongest, in a theme's title


class Name(NamedTuple):
    title: str
    keywords: tuple[str, ...]
    terms: tuple[str, ...] = ()  # of the title


def _first_new(ranked: Sequence[Candidate], taken: set[tuple[str, ...]]) -> Candidate | None:
    best = next((c for c in ranked if c.terms not in taken), ranked[0] if ranked else None)
    taken.update([best.terms] if best else [])
    return best


class Namer:
    """Names groups of one text's or one collection's units. `excluded` holds speakers' names."""

    def __init__(
        self,
        units: Sequence[str],
        language: str,
        excluded: Iterable[str] = (),
        tagger: Tagger | None = None,
    ) -> None:
        self._units, self._reader = units, PhraseReader(language, excluded, tagger)
        self._term_of = cache(self._reader.term)
        self.terms = [  # the distinct ones of each unit
            tuple(dict.fromkeys(filter(None, map(self._term_of, self._reader.words(unit)))))
            for unit in units
        ]

    def form(self, term: str, units: Iterable[int]) -> str:
        """Return the way that the first few of these units most often write a term."""
        holders = islice((i for i in units if term in self.terms[i]), _READ_FOR_FORM)
        words = (word for i in holders for word in self._reader.words(self._units[i]))
        return Counter(word for word in words if self._term_of(word) == term).most_common(1)[0][0]

    def document_counts(self, first: int, stop: int) -> Counter[str]:
        """Return in how many of these units each term occurs."""
        return Counter(chain.from_iterable(self.terms[first:stop]))

    @cached_property
    def _first_and_last(self) -> tuple[dict[str, int], dict[str, int]]:
        numbered = list(enumerate(self.terms))
        first = {term: unit for unit, terms in reversed(numbered) for term in terms}
        return first, {term: unit for unit, terms in numbered for term in terms}

    @cached_property
    def _joined(self) -> tuple[str, list[int]]:
        """Return the units as one text, which is quicker to search, and the offset of each."""
        starts = accumulate((len(unit) + 1 for unit in self._units), initial=0)
        return "\n".join(self._units), list(starts)

    def is_used(self, term: str, edge: range) -> bool:
        """Return whether a term occurs in `edge`, a range of units at the text's start or end."""
        if UNSPACED_LETTER.match(term):  # it may stand within a longer word
            text, starts = self._joined
            return text.find(term, starts[edge.start], starts[edge.stop]) >= 0
        return any(units[term] in edge for units in self._first_and_last)

    def _weights(
        self, groups: Array, coverage: float, units: Array | None = None
    ) -> Iterator[dict[str, float]]:
        """Weigh each group's terms. A term scores high if this group uses it, and few others."""
        present = self._present.matrix if units is None else self._present.matrix[units]
        document_counts = (one_hot(groups, groups.max() + 1).T @ present).tocsr()
        document_counts.sort_indices()
        share = document_counts.data / present.sum(axis=0)[document_counts.indices]
        weights = np.log1p(document_counts.data) * document_counts.data**coverage * np.sqrt(share)
        for first, stop in zip(document_counts.indptr, document_counts.indptr[1:], strict=False):
            best = first + np.argsort(-weights[first:stop], kind="stable")[: 4 * _LEADING_TERMS]
            yield {self._present.vocabulary[document_counts.indices[i]]: weights[i] for i in best}

    @cached_property
    def _present(self) -> TermCounts:
        return count_terms(self.terms)

    def _name(
        self, best: Candidate | None, weights: dict[str, float], units: Sequence[int]
    ) -> Name:
        keywords = tuple(self.form(term, units) for term in list(weights)[:KEYWORDS])
        return Name(best.text, keywords, best.terms) if best else Name("", keywords)

    def term_table(self, split: Segmentation) -> TermTable:
        return TermTable.of(self.terms, split)

    def heading_probabilities(self, split: Segmentation) -> Iterator[dict[str, float]]:
        """Return, for each segment, the probability that each of its terms is in its heading."""
        ranker, table = shipped_ranker(), self.term_table(split)
        return table.likeliest(ranker.term_network(table.features(ranker.terms)), split.count, None)

    def segment_candidates(
        self, split: Segmentation, table: TermTable, probabilities: Array
    ) -> Iterator[tuple[list[Candidate], dict[str, float]]]:
        """Yield each segment's candidate phrases, and the probabilities of its likeliest terms."""
        for (a, b), best in zip(
            split.spans, table.likeliest(probabilities, split.count), strict=True
        ):
            yield segment_candidates(self._reader, self._units[a:b], self.terms[a:b], best), best

    def of_segments(self, split: Segmentation) -> list[Name]:
        """Name each segment. Two segments share a title only if one of them has no other phrase."""
        ranker, table = shipped_ranker(), self.term_table(split)
        probabilities = ranker.term_network(table.features(ranker.terms))
        listed = self.segment_candidates(split, table, probabilities)
        names, taken = [], set[tuple[str, ...]]()
        for (found, likeliest), weights, span in zip(
            listed, self._weights(split.labels, coverage=0), split.spans, strict=True
        ):
            if found:
                scores = ranker.phrase_network(features(found, likeliest, ranker.words_before))
                found = [found[i] for i in np.argsort(-scores, kind="stable")]
            names.append(self._name(_first_new(found, taken), weights, range(*span)))
        return names

    def _theme_phrases(self, members: list[int], weights: dict[str, float]) -> list[Candidate]:
        """Rank a theme's phrases. A term counts as far as its uses fall within the phrase."""
        read = members[:: len(members) // _READ_OF_THEME + 1]
        document_counts = Counter(chain.from_iterable(self.terms[unit] for unit in read))

        def worth(candidate: Candidate) -> float:
            units = candidate.units
            parts = [
                weights.get(term, 0) * log1p(units) / log1p(max(document_counts[term], units))
                for term in candidate.terms
            ]
            is_fixed = len(parts) > 1 and units > 1
            whole = sum(use.is_whole for use in candidate.uses) / len(candidate.uses)
            return (max(parts) + _EXTRA_WORD * is_fixed * (sum(parts) - max(parts))) * (1 + whole)

        leading = set(list(weights)[:_LEADING_TERMS])
        found = candidates(self._reader, [self._units[i] for i in read], leading)
        return sorted(found, key=worth, reverse=True)

    def _groups(self, units: Array, labels: Array) -> Iterator[tuple[list[int], dict[str, float]]]:
        """Yield each theme's units, and term weights that favour terms which most of them hold."""
        order = units[np.argsort(labels, kind="stable")]
        groups = (group.tolist() for group in np.split(order, np.cumsum(np.bincount(labels))[:-1]))
        return zip(groups, self._weights(labels, 0.5, units), strict=True)

    def of_themes(self, labels: Array) -> list[Name]:
        taken = set[tuple[str, ...]]()
        return [
            self._name(_first_new(self._theme_phrases(group, weights), taken), weights, group)
            for group, weights in self._groups(np.arange(len(labels)), labels)
        ]

    def of_subthemes(self, units: Array, labels: Array, theme: Name) -> list[Name]:
        """Name the subthemes that `labels` make of the `units` of one theme.

        The phrase that fits is often taken. Two keywords then say more than a rare phrase.
        """
        names, taken = [], {theme.terms}
        for group, weights in self._groups(units, labels):
            least = _LEAST_COVERAGE * min(len(group), _READ_OF_THEME)
            found = self._theme_phrases(group, weights)
            fitting = [c for c in found if c.units >= least and c.terms not in taken]
            name = self._name(_first_new(fitting, taken), weights, group)
            names.append(
                name._replace(title=name.title or ", ".join(name.keywords[:2]).capitalize())
            )
        return names
