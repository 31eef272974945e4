"""Trains the probe: its texts, its fit, and the choice of its settings."""

import random
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

from topicseg.metrics.intervals import Statistic
from topicseg.numeric.arrays import Array
from topicseg.segmenters import default
from topicseg.segmenters.base import Passage
from topicseg.segmenters.default.count import Granularity
from topicseg.segmenters.default.model import Model
from topicseg.segmenters.default.weights import Weights
from topicseg.segmenters.neural import (
    MEANING,
    OFFSETS,
    SCALES,
    Probe,
    at_offset,
    centred,
    contrasts,
    with_probe,
)
from topicseg.study.data.corpus import Corpus, Document
from topicseg.training.fitting import fit_curve_to
from topicseg.training.holdout.scoring import Outcome, given
from topicseg.training.samples import in_another_shape, in_stable_order, language_of, mixture

# --- Chooses the texts that the probe learns from, in the shapes that users bring.

_WORDS, _MIXTURES = 250_000, 3  # of each corpus
_BENCHMARK_DOCUMENTS, _FOREIGN_DOCUMENTS, _FOREIGN_UNITS = 20, 12, 200


def first_words(documents: list[Document], words: int) -> list[Document]:
    """Return the first documents, until they pass this many words."""
    return documents[: bisect(list(accumulate(d.words for d in documents)), words) + 1]


def probe_texts(corpus: Corpus) -> list[Document]:
    """Sample a corpus's English documents. The tag `shape` says what was done to each."""
    english = (d for d in corpus.documents if language_of(d, corpus) == "en" and d.gold.cuts)
    documents, rng, texts = first_words(in_stable_order(english), _WORDS), random.Random(0), []
    for document in documents:
        shaped = in_another_shape(document, "en", rng)
        shape = "own" if shaped.units == document.units else "other"
        texts.append(replace(shaped, tags={"language": "en", "shape": shape}))
    for number in range(_MIXTURES if len(documents) > 1 else 0):
        tags = {"language": "en", "shape": "mixture"}
        texts.append(replace(mixture(documents, rng), name=f"mixture {number}", tags=tags))
    return in_stable_order(texts)


def benchmark_texts(corpus: Corpus) -> list[Document]:
    """Sample a benchmark that belongs to a training genre. It is never trained on."""
    documents = [*in_stable_order(corpus.dev), *in_stable_order(corpus.test)]
    chosen = [document for document in documents if document.gold.cuts][:_BENCHMARK_DOCUMENTS]
    return [replace(document, tags={"language": "en", "shape": "own"}) for document in chosen]


def foreign_texts(corpus: Corpus, language: str) -> list[Document]:
    """Sample the shorter documents of one language, since the model is slow on most others."""
    own = (d for d in corpus.documents if language_of(d, corpus) == language and d.gold.cuts)
    short = [d for d in in_stable_order(own) if d.gold.size <= _FOREIGN_UNITS]
    return [replace(d, tags={"language": language}) for d in short[:_FOREIGN_DOCUMENTS]]


# --- Fits the probe: a logistic regression on the states around each gap.

_OTHER_GAPS = 4  # that are sampled for each cut
_CONTRAST_SCALE = 10  # so that the penalty holds these few features back less


class ReadText(NamedTuple):
    document: Document
    states: Array  # units × POOLS × width


def _gap_rows(standard: Array, gaps: Array) -> Array:
    """Return the features of some gaps, each less its mean in the text."""
    flat = centred(standard.reshape(len(standard), -1))
    columns = [at_offset(flat, offset)[gaps] for offset in OFFSETS]
    return np.hstack(
        [*columns, _CONTRAST_SCALE * contrasts(standard[:, MEANING])[gaps]], dtype=np.float32
    )


def fit_probes(
    corpora: Mapping[str, Sequence[ReadText]], penalties: Sequence[float]
) -> list[Probe]:
    """Fit one probe for each penalty. A corpus with four times the cuts counts twice as much."""
    sample = np.concatenate([t.states[::5] for texts in corpora.values() for t in texts], dtype="f")
    centre, spread = sample.mean(axis=0), sample.std(axis=0) + 1e-6
    rng, rows, labels, weights = np.random.default_rng(0), [], [], []
    for texts in corpora.values():
        cuts = sum(len(text.document.gold.cuts) for text in texts)
        for document, states in texts:
            gold = document.gold
            others = np.setdiff1d(np.arange(1, gold.size), gold.cuts)
            gaps = np.r_[gold.cuts, rng.permutation(others)[: _OTHER_GAPS * len(gold.cuts)]]
            rows.append(_gap_rows((states - centre) / spread, gaps))
            labels += [i < len(gold.cuts) for i in range(len(gaps))]
            weights += [cuts**-0.5] * len(gaps)
    features, shares = np.vstack(rows), np.array(weights) / sum(weights)
    probes = []
    for penalty in penalties:
        regression = LogisticRegression(C=1 / (2 * penalty), tol=1e-3)
        found = regression.fit(features, labels, shares).coef_[0].astype(np.float32)
        by_offset = found[: -len(SCALES)].reshape(len(OFFSETS), -1).T
        probes.append(Probe(centre, spread, by_offset, _CONTRAST_SCALE * found[-len(SCALES) :]))
    return probes


# --- Trains the probe, and chooses its settings and its languages by leaving genres out.

DEFAULT, NEURAL = "Default", "Neural"
_PENALTIES = (0.1, 0.3, 1)
_WEIGHTS, _CUE_SHARES = (0.7, 1, 1.5, 2.5), (0, 0.5, 1)
_TESTED = {"own": 30, "other": 10, "mixture": 3}  # texts of each shape, from each corpus
Corpora = Mapping[str, Sequence[ReadText]]


class Case(NamedTuple):
    """A text, as seen by a default and by probes that were all trained without its genre."""

    corpus: str
    document: Document
    model: Model
    odds: list[Array]  # for each of the penalties


def outcomes_of(corpus: str, document: Document, row: str, model: Model) -> Iterator[Outcome]:
    yield Outcome.of(corpus, document, row, model.at(model.granularity).split)
    counted = model.at(Granularity(document.gold.count), exactly=True).split
    yield Outcome.of(corpus, document, given(row), counted)


def _tested(texts: Sequence[ReadText]) -> Iterator[ReadText]:
    for shape, most in _TESTED.items():
        yield from [t for t in texts if t.document.tags.get("shape", "own") == shape][:most]


def left_out_cases(
    training: Corpora,
    tested: Corpora,
    genres: Mapping[str, Sequence[str]],
    weights: Mapping[str, Weights],
) -> Iterator[Case]:
    """`weights` are the default's, with each genre left out."""
    for genre, names in genres.items():
        probes = fit_probes({n: training[n] for n in training if n not in names}, _PENALTIES)
        for name in (name for name in tested if name.partition("/")[0] in names):
            for document, states in _tested(tested[name]):
                passage = Passage(document.units, document.tags["language"])
                odds = [probe.log_odds(states) for probe in probes]
                yield Case(name, document, default.model_of(passage, weights[genre]), odds)


def mean_precision(cases: Sequence[Case], penalty: int) -> float:
    """Return the average precision of the odds alone, at the exact gap, as a mean over corpora."""
    found = []
    for corpus in dict.fromkeys(case.corpus for case in cases):
        own = [case for case in cases if case.corpus == corpus]
        is_cut = [np.isin(np.arange(1, c.document.gold.size), c.document.gold.cuts) for c in own]
        odds = [case.odds[penalty][1:] for case in own]
        found.append(average_precision_score(np.concatenate(is_cut), np.concatenate(odds)))
    return 100 * float(np.mean(found))


def merit(outcomes: pd.DataFrame) -> pd.Series:
    """Pk counts twice, as it does in the default's decision."""
    return outcomes["f1"] + outcomes["exact_f1"] - 2 * outcomes["pk"]


def _mean_merit(cases: Sequence[Case], probe: Probe, penalty: int) -> float:
    outcomes = []
    for corpus, document, model, odds in cases:
        changed = with_probe(model, probe, odds[penalty])
        outcomes.append(Outcome.of(corpus, document, "", changed.at(changed.granularity).split))
    frame = pd.DataFrame(outcomes)
    return float(merit(frame).groupby(frame["corpus"]).mean().mean())


def gain(outcomes: pd.DataFrame) -> Statistic:
    """Return the probe's paired gain in merit, with the count chosen and given alike."""
    by_row = outcomes.assign(merit=merit(outcomes)).pivot(
        index=["corpus", "document"], columns="row", values="merit"
    )
    gains = by_row[NEURAL] - by_row[DEFAULT] + by_row[given(NEURAL)] - by_row[given(DEFAULT)]
    return Statistic.mean_of(gains.to_numpy() / 2)


def train_probe(training: Corpora, cases: Sequence[Case]) -> tuple[Probe, pd.DataFrame]:
    """Return the probe, and its scores and the default's on the cases."""
    english = [case for case in cases if case.document.tags["language"] == "en"]
    natural = [case for case in english if case.document.tags["shape"] != "mixture"]
    penalty = max(range(len(_PENALTIES)), key=lambda i: mean_precision(natural, i))
    (probe,) = fit_probes(training, [_PENALTIES[penalty]])
    merit_of = partial(_mean_merit, natural, penalty=penalty)
    probe = max((replace(probe, weight=weight) for weight in _WEIGHTS), key=merit_of)
    probe = max((replace(probe, cue_share=share) for share in _CUE_SHARES), key=merit_of)

    rows: list[dict] = []
    strengths: dict[str, dict] = {"ordinary": {}, "unrelated": {}}
    for corpus, document, model, odds in cases:
        changed, tags = with_probe(model, probe, odds[penalty]), document.tags
        found = [*outcomes_of(corpus, document, DEFAULT, model)]
        found += outcomes_of(corpus, document, NEURAL, changed)
        labels = {"language": tags["language"], "shape": tags.get("shape", "own")}
        rows += [outcome._asdict() | labels for outcome in found]
        if tags["language"] == "en":
            kind = "unrelated" if tags["shape"] == "mixture" else "ordinary"
            strengths[kind].setdefault(corpus, []).append((changed, document.gold))
    outcomes = pd.DataFrame(rows)
    curves = {kind: fit_curve_to(list(groups.values())) for kind, groups in strengths.items()}
    helped = [name for name, own in outcomes.groupby("language") if gain(own).estimate().ci_low > 0]
    provenance = {"trained_on": list(training), "penalty": _PENALTIES[penalty]}
    curves |= {"undivided": curves["ordinary"]}
    return replace(probe, languages=helped, curves=curves, provenance=provenance), outcomes
