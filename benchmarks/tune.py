"""Fit the default segmenter's constants, on dev documents alone, after `make study`.

Usage: python benchmarks/tune.py lexical|embedded ROUNDS
Least squares fits the posterior to the gold; a grid then sets the constants of the decision.
It starts from the constants in use, and prints the new ones with their dev errors.
"""

import sys
from dataclasses import asdict, replace
from itertools import product

import numpy as np
from dev_sets import FRENCH, dev_sets
from inputs import encoder
from scipy.optimize import least_squares

from topicseg.metrics.linear import linear_scores
from topicseg.metrics.windows import default_window
from topicseg.segmenters._search.analysis import Passage
from topicseg.segmenters.default import Model, model_of
from topicseg.segmenters.default.constants import EMBEDDED, LEXICAL
from topicseg.segmenters.default.evidence import Evidence
from topicseg.segmenters.default.profile import Profile
from topicseg.segmenters.default.risk import undivided

# Each set's weight with the count open, and given. Small sets weigh less: they are easy to overfit.
WEIGHTS = {
    "choi_3_11": (1.2, 0.8),
    "choi_3_5": (0.3, 0),
    "wiki50": (0.5, 0.35),
    "clinical": (1, 0.7),
    "python_docs": (0.4, 0.3),
    "physics_manual": (0.25, 0.15),
    "physics_asr": (0.25, 0.15),
    "short": (0.15, 0),
    "one_topic": (0.07, 0),
    "shuffled": (0.07, 0),
    "plain": (0.2, 0),
    "wiki_joined": (0.15, 0),
    "choi_joined": (0.1, 0),
    "fr_guides": (0.6, 0.3),
    "fr_rn": (0.7, 0),
    "fr_ca": (0.25, 0),
    "fr_ra": (0.2, 0),
}
DECISION = {
    "eagerness": (0, 0.5, 1, 1.5),
    "caution": (0, 0.15, 0.3),
    "lexical_share": (0, 0.2, 0.35),
}
EXACT_PLACE = 0.25  # weight of the error at each gap, beside that in each window
F1_AS_PK = 0.6
RIDGE = 0.01
STEP = 0.005


def prepared(embedded):
    encode = encoder() if embedded else lambda _: None

    def case(document, language):
        passage = Passage(document.units, language, encode(document.units))
        return document.gold, Evidence.of(Profile.of(passage))

    return {
        name: [case(document, "fr" if name in FRENCH else "en") for document in documents]
        for name, documents in dev_sets(french=not embedded).items()
    }


def shares(cases):
    """Very short documents count for less."""
    sizes = np.array([min(gold.size, 40) for gold, _ in cases])
    return sizes / sizes.sum()


def misfit(gold, segments, opens):
    """Residuals whose squares sum to a Brier score: a smooth stand-in for Pk."""
    window = min(default_window(gold), segments.shape[1] - 1)
    labels = gold.labels
    windows = undivided(segments, window)[:-window] - (labels[window:] == labels[:-window])
    gaps = opens[1:] - np.diff(labels)
    return np.r_[windows / np.sqrt(len(windows)), gaps * np.sqrt(EXACT_PLACE / max(gold.count, 2))]


def residuals(sets, constants):
    for name, cases in sets.items():
        free, given = WEIGHTS[name]
        for share, (gold, evidence) in zip(shares(cases), cases, strict=True):
            model = Model(evidence, constants)
            yield np.sqrt(share * free) * misfit(gold, *model.posteriors())
            if given and gold.count > 1:
                yield np.sqrt(share * given) * misfit(gold, *model.posteriors_for(gold.count))


def errors(sets, constants, given=False):
    """In percent: Pk or, for the French sets, the shortfall in F1."""

    def error(name, gold, evidence):
        model = model_of(evidence.profile, constants)
        split = model.with_count(gold.count) if given else model.free(0)[0]
        scores = linear_scores(reference=gold, predicted=split)
        return 1 - scores["f1"] if name in FRENCH else scores["pk"]

    return {
        name: round(float(100 * shares(cases) @ [error(name, *case) for case in cases]), 1)
        for name, cases in sets.items()
        if WEIGHTS[name][given]
    }


def moved(constants, move):
    """The constants, with `move` applied to each that shapes the posterior."""

    def each(values):
        return {k: each(v) if isinstance(v, dict) else move(v) for k, v in values.items()}

    fitted = {key: value for key, value in asdict(constants).items() if key not in DECISION}
    return replace(constants, **each(fitted))


def fit(sets, constants, rounds):
    start = []
    moved(constants, start.append)

    def at(point):
        values = iter(point.tolist())
        return moved(constants, lambda _: next(values))

    def loss(point):
        return np.concatenate([*residuals(sets, at(point)), RIDGE * point])

    def slopes(point):
        here = loss(point)
        return np.transpose(
            [(loss(point + step) - here) / STEP for step in STEP * np.eye(len(point))]
        )

    return at(least_squares(loss, start, slopes, max_nfev=rounds, ftol=1e-4, verbose=2).x.round(3))


def main(variant, rounds):
    sets = prepared(variant == "embedded")
    fitted = fit(sets, EMBEDDED if variant == "embedded" else LEXICAL, int(rounds))

    def total(constants):
        found = errors(sets, constants).items()
        return sum(WEIGHTS[name][0] * e * (F1_AS_PK if name in FRENCH else 1) for name, e in found)

    choices = DECISION if variant == "embedded" else DECISION | {"lexical_share": (0,)}
    grid = (dict(zip(choices, point, strict=True)) for point in product(*choices.values()))
    best = min((replace(fitted, **decision) for decision in grid), key=total)
    print(best, errors(sets, best), errors(sets, best, given=True), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
