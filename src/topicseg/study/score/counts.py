"""Counts of cuts, each credited to the source document that its section came from.

Counts add up over documents and can be resampled, even where the documents were joined or mixed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from topicseg.core.segmentation import Segmentation
from topicseg.metrics.boundaries import TOLERANCE, matches
from topicseg.metrics.windows import default_window, window_errors
from topicseg.numeric.arrays import Array
from topicseg.study.data.corpus import Document

TOLERANCES = (0, 1, 2)
CUT_COUNTS = (*(f"hits_within_{t}" for t in TOLERANCES), "cuts", "gold_cuts", "texts")
# The suffix of a score's name, for each tolerance and whether the first sentence counts.
CONVENTIONS = {
    "": (TOLERANCE, False),
    "_strict": (0, False),
    "_within_1": (1, False),
    "_with_first": (TOLERANCE, True),
}
WINDOW_COUNTS = ("pk_errors", "windowdiff_errors", "windows")


@dataclass(frozen=True)
class ErrorCounter:
    """Counts one document's cuts and errors for each source.

    Without `scores_joins`, it skips the joins between sources and the cuts that find them. Joins
    exist only in long texts, so texts of every length then have the same boundaries to find.
    """

    document: Document
    source_numbers: dict[str, int]
    scores_joins: bool = True

    @cached_property
    def _owners(self) -> Array:
        sources = [self.source_numbers[label] for label in self.document.labels]
        return np.repeat(sources, self.document.gold.lengths)

    def _credit(self, places: Sequence[int] | Array) -> Array:
        return np.bincount(self._owners[np.asarray(places, int)], None, len(self.source_numbers))

    def cuts(self, cuts: Sequence[int]) -> Array:
        """Return an array of sources × CUT_COUNTS."""
        gold, skipped = (
            self.document.gold.cuts,
            set(() if self.scores_joins else self.document.joins),
        )
        pairs = {tolerance: matches(gold, cuts, tolerance) for tolerance in TOLERANCES}
        at_joins = {cut for place, cut in pairs[TOLERANCE].items() if place in skipped}
        columns = [
            *([place for place in pairs[t] if place not in skipped] for t in TOLERANCES),
            [cut for cut in cuts if cut not in at_joins],
            [place for place in gold if place not in skipped],
            [0],
        ]
        return np.column_stack([self._credit(places) for places in columns])

    def windows(self, cuts: Sequence[int]) -> Array:
        """Return an array of sources × WINDOW_COUNTS."""
        gold = self.document.gold
        errors = window_errors(gold, Segmentation.at(gold.size, cuts), default_window(gold))
        columns = [*map(np.flatnonzero, errors), np.arange(len(errors.pk))]
        return np.column_stack([self._credit(places) for places in columns])
