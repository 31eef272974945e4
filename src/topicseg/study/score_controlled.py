"""Tallies of the controlled experiment, kept by original document so that conditions pair up."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from topicseg.corpus import Document
from topicseg.metrics.boundaries import matches

_FACTORS = ("order", "quality", "rate", "length")


def scored_cuts(document: Document, cuts: Sequence[int]) -> tuple[list[int], ...]:
    """Hits, predicted cuts and gold cuts.

    Joins between documents exist only in long texts, so they and the cuts that find them are left
    out. Every length then has the same boundaries to find.
    """
    pairs, joins = matches(document.gold.cuts, cuts), set(document.joins)
    at_joins = {cut for gold, cut in pairs.items() if gold in joins}
    return (
        [gold for gold in pairs if gold not in joins],
        [cut for cut in cuts if cut not in at_joins],
        [gold for gold in document.gold.cuts if gold not in joins],
    )


def score(documents: Sequence[Document], predictions: Mapping[str, Any]) -> dict[str, Any]:
    """For each method: documents × conditions × (hits, predicted, gold), summed over seeds."""
    keys = [tuple(d.tags[factor] for factor in _FACTORS) for d in documents]
    conditions = list(dict.fromkeys(keys))
    origins = {name: i for i, name in enumerate(sorted({x for d in documents for x in d.labels}))}
    owners = [np.repeat([origins[x] for x in d.labels], d.gold.lengths) for d in documents]
    tallies = {}
    for method, stored in predictions.items():
        tally = np.zeros((len(origins), len(conditions), 3), int)
        for i, runs in enumerate(stored["variants"][""]):
            for column, places in enumerate(scored_cuts(documents[i], runs[0])):
                np.add.at(tally[:, conditions.index(keys[i]), column], owners[i][places], 1)
        tallies[method] = tally.tolist()
    sizes = [[d.words for d, k in zip(documents, keys, strict=True) if k == c] for c in conditions]
    described = [
        dict(zip(_FACTORS, condition, strict=True), words=float(np.mean(words)))
        for condition, words in zip(conditions, sizes, strict=True)
    ]
    return {"conditions": described, "tallies": tallies}
