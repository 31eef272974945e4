"""The words that set one group of units apart from the rest."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np

from topicseg.arrays import Array, one_hot
from topicseg.features.counts import TermCounts
from topicseg.text.terms import term_of, words

KEYWORDS = 5


def commonest_forms(units: Sequence[str], language: str, *, stem: bool = True) -> dict[str, str]:
    """For each term, the way that the text most often writes it."""
    forms: dict[str, str] = {}
    for word, _ in Counter(chain.from_iterable(map(words, units))).most_common():
        forms.setdefault(term_of(word, language, stem=stem), word)
    return forms


def keywords(counts: TermCounts, groups: Array, forms: dict[str, str]) -> list[tuple[str, ...]]:
    """A keyword occurs in many of the group's units, and in few of the others."""
    present = counts.matrix.sign()
    spread = (one_hot(groups, groups.max() + 1).T @ present).tocsr()
    spread.sort_indices()
    share = spread.data / present.sum(axis=0)[spread.indices]
    rows = np.split(np.log1p(spread.data) * np.sqrt(share), spread.indptr[1:-1])
    columns = np.split(spread.indices, spread.indptr[1:-1])
    best = (
        terms[np.argsort(-row, kind="stable")[:KEYWORDS]]
        for row, terms in zip(rows, columns, strict=True)
    )
    return [tuple(forms[counts.vocabulary[term]] for term in terms) for terms in best]
