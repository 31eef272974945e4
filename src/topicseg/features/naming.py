"""Keywords and titles: the words and phrases that set one group of units apart from the rest."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate, chain, islice
from typing import NamedTuple

import numpy as np

from topicseg.core.segmentation import Segmentation
from topicseg.features.counts import TermCounts, count_terms
from topicseg.features.title_ranker import (
    Candidate,
    TermTable,
    features,
    segment_candidates,
    shipped_ranker,
)
from topicseg.numeric.arrays import Array, one_hot
from topicseg.text.english import Tagger
from topicseg.text.phrases import UNSPACED_LETTER, PhraseReader
from topicseg.text.words import capitalised

KEYWORDS = 5
_LEADING_TERMS = 40
_READ_FOR_FORM = 5  # units


class Name(NamedTuple):
    title: str
    keywords: tuple[str, ...]
    terms: tuple[str, ...] = ()  # of a segment's title


class Namer:
    """Reads the terms of some units, and names segments. `excluded` holds speakers' names."""

    def __init__(
        self,
        units: Sequence[str],
        language: str,
        excluded: Iterable[str] = (),
        tagger: Tagger | None = None,
    ) -> None:
        self.units, self.reader = units, PhraseReader(language, excluded, tagger)
        self.language = language
        self.term_of = cache(self.reader.term)
        self.terms = [  # the distinct ones of each unit
            tuple(dict.fromkeys(filter(None, map(self.term_of, self.reader.words(unit)))))
            for unit in units
        ]

    def form(self, term: str, units: Iterable[int]) -> str:
        """Return the way that the first few of these units most often write a term."""
        holders = islice((i for i in units if term in self.terms[i]), _READ_FOR_FORM)
        words = (word for i in holders for word in self.reader.words(self.units[i]))
        return Counter(word for word in words if self.term_of(word) == term).most_common(1)[0][0]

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
        starts = accumulate((len(unit) + 1 for unit in self.units), initial=0)
        return "\n".join(self.units), list(starts)

    def is_used(self, term: str, edge: range) -> bool:
        """Return whether a term occurs in `edge`, a range of units at the text's start or end."""
        if UNSPACED_LETTER.match(term):  # it may stand within a longer word
            text, starts = self._joined
            return text.find(term, starts[edge.start], starts[edge.stop]) >= 0
        return any(units[term] in edge for units in self._first_and_last)

    def distinctive(
        self, groups: Array, coverage: float, units: Array | None = None
    ) -> Iterator[dict[str, float]]:
        """Yield the terms that set each group apart, with its share of the units that hold each.

        The higher `coverage` is, the more a term gains by being in many of the group's units.
        """
        present = self.presence.matrix if units is None else self.presence.matrix[units]
        document_counts = (one_hot(groups, groups.max() + 1).T @ present).tocsr()
        document_counts.sort_indices()
        share = document_counts.data / present.sum(axis=0)[document_counts.indices]
        weights = np.log1p(document_counts.data) * document_counts.data**coverage * np.sqrt(share)
        for first, stop in zip(document_counts.indptr, document_counts.indptr[1:], strict=False):
            best = first + np.argsort(-weights[first:stop], kind="stable")[:_LEADING_TERMS]
            yield {self.presence.vocabulary[document_counts.indices[i]]: share[i] for i in best}

    @cached_property
    def presence(self) -> TermCounts:
        """Return which terms each unit holds."""
        return count_terms(self.terms)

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
            yield segment_candidates(self.reader, self.units[a:b], self.terms[a:b], best), best

    def of_segments(self, split: Segmentation) -> list[Name]:
        """Name each segment. Two segments share a title only if one of them has no other phrase."""
        ranker, table = shipped_ranker(), self.term_table(split)
        probabilities = ranker.term_network(table.features(ranker.terms))
        listed = self.segment_candidates(split, table, probabilities)
        names, taken = [], set[tuple[str, ...]]()
        for (found, likeliest), terms, span in zip(
            listed, self.distinctive(split.labels, coverage=0), split.spans, strict=True
        ):
            keywords = tuple(self.form(term, range(*span)) for term in islice(terms, KEYWORDS))
            if not found:
                names.append(Name("", keywords))
                continue
            scores = ranker.phrase_network(features(found, likeliest, ranker.words_before))
            found = [found[i] for i in np.argsort(-scores, kind="stable")]
            best = next((c for c in found if c.terms not in taken), found[0])
            taken.add(best.terms)
            names.append(Name(capitalised(best.spelling), keywords, best.terms))
        return names
