"""Scoring segmenters on the corpora that shaped no choice."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import permutations
from typing import Any

import numpy as np

from topicseg.core.methods import load
from topicseg.core.segmentation import Segmentation
from topicseg.pipeline.segment.analyse import strengths
from topicseg.segmenters.base import Analysis, Passage, run
from topicseg.study.data.corpus import Corpus, Document
from topicseg.training.holdout.outcomes import CODERS, Outcome, given
from topicseg.training.samples import language_of


def _forecasts(analysis: Analysis, split: Segmentation, gold: Segmentation) -> dict[str, Any]:
    """Return each gap's strength, whether a gold cut is within one unit, and whether it was cut."""
    gaps = np.arange(1, gold.size)
    return {
        "strength": strengths(analysis)[1:].round(3).tolist(),
        "is_right": np.isin(gaps, np.add.outer(gold.cuts, [-1, 0, 1])).tolist(),
        "is_cut": np.isin(gaps, split.cuts).tolist(),
    }


def _between_coders(name: str, document: Document) -> Iterator[Outcome]:
    splits = [Segmentation.at(document.gold.size, c) for c in document.tags["coders"].values()]
    for gold, other in permutations(splits, 2):
        as_gold = replace(document, gold=gold, labels=(name,) * gold.count)
        yield Outcome.of(name, as_gold, CODERS, other)


def score_unseen(
    name: str, corpus: Corpus, methods: Mapping[str, Mapping[str, Any]]
) -> tuple[list[Outcome], dict[str, list[dict[str, Any]]]]:
    """Score every document, dev or not. Methods that give probabilities also return forecasts."""
    outcomes, forecasts = [], dict[str, list[dict[str, Any]]]()
    for document in corpus.documents:
        passage, gold = Passage(document.units, language_of(document, corpus)), document.gold
        for row, entry in methods.items():
            analysis = run(load("segmenters", entry["method"]), passage, **entry["params"])
            outcomes.append(Outcome.of(name, document, row, split := analysis.split()))
            outcomes.append(Outcome.of(name, document, given(row), analysis.split(gold.count)))
            if analysis.probabilities:
                forecasts.setdefault(row, []).append(_forecasts(analysis, split, gold))
        if "coders" in document.tags:
            outcomes += _between_coders(name, document)
    return outcomes, forecasts
