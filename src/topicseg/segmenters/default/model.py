"""Puts the steps together, to give one text's split at any granularity."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from topicseg.core.segmentation import Segmentation
from topicseg.numeric.arrays import Array
from topicseg.numeric.search import best_split, best_with_count
from topicseg.segmenters.default.count import Granularity, kind_of, ordinary_granularity
from topicseg.segmenters.default.features import Text
from topicseg.segmenters.default.posterior import (
    LEAST_GAIN,
    Posterior,
    cuts_missed,
    readability_cost,
    windows_right,
)
from topicseg.segmenters.default.scores import Pieces, stride_for
from topicseg.segmenters.default.weights import CountModel, ScoreWeights


class Prediction(NamedTuple):
    split: Segmentation
    probabilities: Array  # of a cut before each unit


@dataclass(frozen=True)
class Model:
    text: Text
    cue: Array
    score_weights: ScoreWeights
    count_model: CountModel
    layout: Array | float = 0.0  # further log odds of a cut, from paragraphs, speakers and the like
    counted_as: "Model | None" = None  # the model whose clear cuts, and so whose count, it keeps
    _pieces: dict[int, Pieces] = field(default_factory=dict, init=False)

    def pieces(self, count: float) -> Pieces:
        stride = stride_for(len(self.cue), count)
        if stride not in self._pieces:
            odds = self.score_weights.cue * self.cue + self.layout
            self._pieces.clear()  # each holds a large band
            self._pieces[stride] = Pieces(self.text, self.score_weights, odds, stride)
        return self._pieces[stride]

    def clear_cuts(self, penalty: float) -> Segmentation:
        """Return the best split by words alone, since layout makes every break look clear."""
        if self.counted_as:
            return self.counted_as.clear_cuts(penalty)
        pieces = self.pieces(ordinary_granularity(self.text, self.count_model).count)
        evidence = pieces.evidence(self.score_weights.cue * self.cue)
        return pieces.in_units(best_split(evidence, penalty))

    @cached_property
    def _parts(self) -> Segmentation:
        return self.clear_cuts(self.count_model.penalty)

    @cached_property
    def kind(self) -> str:
        return kind_of(self.text, self.cue, self._parts, self.count_model)

    @cached_property
    def usual_granularity(self) -> Granularity:
        """Return the count for this kind and size of text, which a fitted file scales."""
        if self.kind == "ordinary":
            return ordinary_granularity(self.text, self.count_model)
        return Granularity(self._parts.count if self.kind == "unrelated" else 1)

    @cached_property
    def granularity(self) -> Granularity:
        usual, penalty = self.usual_granularity, self.count_model.ordinary_penalty
        if self.kind != "ordinary" or penalty is None:
            return usual
        clear = self.clear_cuts(penalty * self.text.inflation)
        return replace(usual, count=max(usual.count, clear.count))

    def at(self, granularity: Granularity, exactly: bool = False) -> Prediction:
        """Return the split with the best expected Pk and F1, over the gold's likely counts.

        Unless the count is wanted `exactly`, a cut that is expected to earn little is not made.
        """
        ours, pieces = granularity.count, self.pieces(granularity.count)
        scores, counts = pieces.scores, granularity.alternatives()
        gains, opens, probabilities, worth = np.zeros_like(scores), [], [], []
        posteriors = Posterior.with_counts(scores, counts, granularity.deviation)
        for count, posterior in zip(counts, posteriors, strict=True):
            opens.append(posterior.opens)
            probabilities.append(pieces.by_unit(posterior.opens))
            # Pk gets twice the weight of F1, because F1 hardly penalises too many cuts.
            gains += windows_right(posterior) / np.float32(len(scores))
            worth.append(probabilities[-1] / (ours + count))
        gains -= cuts_missed(np.sum(worth, axis=0), pieces.starts, scores.shape[1])
        gains *= 2 * ours / len(counts)  # so that a gold cut found earns about 1
        gains -= readability_cost(pieces.log_sizes(), np.mean(opens, axis=0), ours)
        most = min(round(ours), len(scores))
        split = None if exactly else best_split(gains, LEAST_GAIN)
        if split is None or split.count > most:
            split = best_with_count(gains, most)
        return Prediction(pieces.in_units(split), np.mean(probabilities, axis=0))
