"""Scores the default segmenter on text that it never saw."""

import random
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import permutations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from topicseg.core.methods import load
from topicseg.core.segmentation import Segmentation
from topicseg.io.storage import PathLike, load_json, save_json
from topicseg.metrics.linear import linear_scores
from topicseg.numeric.search import best_with_count
from topicseg.pipeline.segment.analyse import strengths
from topicseg.segmenters.base import Analysis, Passage, run
from topicseg.segmenters.default import cue_of
from topicseg.segmenters.default.count import Granularity, ordinary_granularity
from topicseg.segmenters.default.cue import log_odds
from topicseg.segmenters.default.features import Text, gap_features
from topicseg.segmenters.default.model import Model
from topicseg.segmenters.default.weights import Weights
from topicseg.study.data.corpus import Corpus, Document
from topicseg.training.fitting import Example
from topicseg.training.samples import (
    Vectors,
    in_stable_order,
    language_of,
    marks_of,
    mixture,
    to_embed,
)

# --- Saves and loads the scores of each document, from which this stage's tables are made.

WHOLE, COUNT_GIVEN, NO_CUT = "The whole model", "With the count given", "No cut"
WITH_LAYOUT, WITH_EMBEDDINGS = "With the layout", "With embeddings"
CODERS = "Coders against each other"
MIXTURES, TRANSLATIONS = "mixtures", "translations"  # these stand in the place of a corpus


def given(row: str) -> str:
    return f"{row}, count given"


class Outcome(NamedTuple):
    corpus: str
    document: str
    row: str
    pk: float
    f1: float
    cuts: int
    gold_cuts: int
    exact_f1: float = float("nan")

    @classmethod
    def of(cls, corpus: str, document: Document, row: str, split: Segmentation) -> "Outcome":
        scores = linear_scores(reference=document.gold, predicted=split)
        counts = len(split.cuts), len(document.gold.cuts)
        exact = linear_scores(reference=document.gold, predicted=split, tolerance=0)["f1"]
        shares = 100 * scores["pk"], 100 * scores["f1"]
        return cls(corpus, document.name, row, *shares, *counts, 100 * exact)


def save_outcomes(path: PathLike, outcomes: Iterable[Outcome]) -> None:
    save_json(path, "outcomes", list(outcomes))


def load_outcomes(paths: Iterable[PathLike]) -> pd.DataFrame:
    return pd.DataFrame([Outcome(*row) for path in paths for row in load_json(path, "outcomes")])


def load_forecasts(paths: Iterable[str], method: str) -> pd.DataFrame:
    """Load one row for each gap. Each file is named after its corpus."""
    return pd.concat(
        pd.DataFrame(gaps).assign(corpus=Path(path).name.removesuffix(".json.gz"))
        for path in paths
        for gaps in load_json(path, "forecasts")[method]
    )


# --- Scores the default segmenter with each part removed, on a genre that it was not trained on.

_DOCUMENTS, _MIXTURES = 20, 4  # of each corpus


def _chosen(model: Model) -> Segmentation:
    return model.at(model.granularity).split


def _likeliest(model: Model) -> Segmentation:
    pieces = model.pieces(model.granularity.count)
    return pieces.in_units(best_with_count(pieces.scores, round(model.granularity.count)))


def _without_each_part(model: Model, weights: Weights) -> Iterator[tuple[str, Segmentation]]:
    """Remove each part in turn, without refitting. The count stays, unless it is that part."""
    text, granularity = model.text, model.granularity
    features, word_features = gap_features(text), weights.lexicon.word_features(text)
    cues = {"wording": log_odds(weights.network, features, 0 * word_features)}
    for name, group in features.items():
        flat = np.broadcast_to(group.mean(axis=0), group.shape)
        cues[name] = log_odds(weights.network, features | {name: flat}, word_features)
    models = {
        "cohesion": replace(model, score_weights=replace(model.score_weights, cohesion=0)),
        "word vectors": replace(model, score_weights=replace(model.score_weights, word_vectors=0)),
        "the cue": replace(model, cue=0 * model.cue),
        **{f"the cue's {name}": replace(model, cue=cue) for name, cue in cues.items()},
    }
    for part, lesser in models.items():
        yield part, lesser.at(granularity).split
    ordinary, penalty = (
        ordinary_granularity(text, model.count_model),
        model.count_model.ordinary_penalty,
    )
    clear = 1 if penalty is None else model.clear_cuts(penalty * text.inflation).count
    yield "the kinds of text", model.at(replace(ordinary, count=max(ordinary.count, clear))).split
    yield "the further clear cuts", model.at(model.usual_granularity).split
    yield "the doubt about the count", model.at(replace(granularity, deviation=0)).split
    yield "the decision by expected score", _likeliest(model)


def _model(document: Document, weights: Weights, vectors: Vectors | None = None) -> Model:
    text = Text.of(
        document.units, document.tags["language"], vectors(document.units) if vectors else None
    )
    return Model(text, cue_of(text, weights), weights.score_weights, weights.count_model)


def _splits(document: Document, weights: Weights) -> Iterator[tuple[str, Segmentation]]:
    model = _model(document, weights)
    yield WHOLE, _chosen(model)
    yield COUNT_GIVEN, model.at(Granularity(document.gold.count), exactly=True).split
    yield NO_CUT, Segmentation(document.gold.size)
    yield from ((f"Without {part}", split) for part, split in _without_each_part(model, weights))
    if marks := marks_of(document):
        marked = Example(model.text, model.cue, document.gold, marks)
        yield WITH_LAYOUT, _chosen(marked.model(weights.score_weights, weights.count_model))


def ablate(weights: Weights, corpora: Mapping[str, Corpus]) -> Iterator[Outcome]:
    """Score each ablation on each corpus, dev documents first, and on mixtures made from it."""
    rng = random.Random(0)
    for name, corpus in corpora.items():
        divided = [*in_stable_order(corpus.dev), *in_stable_order(corpus.test)]
        documents = [document for document in divided if document.gold.cuts][:_DOCUMENTS]
        language = language_of(documents[0], corpus)
        pool = [d for d in corpus.documents if language_of(d, corpus) == language]
        mixed = [replace(mixture(pool, rng), name=f"{name} {n}") for n in range(_MIXTURES)]
        for label, found in ((name, documents), (MIXTURES, in_stable_order(mixed))):
            for document in found:
                yield from (
                    Outcome.of(label, document, *pair) for pair in _splits(document, weights)
                )


def with_embeddings(
    weights: Weights, name: str, corpus: Corpus, vectors: Vectors
) -> Iterator[Outcome]:
    for document in to_embed(corpus):
        split = _chosen(_model(document, weights, vectors))
        yield Outcome.of(name, document, WITH_EMBEDDINGS, split)


def in_every_language(weights: Weights, corpus: Corpus) -> Iterator[Outcome]:
    for document in (d for d in corpus.documents if "original" in d.tags):
        yield Outcome.of(TRANSLATIONS, document, WHOLE, _chosen(_model(document, weights)))


# --- Scoring segmenters on the corpora that shaped no choice.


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
