"""Computes the numbers for Caillet's Tables 1 and 3 and Figures 1 and 2."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from topicseg.features.concept_space import ConceptSpace
from topicseg.features.counts import TermCounts, document_frequencies

_EXAMPLES, _EXAMPLE_TERMS = 6, 8


def describe(counts: TermCounts, spaces: Sequence[ConceptSpace]) -> dict[str, Any]:
    """Describe the concepts. Examples are the first seed's, at even steps of size."""
    concept_of = spaces[0].candidates[:, 0]
    sizes = np.bincount(concept_of)
    ranked = [
        c for c in np.argsort(-sizes, kind="stable") if sizes[c] >= min(_EXAMPLE_TERMS, sizes.max())
    ]
    by_frequency = np.argsort(-document_frequencies(counts.matrix), kind="stable")
    examples = []
    for rank in np.unique(np.linspace(0, len(ranked) - 1, _EXAMPLES).astype(int)):
        members = by_frequency[concept_of[by_frequency] == ranked[rank]]
        examples.append([len(members), [counts.vocabulary[t] for t in members[:_EXAMPLE_TERMS]]])
    return {
        "vocabulary": len(counts.vocabulary),
        "concepts": [space.size for space in spaces],
        "largest_share": [
            100 * np.bincount(s.candidates[:, 0]).max() / len(concept_of) for s in spaces
        ],
        "examples": examples,
        "lengths": counts.matrix.sum(axis=1).tolist(),
        "concepts_per_paragraph": np.diff(spaces[0].represent(counts.matrix).indptr).tolist(),
    }
