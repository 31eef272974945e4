"""Trains the probe, and chooses its settings and its languages by leaving genres out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score

from topicseg.metrics.intervals import Statistic
from topicseg.numeric.arrays import Array
from topicseg.segmenters import default
from topicseg.segmenters.base import Passage
from topicseg.segmenters.default.count import Granularity
from topicseg.segmenters.default.model import Model
from topicseg.segmenters.default.weights import Weights
from topicseg.segmenters.neural import Probe, with_probe
from topicseg.study.data.corpus import Document
from topicseg.training.calibration import fit_curve_to
from topicseg.training.holdout.outcomes import Outcome, given
from topicseg.training.neural.fitting import ReadText, fit_probes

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
