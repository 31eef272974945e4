"""The frame of scores: one row for each value, in percent unless it is a count."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from topicseg.arrays import Array
from topicseg.io.storage import PathLike, load_arrays, save_arrays

COLUMNS = [
    *("experiment", "corpus", "document", "method", "variant", "seed", "metric", "value"),
    "condition",  # of the controlled experiment; empty elsewhere
]
_LABELS = ("document", "method", "variant", "metric", "condition")


@dataclass(frozen=True)
class Block:
    """The scores of one run: documents × metrics."""

    method: str
    variant: str
    seed: int
    documents: Sequence[str]
    metrics: Sequence[str]
    values: Array
    condition: str = ""


def frame_of(blocks: Iterable[Block]) -> pd.DataFrame:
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
    columns = {name: np.concatenate(arrays) for name, arrays in parts.items()}
    labels = {c: pd.Categorical.from_codes(columns[c], list(map(str, codes[c]))) for c in _LABELS}
    return pd.DataFrame(columns | labels)


@dataclass(frozen=True)
class DatasetScores:
    """The scores of one dataset in one experiment. `metadata` holds sizes, thresholds, curves."""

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


def joined(parts: dict[tuple[str, str], DatasetScores]) -> pd.DataFrame:
    """Join the scores of each experiment and corpus into one frame."""
    if not parts:
        return pd.DataFrame(columns=COLUMNS)
    frames = [part.frame for part in parts.values()]
    columns = {c: pd.api.types.union_categoricals([f[c] for f in frames]) for c in _LABELS}
    columns |= {c: np.concatenate([f[c] for f in frames]) for c in ("seed", "value")}
    owner = np.repeat(np.arange(len(frames)), [len(frame) for frame in frames])
    for column, labels in zip(("experiment", "corpus"), zip(*parts, strict=True), strict=True):
        columns[column] = pd.Categorical(labels)[owner]
    return pd.DataFrame(columns)[COLUMNS]
