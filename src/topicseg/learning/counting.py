"""Fitting the prediction of the count."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from topicseg.arrays import Array
from topicseg.learning.examples import Example
from topicseg.segmentation import Segmentation
from topicseg.segmenters.default.counting import Outlook
from topicseg.segmenters.default.posterior import Scores, weighed
from topicseg.segmenters.default.weights import Counting, Placement, Weighing

_ODDS_PULL = 0.001
_LENGTH_PULL, _CORRECTION_PULL = 0.3, 0.01
_FIRMNESS, _DOUBT = 2, 1  # the odds are sharpened, and lean to the usual kind of text


class Case(NamedTuple):
    """An example under settled weights of placement."""

    gold: Segmentation
    scores: Scores
    outlook: Outlook
    is_clear: bool


def case_of(example: Example, placement: Placement) -> Case:
    scores = example.scores(placement)
    outlook = Outlook.of(example.evidence, scores.unguided())
    return Case(example.gold, scores, outlook, example.is_clear)


def _table(sets: Sequence[Sequence[Case]], names: Iterable[str]) -> tuple[Array, Array]:
    """The features of each case, and its weight: each set counts the same."""
    rows = [
        [case.outlook.features.get(name, 0) for name in names] for cases in sets for case in cases
    ]
    return np.array(rows), np.array([1 / len(cases) for cases in sets for _ in cases])


def _ridge(features: Array, targets: Array, weights: Array, pull: float) -> Array:
    """The intercept, which is free, then the slopes."""
    centre, level = weights @ features / weights.sum(), weights @ targets / weights.sum()
    weighted = (features - centre).T * weights
    gram = weighted @ (features - centre) + pull * np.eye(len(centre))
    slopes = np.linalg.solve(gram, weighted @ (targets - level))
    return np.array([level - centre @ slopes, *slopes])


def _corrected(
    sets: Sequence[Sequence[Case]], start: Weighing, names: list[str], pull: float
) -> Weighing:
    """`start`, plus a ridge regression of its errors in the log length. `names` opens with a
    constant.
    """
    cases = [case for found in sets for case in found]
    lengths = np.array([case.outlook.log_usual_count - np.log(case.gold.count) for case in cases])
    errors = lengths - [weighed(start, case.outlook.features) for case in cases]
    features, weights = _table(sets, names[1:])
    changes = zip(names, _ridge(features, errors, weights, pull).tolist(), strict=True)
    return start | {name: start.get(name, 0) + change for name, change in changes}


def _fit_length(natural: Sequence[Sequence[Case]], start: Weighing) -> Weighing:
    """First on what every text has. English then gets a correction by genre, and the
    rest by turns.
    """
    length = _corrected(natural, start, list(start), _LENGTH_PULL)
    english = [cases for cases in natural if "english" in cases[0].outlook.features]
    if others := [cases for cases in natural if "other" in cases[0].outlook.features]:
        length = _corrected(others, length, ["other", "long_turns"], _CORRECTION_PULL)
    if english:
        register = [name for name in english[0][0].outlook.features if name.startswith("register")]
        length = _corrected(english, length, ["english", *register], _CORRECTION_PULL)
    return length


def _fit_odds(
    yes: Sequence[Sequence[Case]], no: Sequence[Sequence[Case]], names: Iterable[str]
) -> Weighing:
    """Logistic regression."""
    features, weights = _table([*yes, *no], names)
    signs = np.where(np.arange(len(weights)) < sum(map(len, yes)), 1, -1)

    def loss(values: Array) -> float:
        return (
            weights @ np.logaddexp(0, -signs * (features @ values)) + _ODDS_PULL * values @ values
        )

    odds = dict(
        zip(
            names, (_FIRMNESS * minimize(loss, np.zeros(features.shape[1])).x).tolist(), strict=True
        )
    )
    return odds | {"one": odds["one"] - _DOUBT}


def fit_counting(sets: Sequence[Sequence[Case]], start: Counting) -> Counting:
    """The length is held near its start. Of the odds, the start gives only the features."""
    natural = [cases for cases in sets if not cases[0].is_clear]
    unrelated = [cases for cases in sets if cases[0].is_clear and cases[0].gold.cuts]
    undivided = [cases for cases in sets if cases[0].is_clear and not cases[0].gold.cuts]
    return Counting(
        _fit_length(natural, start.length),
        _fit_odds(unrelated, natural, start.unrelated),
        _fit_odds(undivided, natural, start.undivided),
    )
