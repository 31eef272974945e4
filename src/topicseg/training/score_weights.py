"""Fitting the few weights in a segment's score."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from topicseg.core.segmentation import Segmentation
from topicseg.metrics import linear_scores
from topicseg.numeric.arrays import Array
from topicseg.segmenters.default.count import ordinary_granularity
from topicseg.segmenters.default.features import Text
from topicseg.segmenters.default.model import Model
from topicseg.segmenters.default.weights import CountModel, ScoreWeights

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
