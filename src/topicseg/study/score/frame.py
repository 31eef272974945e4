"""The frame of scores, and the counts of cuts that it holds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from topicseg.core.segmentation import Segmentation
from topicseg.io.storage import PathLike, load_arrays, save_arrays
from topicseg.metrics.boundaries import TOLERANCE, matches
from topicseg.metrics.windows import default_window, window_errors
from topicseg.numeric.arrays import Array
from topicseg.study.data.corpus import Document

# --- The frame of scores: one row for each value, in percent unless it is a count.

AT_RANDOM = " at random"  # after a method's name, its control: as many cuts or themes, by chance
SWEEP = "sweep"  # the variant of a curve's points
CLASS_COUNTS = ("alpha", "beta", "gamma")  # Caillet's names: right, wrongly given and withheld
_LABELS = ("document", "method", "variant", "metric", "condition")


@dataclass(frozen=True)
class RunScores:
    """The scores of one run: documents × metrics."""

    method: str
    variant: str
    seed: int
    documents: Sequence[str]
    metrics: Sequence[str]
    values: Array
    condition: str = ""  # of the controlled experiment


def frame_of(blocks: Iterable[RunScores]) -> pd.DataFrame:
    codes: dict[str, dict[str, int]] = {column: {} for column in _LABELS}
    parts: dict[str, list[Array]] = {column: [] for column in (*_LABELS, "seed", "value")}

    def coded(column: str, labels: Iterable[str]) -> Array:
        return np.array([codes[column].setdefault(x, len(codes[column])) for x in labels], np.int32)

    for block in blocks:
        documents, metrics = len(block.documents), len(block.metrics)
        parts["document"].append(np.repeat(coded("document", block.documents), metrics))
        parts["metric"].append(np.tile(coded("metric", block.metrics), documents))
        for column in ("method", "variant", "condition"):
            parts[column].append(
                coded(column, [getattr(block, column)]).repeat(documents * metrics)
            )
        parts["seed"].append(np.full(documents * metrics, block.seed, np.int16))
        parts["value"].append(np.ravel(block.values).astype(float))
    columns = {name: np.concatenate(arrays or [np.zeros(0, int)]) for name, arrays in parts.items()}
    labels = {c: pd.Categorical.from_codes(columns[c], list(map(str, codes[c]))) for c in _LABELS}
    return pd.DataFrame(columns | labels)


@dataclass(frozen=True)
class DatasetScores:
    """The scores of one dataset in one experiment.

    `metadata` holds the corpus's "digest" and its "estimates": numbers that belong to no single
    document, such as a corpus's size or a curve's points, as rows of the table of estimates.
    """

    frame: pd.DataFrame
    metadata: dict[str, Any] = field(default_factory=dict)

    def save(self, path: PathLike) -> None:
        labels = {column: list(self.frame[column].cat.categories) for column in _LABELS}
        arrays = {column: self.frame[column].cat.codes.to_numpy() for column in _LABELS}
        arrays |= {column: self.frame[column].to_numpy() for column in ("seed", "value")}
        save_arrays(path, "score_frame", {"labels": labels, "facts": self.metadata}, arrays)

    @classmethod
    def load(cls, path: PathLike) -> "DatasetScores":
        details, arrays = load_arrays(path, "score_frame")
        labels = {c: pd.Categorical.from_codes(arrays[c], details["labels"][c]) for c in _LABELS}
        return cls(pd.DataFrame(arrays | labels), details["facts"])


def load_parts(
    paths: Mapping[str, str], datasets: Mapping[str, Sequence[str]]
) -> dict[tuple[str, str], DatasetScores]:
    """Load the scores of each experiment and dataset."""
    return {(e, d): DatasetScores.load(paths[f"{e}/{d}"]) for e in datasets for d in datasets[e]}


# --- Counts of cuts, each credited to the source document that its section came from.
#
# Counts add up over documents and can be resampled, even where the documents were joined or mixed.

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
