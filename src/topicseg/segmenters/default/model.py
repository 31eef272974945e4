"""One text under the model: its split at any granularity."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from topicseg.arrays import Array
from topicseg.segmentation import Segmentation
from topicseg.segmenters._search.optimal import best_split, best_with_count
from topicseg.segmenters.default.count import Granularity, predicted, usual
from topicseg.segmenters.default.decision import LEAST_GAIN, cuts_missed, oddness, windows_right
from topicseg.segmenters.default.features import Text
from topicseg.segmenters.default.posterior import Posterior
from topicseg.segmenters.default.scores import Pieces, stride_for
from topicseg.segmenters.default.weights import Counting, Placement


class Answer(NamedTuple):
    split: Segmentation
    chances: Array  # of a cut before each unit


@dataclass(frozen=True)
class Model:
    text: Text
    cue: Array
    placement: Placement
    counting: Counting
    layout: Array | float = 0.0  # further log odds of a cut, from paragraphs, speakers and the like
    _pieces: dict[int, Pieces] = field(default_factory=dict, init=False)

    def pieces(self, count: float) -> Pieces:
        stride = stride_for(len(self.cue), count)
        if stride not in self._pieces:
            odds = self.placement.cue * self.cue + self.layout
            self._pieces.clear()  # each holds a large band
            self._pieces[stride] = Pieces(self.text, self.placement, odds, stride)
        return self._pieces[stride]

    def clear_cuts(self) -> Segmentation:
        """What the words alone make. The layout would make any text's breaks look clear."""
        pieces = self.pieces(usual(self.text, self.counting).count)
        evidence = pieces.evidence(self.placement.cue * self.cue)
        return pieces.in_units(best_split(evidence, self.counting.penalty))

    @cached_property
    def granularity(self) -> Granularity:
        return predicted(self.text, self.cue, self.clear_cuts(), self.counting)

    def at(self, granularity: Granularity, exactly: bool = False) -> Answer:
        """The split that is expected to score best, over the counts that the gold may have.

        Unless the count is wanted `exactly`, a cut that is expected to earn little is not made.
        """
        ours, pieces = granularity.count, self.pieces(granularity.count)
        scores, counts = pieces.scores(), granularity.alternatives()
        gains, opens, chances, worth = np.zeros_like(scores), [], [], []
        posteriors = Posterior.with_counts(scores, counts, granularity.doubt)
        for count, posterior in zip(counts, posteriors, strict=True):
            opens.append(posterior.opens)
            chances.append(pieces.by_unit(posterior.opens))
            # A point of Pk is worth two of F1, which tolerates dense cuts.
            gains += windows_right(posterior) / np.float32(len(scores))
            worth.append(chances[-1] / (ours + count))
        gains -= cuts_missed(np.sum(worth, axis=0), pieces.starts, scores.shape[1])
        gains *= 2 * ours / len(counts)  # so that a gold cut found earns about 1
        gains -= oddness(pieces.log_sizes(), np.mean(opens, axis=0), ours)
        most = min(round(ours), len(scores))
        split = None if exactly else best_split(gains, LEAST_GAIN)
        if split is None or split.count > most:
            split = best_with_count(gains, most)
        return Answer(pieces.in_units(split), np.mean(chances, axis=0))
