"""Fitting the few weights in a segment's score."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from topicseg.arrays import Array
from topicseg.metrics.linear import linear_scores
from topicseg.segmentation import Segmentation
from topicseg.segmenters.default.count import usual
from topicseg.segmenters.default.features import Text
from topicseg.segmenters.default.model import Model
from topicseg.segmenters.default.weights import Counting, Placement

_TRIALS = (-1.2, -0.4, 0.4, 1.2)  # steps in the log of a weight
_PULL = 0.01  # toward the starting value, so that noise in flat scores moves no weight far


@dataclass(frozen=True)
class Example:
    text: Text
    cue: Array
    gold: Segmentation
    marks: dict[str, Array] = field(default_factory=dict)  # by the name of their weight

    def model(self, placement: Placement, counting: Counting) -> Model:
        layout = sum(getattr(placement, name) * marked for name, marked in self.marks.items())
        return Model(self.text, self.cue, placement, counting, layout)


def fit_placement(
    groups: Sequence[Sequence[Example]], names: Sequence[str], start: Placement, law: Counting
) -> Placement:
    """Each weight in turn moves to lower Pk and raise F1, under the usual granularity.

    Those scores are noisy, so the best value is read from a parabola through a few trials.
    """

    def error(example: Example, placement: Placement) -> float:
        split = example.model(placement, law).at(usual(example.text, law)).split
        scores = linear_scores(reference=example.gold, predicted=split)
        return 2 * scores["pk"] - scores["f1"]  # as the decision weighs them

    def mean_error(placement: Placement) -> float:
        return float(np.mean([np.mean([error(e, placement) for e in g]) for g in groups if g]))

    def scaled(placement: Placement, name: str, step: float) -> Placement:
        return replace(placement, **{name: getattr(placement, name) * float(np.exp(step))})

    best, steps = start, np.linspace(min(_TRIALS), max(_TRIALS))
    for name in names:
        parabola = np.polyfit(_TRIALS, [mean_error(scaled(best, name, x)) for x in _TRIALS], 2)
        best = scaled(best, name, steps[(np.polyval(parabola, steps) + _PULL * steps**2).argmin()])
    return best
