"""Fits the curve that makes a cut's strength a probability."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from topicseg.core.segmentation import Segmentation
from topicseg.segmenters.default.model import Model
from topicseg.segmenters.default.posterior import calibrated, within_one_unit
from topicseg.segmenters.default.weights import CountModel, ScoreWeights
from topicseg.training.score_weights import Example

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
