"""Fits the default segmenter's few weights: of its scores, its count and its strengths."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

import numpy as np
from scipy.optimize import brentq, minimize
from sklearn.linear_model import LogisticRegression

from topicseg.core.segmentation import Segmentation
from topicseg.metrics.linear import linear_scores
from topicseg.numeric.arrays import Array
from topicseg.segmenters.default.count import (
    KINDS,
    LONGEST,
    USUAL_SIZE,
    kind_features,
    ordinary_granularity,
)
from topicseg.segmenters.default.features import Text, compressed_size
from topicseg.segmenters.default.model import Model
from topicseg.segmenters.default.posterior import calibrated, within_one_unit
from topicseg.segmenters.default.weights import CountModel, ScoreWeights
from topicseg.study.data.corpus import Document

# --- Fitting the few weights in a segment's score.

_TRIALS = (-1.2, -0.4, 0.4, 1.2)  # steps in the log of a weight
_PULL = 0.01  # toward the starting value, so that noise in flat scores moves no weight far


@dataclass(frozen=True)
class Example:
    text: Text
    cue: Array
    gold: Segmentation
    marks: dict[str, Array] = field(default_factory=dict)  # by the name of their weight

    def model(self, score_weights: ScoreWeights, count_model: CountModel) -> Model:
        layout = sum(getattr(score_weights, name) * marked for name, marked in self.marks.items())
        return Model(self.text, self.cue, score_weights, count_model, layout)


def fit_score_weights(
    groups: Sequence[Sequence[Example]], names: Sequence[str], start: ScoreWeights, law: CountModel
) -> ScoreWeights:
    """Fit each weight in turn for a lower Pk and a higher F1, at the ordinary granularity.

    Those scores are noisy, so the best value is read from a parabola through a few trials.
    """

    def error(example: Example, score_weights: ScoreWeights) -> float:
        split = example.model(score_weights, law).at(ordinary_granularity(example.text, law)).split
        scores = linear_scores(reference=example.gold, predicted=split)
        return 2 * scores["pk"] - scores["f1"]  # as the decision weighs them

    def mean_error(score_weights: ScoreWeights) -> float:
        return float(np.mean([np.mean([error(e, score_weights) for e in g]) for g in groups if g]))

    def scaled(score_weights: ScoreWeights, name: str, step: float) -> ScoreWeights:
        return replace(score_weights, **{name: getattr(score_weights, name) * float(np.exp(step))})

    best, steps = start, np.linspace(min(_TRIALS), max(_TRIALS))
    for name in names:
        parabola = np.polyfit(_TRIALS, [mean_error(scaled(best, name, x)) for x in _TRIALS], 2)
        best = scaled(best, name, steps[(np.polyval(parabola, steps) + _PULL * steps**2).argmin()])
    return best


# --- Fitting the prediction of the count.

_ORDINARY_SHARE = 0.7  # of the texts that people bring
_PENALTIES = (0, 8)  # the search lies between these


def fit_law(corpora: Sequence[Sequence[Document]]) -> CountModel:
    """Regress the log count on the log size, across the corpora and within them."""
    sizes = [np.log([compressed_size(" ".join(d.units)) for d in found]) for found in corpora]
    counts = [np.log([d.gold.count for d in found]) for found in corpora]
    counts = [c - (s - np.log(LONGEST)).clip(min=0) for c, s in zip(counts, sizes, strict=True)]
    sizes = [np.minimum(s, np.log(LONGEST)) - np.log(USUAL_SIZE) for s in sizes]
    weights = np.concatenate([np.full(len(found), 1 / len(found)) for found in corpora])

    def line(xs: Sequence[np.ndarray], ys: Sequence[np.ndarray]) -> tuple[float, float, float]:
        x, y = np.concatenate(xs), np.concatenate(ys)
        slope, level = np.polyfit(x, y, 1, w=np.sqrt(weights)).tolist()
        return level, slope, float(np.average((y - level - slope * x) ** 2, weights=weights) ** 0.5)

    *_, deviation_within = line([s - s.mean() for s in sizes], [c - c.mean() for c in counts])
    return CountModel(*line(sizes, counts), deviation_within, penalty=0, kinds=[])


def fit_kinds(
    examples: Mapping[str, Sequence[Example]], score_weights: ScoreWeights, law: CountModel
) -> CountModel:
    """Fit the classifier of the three kinds of text. `examples` holds texts of each of `KINDS`."""

    def clear_cuts(example: Example, penalty: float) -> Segmentation:
        return example.model(score_weights, law).clear_cuts(penalty)

    def excess(penalty: float) -> float:
        ratios = [clear_cuts(e, penalty).count / e.gold.count for e in examples["unrelated"]]
        return float(np.mean(np.log(ratios)))

    penalty = brentq(excess, *_PENALTIES, xtol=0.05)
    every = (example for kind in KINDS for example in examples[kind])
    rows = [list(kind_features(e.text, e.cue, clear_cuts(e, penalty)).values()) for e in every]
    labels = np.repeat(range(len(KINDS)), [len(examples[kind]) for kind in KINDS])
    shares = np.where(labels, (1 - _ORDINARY_SHARE) / 2, _ORDINARY_SHARE)
    # There are few signs and many texts, so the fit needs next to no regularisation.
    fitted = LogisticRegression(C=1e6, fit_intercept=False, max_iter=5000)
    fitted.fit(rows, labels, shares / np.bincount(labels)[labels])
    return replace(law, penalty=penalty, kinds=fitted.coef_.tolist())


def fit_ordinary_penalty(
    corpora: Sequence[Sequence[Example]], score_weights: ScoreWeights, count_model: CountModel
) -> CountModel:
    """Find the penalty at which as many cuts are made as the gold has, over all the corpora."""

    def surplus(example: Example, penalty: float) -> int:
        model = example.model(score_weights, replace(count_model, ordinary_penalty=penalty))
        return model.at(model.granularity).split.count - example.gold.count

    def excess(penalty: float) -> float:
        return sum(fmean(surplus(e, penalty) for e in examples) for examples in corpora)

    low, high = _PENALTIES
    penalty = high if excess(high) >= 0 else brentq(excess, low, high, xtol=0.1)
    return replace(count_model, ordinary_penalty=penalty)


# --- Fits the curve that makes a cut's strength a probability.

_BOUNDS = ((1e-4, 0.2), (0.2, 0.999), (0.2, 5))  # of the lowest and highest value, and the power


def fit_curve(
    groups: Sequence[Sequence[Example]], score_weights: ScoreWeights, count_model: CountModel
) -> list[float]:
    return fit_curve_to(
        [[(e.model(score_weights, count_model), e.gold) for e in g] for g in groups]
    )


def fit_curve_to(groups: Sequence[Sequence[tuple[Model, Segmentation]]]) -> list[float]:
    """Return the likeliest curve. Each group of texts and their gold counts the same."""
    strengths, is_near, weights = [], [], []
    for group in groups:
        for model, gold in group:
            gaps = np.arange(1, gold.size)
            strengths.append(within_one_unit(model.at(model.granularity).probabilities)[gaps])
            is_near.append(np.isin(gaps, np.add.outer(gold.cuts, [-1, 0, 1])))
            weights.append(np.full(len(gaps), 1 / sum(other.size for _, other in group)))
    raw, right, weight = map(np.concatenate, (strengths, is_near, weights))

    def loss(curve: Sequence[float]) -> float:
        chance = calibrated(raw.astype(float), curve)
        return -np.average(np.log(np.where(right, chance, 1 - chance)), weights=weight)

    return minimize(loss, [0.05, 0.6, 1], bounds=_BOUNDS).x.tolist()
