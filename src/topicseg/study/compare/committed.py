"""Each method's scores on each document of one dataset. They hold no corpus text, so they ship."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from topicseg.core.errors import TopicsegError
from topicseg.io.storage import PathLike, load_json, save_json
from topicseg.study.analysis.scores import Score, Scores, by_score
from topicseg.study.analysis.tidy import Record
from topicseg.study.report.names import VARIANTS
from topicseg.study.runtime.lay_out import workflow_folder
from topicseg.study.score.frame import AT_RANDOM, WINDOW_COUNTS, DatasetScores
from topicseg.study.setup import Variant

# The scores that are compared, and the counts that their intervals need.
_OF_THEMES = ("micro_precision", "nmi", "themes", "right", "paragraphs")
_OF_TEXTS = ("pk", "windowdiff", "f1", "f1_strict", "cuts", "gold_cuts", "texts")
_OF_JOINED_TEXT = (*_OF_TEXTS, "hits_within_0", "hits_within_2", *WINDOW_COUNTS)
_RANKED = (Variant.OWN, Variant.UNTUNED, Variant.TUNED_BOTH, Variant.COUNT)


@dataclass(frozen=True)
class Committed:
    digest: str  # of the dataset
    scores: Scores
    curves: list[Record]

    @classmethod
    def of(cls, dataset: str, part: DatasetScores) -> "Committed":
        """Keep what a ranking needs. A user's scores are rounded alike, so that equal ones tie."""
        stored = set(part.frame["metric"].cat.categories)
        of_cuts = _OF_JOINED_TEXT if "windows" in stored else _OF_TEXTS
        metrics = _OF_THEMES if "nmi" in stored else of_cuts
        scores = {
            score: values.round(4)
            for score, values in by_score(dataset, part.frame).items()
            if score.metric in metrics and score.variant in _RANKED
            if not score.method.endswith(AT_RANDOM)
        }
        points = (e for e in part.metadata["estimates"] if e["metric"].startswith("point_"))
        curves = [] if "nmi" in stored else [p | {"mean": round(p["mean"], 3)} for p in points]
        return cls(part.metadata["digest"], scores, curves)

    def __add__(self, other: "Committed") -> "Committed":
        return Committed(self.digest, self.scores | other.scores, self.curves + other.curves)

    def save(self, path: PathLike) -> None:
        scores = [[*score[1:4], values.tolist()] for score, values in self.scores.items()]
        content = {"digest": self.digest, "scores": scores, "curves": self.curves}
        save_json(path, "by_document", content, compression=9)

    @classmethod
    def load(cls, path: PathLike, dataset: str) -> "Committed":
        stored = load_json(path, "by_document")
        rows = stored["scores"] if "scores" in stored else _from_version_1(stored["rows"])
        scores = {Score(dataset, *labels): np.array(values) for *labels, values in rows}
        return cls(stored["digest"], scores, stored.get("curves", []))


def _from_version_1(rows: list[dict[str, Any]]) -> list[list[Any]]:
    """Its rows had titles in place of a method and a variant."""
    found = []
    for row in rows:
        ending = (v for v, suffix in VARIANTS.items() if suffix and row["title"].endswith(suffix))
        variant = next(ending, Variant.OWN)
        method = row["title"].removesuffix(VARIANTS[variant])
        found += [[method, variant, metric, values] for metric, values in row["scores"].items()]
    return found


def committed_file(dataset: str) -> Path:
    files = sorted((workflow_folder() / "results/reference/by_document").glob("*.json.gz"))
    paths = {path.name.removesuffix(".json.gz"): path for path in files}
    if dataset not in paths:
        raise TopicsegError(
            f"There is no corpus {dataset!r}. Choose from all, {', '.join(paths)}. For files of "
            "your own, name their --reader."
        )
    return paths[dataset]
