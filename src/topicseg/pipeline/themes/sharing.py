"""Tells which terms are shared. A term that one record alone holds may be a person's name.

A term is shared if it comes from two sources. The functions give each unit the number of its
source, from the number of its record.
"""

import numpy as np

from topicseg.features.counts import document_frequencies
from topicseg.numeric.arrays import Array, Sparse, one_hot
from topicseg.text.terms import without_accents


def sources_for_saving(records: Array, found: list[list[str]]) -> Array:
    """A source is a record or, if there is only one record, a unit. Copies count once.

    `found` holds each unit's terms. Units with the same terms are copies, whatever their case,
    spacing, punctuation, accents or numbers.
    """
    copies: dict[str, int] = {}
    texts = np.array([copies.setdefault(without_accents(" ".join(x)), len(copies)) for x in found])
    # The longest record gets the copies, since it may have been entered again with an addition.
    longest_first = np.lexsort((records, -np.bincount(records)[records]))
    _, firsts = np.unique(texts[longest_first], return_index=True)
    owners = records[longest_first[firsts]][texts]
    return owners if len(np.unique(owners)) > 1 else texts


def sources_for_finding(records: Array) -> Array:
    """A source is a record, but each unit of a long record is a source by itself.

    A record as long as a usual subtheme, such as an article, may be alone on its subject. Its own
    words must then shape and name a theme, although they are not saved.
    """
    is_long = np.bincount(records)[records] >= np.sqrt(len(records)) / 2
    return np.where(is_long, records.max() + 1 + np.arange(len(records)), records)


def is_shared(counts: Sparse, sources: Array) -> Array:
    """Return, for each column of the units' counts, whether its term comes from two sources."""
    by_source = one_hot(sources, sources.max() + 1).T.tocsr() @ counts
    return document_frequencies(by_source) > 1
