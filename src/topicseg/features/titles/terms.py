"""Computes the features of each term of each segment, such as where it first occurs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from topicseg.arrays import Array, prefix_sums
from topicseg.features.titles.ranker import TargetEncoding
from topicseg.segmentation import Segmentation

_KEPT_TERMS = 30
_OPENING_UNITS = 3


@dataclass(frozen=True)
class TermTable:
    """A table of features with one row for each term of each segment."""

    vocabulary: list[str]
    segments: Array
    terms: Array  # as places in the vocabulary
    usage: Array  # rows × features

    @classmethod
    def of(cls, units: Sequence[Sequence[str]], split: Segmentation) -> "TermTable":
        """Build the table. `units` holds the distinct terms of each unit, in order."""
        numbers = {term: n for n, term in enumerate(dict.fromkeys(chain(*units)))}
        lengths, width = np.array(list(map(len, units)), int), max(len(numbers), 1)
        starts, unit = prefix_sums(lengths), np.repeat(np.arange(len(units)), lengths)
        term = np.fromiter(map(numbers.__getitem__, chain(*units)), int, len(unit))
        pairs, first, row, uses = np.unique(
            split.labels[unit] * width + term, True, return_inverse=True, return_counts=True
        )
        segments, terms = np.divmod(pairs, width)
        sizes, opens = np.array(split.lengths), np.array([0, *split.cuts])
        delay = unit - opens[split.labels[unit]]  # units since the segment began
        rates = uses / sizes[segments]

        def rate_in(neighbour: int) -> Array:
            found = np.searchsorted(pairs, pairs + neighbour * width).clip(max=len(pairs) - 1)
            return rates[found] * (pairs[found] == pairs + neighbour * width)

        def columns() -> Iterator[Array]:
            yield from (np.log(uses), np.log(sizes[segments]), rates, rate_in(-1), rate_in(1))
            yield uses / np.bincount(term)[terms]
            yield np.bincount(terms)[terms] / split.count
            yield np.log(sizes[segments] / split.size)
            yield np.log1p(delay[first])
            yield np.log1p(first - starts[opens[segments]])
            yield np.log(starts[unit[first] + 1] - first)
            yield np.log(lengths[unit[first]])
            yield np.bincount(row, delay < _OPENING_UNITS)
            yield np.bincount(row, delay) / uses / sizes[segments]
            yield first == np.unique(term, return_index=True)[1][terms]  # new to the text
            yield segments == 0
            yield np.full(len(pairs), np.log1p(lengths.mean()))  # speech has few terms a unit
            yield np.full(len(pairs), np.log(split.count))

        usage = np.column_stack([column.astype(np.float32) for column in columns()])
        return cls(list(numbers), segments, terms, usage)

    def features(self, encoding: TargetEncoding) -> Array:
        return np.hstack([self.usage, encoding.of(self.vocabulary)[self.terms]])

    def likeliest(
        self, probabilities: Array, count: int, most: int | None = _KEPT_TERMS
    ) -> Iterator[dict[str, float]]:
        """Yield each segment's likeliest terms with their probabilities, the likeliest first."""
        for first, stop in pairwise(np.searchsorted(self.segments, np.arange(count + 1))):
            best = first + np.argsort(-probabilities[first:stop], kind="stable")[:most]
            terms = map(self.vocabulary.__getitem__, self.terms[best])
            yield dict(zip(terms, probabilities[best].tolist(), strict=True))
