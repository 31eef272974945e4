"""Scores the default segmenter with each part removed, on a genre that it was not trained on."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from topicseg.core.segmentation import Segmentation
from topicseg.numeric.search import best_with_count
from topicseg.segmenters.default import cue_of
from topicseg.segmenters.default.count import Granularity, ordinary_granularity
from topicseg.segmenters.default.cue import log_odds
from topicseg.segmenters.default.features import Text, gap_features
from topicseg.segmenters.default.model import Model
from topicseg.segmenters.default.weights import Weights
from topicseg.study.data.corpus import Corpus, Document
from topicseg.training.holdout.outcomes import (
    COUNT_GIVEN,
    MIXTURES,
    NO_CUT,
    TRANSLATIONS,
    WHOLE,
    WITH_EMBEDDINGS,
    WITH_LAYOUT,
    Outcome,
)
from topicseg.training.samples import Vectors, in_stable_order, language_of, marks_of, to_embed
from topicseg.training.score_weights import Example
from topicseg.training.texts import mixture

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
