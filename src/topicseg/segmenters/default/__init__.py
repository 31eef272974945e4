"""The default segmenter. It is trained: docs/model_card.md says on what.

Read its modules in this order: features, cue, scores, posterior, decision, count, model, strength.
"""

from dataclasses import replace
from functools import cache

import numpy as np

from topicseg.core.segmentation import Segmentation
from topicseg.numeric.arrays import Array
from topicseg.numeric.search import even_split
from topicseg.segmenters.base import Analysis, Passage, UnitLayout
from topicseg.segmenters.default.count import Fitted, Granularity
from topicseg.segmenters.default.cue import log_odds
from topicseg.segmenters.default.features import Text, gap_features
from topicseg.segmenters.default.model import Model, Prediction
from topicseg.segmenters.default.posterior import calibrated, within_one_unit
from topicseg.segmenters.default.weights import ScoreWeights, Weights, shipped

_SWEEP = (-100, -12, -9, -6, -4, -2, 0, 2, 4, 6, 9, 100)
_THRESHOLD_STEP = 1.15  # a factor, for each unit of threshold
# Log odds of a cut. Not learned: the corpora have no times, and their headings are the gold.
_HEADING, _LONG_PAUSE = 2.0, 3.0


def cue_of(text: Text, weights: Weights) -> Array:
    return log_odds(weights.network, gap_features(text), weights.lexicon.word_features(text))


def _layout_odds(layout: UnitLayout, weights: ScoreWeights) -> Array:
    return (
        weights.paragraph * layout.paragraph
        + weights.speaker * layout.speaker
        + _HEADING * layout.heading
        + _LONG_PAUSE * layout.pause
    )


def model_of(passage: Passage, weights: Weights, learned: bool = True) -> Model:
    text = Text.of(passage.units, passage.language, passage.vectors)
    cue = cue_of(text, weights) if learned else np.zeros(passage.size)
    layout = 0.0 if passage.layout is None else _layout_odds(passage.layout, weights.score_weights)
    return Model(text, cue, weights.score_weights, weights.count_model, layout)


def analysis_of(
    model: Model, granularity: Granularity, threshold: float = 0.0, exactly: bool = False
) -> Analysis:
    size, predict = len(model.cue), cache(model.at)
    curve = model.count_model.curves.get(model.kind, (0, 1, 1))

    def count_at(level: float) -> int:
        count = granularity.count / _THRESHOLD_STEP ** np.clip(level, min(_SWEEP), max(_SWEEP))
        return int(np.clip(round(count), 1, size))

    def at(level: float) -> Prediction:
        return predict(replace(granularity, count=count_at(level)), exactly=exactly or level < 0)

    def split_at(level: float) -> Segmentation:
        # These two leave nothing to choose, and would take the longest to search for.
        if count_at(level) == 1 or (count_at(level) == size and level < 0):
            return even_split(size, count_at(level))
        return at(level).split

    return Analysis(
        size,
        lambda: at(0).probabilities,
        split_at,
        lambda count: predict(Granularity(count), exactly=True).split,
        threshold,
        _SWEEP,
        probabilities=lambda: calibrated(within_one_unit(at(0).probabilities), curve),
    )


def as_fitted(model: Model, fitted: Fitted) -> Analysis:
    granularity = fitted.applied(model.usual_granularity, model.count_model)
    return analysis_of(model, granularity, exactly=fitted.detail > 0)


def analyse(passage: Passage, *, threshold: float = 0.0, learned: bool = True) -> Analysis:
    """Adding 5 to `threshold` about halves the count. `learned=False` leaves the cue out."""
    model = model_of(passage, shipped(), learned)
    return analysis_of(model, model.granularity, threshold)
