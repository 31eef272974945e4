"""One training run of the default segmenter: the cue, the weights, the count and the strength."""

import random
from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from topicseg.numeric.arrays import Array
from topicseg.segmenters.default.cue import Lexicon, log_odds
from topicseg.segmenters.default.features import Text, gap_features
from topicseg.segmenters.default.weights import CountModel, ScoreWeights, Weights
from topicseg.study.data.corpus import Corpus, Document
from topicseg.training.config import TrainingRun
from topicseg.training.fitting import (
    Example,
    fit_curve,
    fit_kinds,
    fit_law,
    fit_ordinary_penalty,
    fit_score_weights,
)
from topicseg.training.samples import (
    FITTED_DOCUMENTS,
    Vectors,
    in_another_shape,
    in_stable_order,
    language_of,
    marks_of,
    mixture,
    to_embed,
    undivided,
)

_UNITS_A_CORPUS, _MIXTURES = 30_000, 1200  # for the cue
_MIXED_SHARE = 3  # the mixtures count as much as this many corpora of their size
_LAW_DOCUMENTS, _KIND_DOCUMENTS, _MADE_TEXTS = 100, 30, 300  # the first two are of each corpus


def _made(
    make: Callable[[Sequence[Document], random.Random], Document],
    corpora: Sequence[Corpus],
    count: int,
    dev: bool,
) -> list[Document]:
    """Make `count` texts with `make`. Each is in one language, from any of the corpora."""
    rng, pools = random.Random(0), dict[str, list[Document]]()
    for corpus in corpora:
        for document in in_stable_order(corpus.dev if dev else corpus.test)[:_LAW_DOCUMENTS]:
            pools.setdefault(language_of(document, corpus), []).append(document)
    usable = [pool for pool in pools.values() if len(pool) > 1]
    chosen = rng.choices(usable, list(map(len, usable)), k=count)
    return in_stable_order(make(pool, rng) for pool in chosen)


def _in_many_shapes(corpus: Corpus) -> list[Document]:
    rng, documents = random.Random(0), in_stable_order(corpus.test) * 2  # a small corpus twice
    totals = list(accumulate(document.gold.size for document in documents))
    kept = documents[: bisect(totals, _UNITS_A_CORPUS) + 1]
    return in_stable_order(in_another_shape(d, language_of(d, corpus), rng) for d in kept)


@dataclass(frozen=True)
class TrainedCue:
    lexicon: Lexicon
    network: dict[str, Array]

    def example(self, document: Document, vectors: Vectors | None = None) -> Example:
        text = Text.of(
            document.units, document.tags["language"], vectors(document.units) if vectors else None
        )
        odds = log_odds(self.network, gap_features(text), self.lexicon.word_features(text))
        return Example(text, odds, document.gold)


def _train_cues(
    corpora: Mapping[str, Corpus], training: TrainingRun, lexicon: Lexicon
) -> tuple[TrainedCue, dict[str, TrainedCue]]:
    """Return the cue that ships and, for each corpus, one that has not seen its genre."""
    from topicseg.training.network import (
        samples_of,  # it needs torch
        train_network,  # it needs torch
    )

    unrelated = [corpora[name] for name in training.unrelated]
    mixed = samples_of(_made(mixture, unrelated, _MIXTURES, dev=False), lexicon, _MIXED_SHARE)
    samples = {name: samples_of(_in_many_shapes(corpora[name]), lexicon) for name in training.cue}

    def without(names: Sequence[str]) -> TrainedCue:
        kept = [sample for name in samples if name not in names for sample in samples[name]]
        return TrainedCue(*train_network(kept + mixed).exported(lexicon))

    held_out_cues: dict[str, TrainedCue] = {}
    for half in training.halves:
        held_out_cues |= dict.fromkeys(half, without(half))
    return without([]), held_out_cues


def _dev(corpus: Corpus) -> list[Document]:
    return in_stable_order(document for document in corpus.dev if document.gold.cuts)


def _fit_score_weights(
    pairs: Sequence[tuple[Corpus, TrainedCue]],
    mixed: Sequence[Example],
    vectors: Vectors,
    law: CountModel,
) -> ScoreWeights:
    plain, marked, embedded = [], [], []
    for corpus, cue in pairs:
        documents = _dev(corpus)[:FITTED_DOCUMENTS]
        plain.append([cue.example(document) for document in documents])
        marks = zip(plain[-1], map(marks_of, documents), strict=True)
        marked.append([replace(example, marks=found) for example, found in marks if found])
        embedded.append([cue.example(document, vectors) for document in to_embed(corpus)])
    score_weights = fit_score_weights(plain, ("cohesion", "cue"), ScoreWeights(), law)
    english = [
        [e for e in group if e.text.word_vectors is not None]
        for group in (*plain, *[mixed] * _MIXED_SHARE)
    ]
    score_weights = fit_score_weights(english, ("word_vectors",), score_weights, law)
    score_weights = fit_score_weights(marked, ("paragraph", "speaker"), score_weights, law)
    return fit_score_weights(embedded, ("embeddings",), score_weights, law)


def train(
    corpora: Mapping[str, Corpus], training: TrainingRun, lexicon: Lexicon, vectors: Vectors
) -> Weights:
    """Train all parts. The cue learns from documents outside dev, and the rest from those in it."""
    cue, held_out_cues = _train_cues(corpora, training, lexicon)
    dev = [_dev(corpora[name]) for name in training.settings]
    law = fit_law([documents[:_LAW_DOCUMENTS] for documents in dev])
    unrelated = [corpora[name] for name in training.unrelated]
    kinds = {
        "ordinary": [document for found in dev for document in found[:_KIND_DOCUMENTS]],
        "unrelated": _made(mixture, unrelated, _MADE_TEXTS, dev=True),
        "undivided": _made(undivided, unrelated, _MADE_TEXTS, dev=True),
    }
    examples = {kind: list(map(cue.example, found)) for kind, found in kinds.items()}
    # A cue is surer on a genre that it knows, and would get more weight than it earns on new text.
    pairs = [(corpora[name], held_out_cues[name]) for name in training.settings]
    score_weights = _fit_score_weights(
        pairs, examples["unrelated"][: 3 * FITTED_DOCUMENTS], vectors, law
    )
    count_model = fit_kinds(examples, score_weights, law)
    as_if_new = [list(map(own.example, _dev(c)[:FITTED_DOCUMENTS])) for c, own in pairs]
    count_model = fit_ordinary_penalty(as_if_new, score_weights, count_model)
    by_kind = {"ordinary": as_if_new, "unrelated": [examples["unrelated"]]}
    curves = {kind: fit_curve(by_kind[kind], score_weights, count_model) for kind in by_kind}
    count_model = replace(count_model, curves=curves | {"undivided": curves["ordinary"]})
    provenance = {
        "trained_on": training.cue,
        "dev_of": training.settings,
        "credits": training.credits,
    }
    return Weights(cue.lexicon, cue.network, score_weights, count_model, provenance)
