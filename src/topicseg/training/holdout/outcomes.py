"""Saves and loads the scores of each document, from which this stage's tables are made."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from topicseg.core.segmentation import Segmentation
from topicseg.io.storage import PathLike, load_json, save_json
from topicseg.metrics import linear_scores
from topicseg.study.data.corpus import Document

WHOLE, COUNT_GIVEN, NO_CUT = "The whole model", "With the count given", "No cut"
WITH_LAYOUT, WITH_EMBEDDINGS = "With the layout", "With embeddings"
CODERS = "Coders against each other"
MIXTURES, TRANSLATIONS = "mixtures", "translations"  # these stand in the place of a corpus


def given(row: str) -> str:
    return f"{row}, count given"


class Outcome(NamedTuple):
    corpus: str
    document: str
    row: str
    pk: float
    f1: float
    cuts: int
    gold_cuts: int
    exact_f1: float = float("nan")

    @classmethod
    def of(cls, corpus: str, document: Document, row: str, split: Segmentation) -> "Outcome":
        scores = linear_scores(reference=document.gold, predicted=split)
        counts = len(split.cuts), len(document.gold.cuts)
        exact = linear_scores(reference=document.gold, predicted=split, tolerance=0)["f1"]
        shares = 100 * scores["pk"], 100 * scores["f1"]
        return cls(corpus, document.name, row, *shares, *counts, 100 * exact)


def save_outcomes(path: PathLike, outcomes: Iterable[Outcome]) -> None:
    save_json(path, "outcomes", list(outcomes))


def load_outcomes(paths: Iterable[PathLike]) -> pd.DataFrame:
    return pd.DataFrame([Outcome(*row) for path in paths for row in load_json(path, "outcomes")])


def load_forecasts(paths: Iterable[str], method: str) -> pd.DataFrame:
    """Load one row for each gap. Each file is named after its corpus."""
    return pd.concat(
        pd.DataFrame(gaps).assign(corpus=Path(path).name.removesuffix(".json.gz"))
        for path in paths
        for gaps in load_json(path, "forecasts")[method]
    )
