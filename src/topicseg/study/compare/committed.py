"""Saves and loads each method's scores on each document. They hold no corpus text, so they ship."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from topicseg.errors import TopicsegError
from topicseg.io.storage import PathLike, load_json, save_json
from topicseg.study.report.names import row_title
from topicseg.study.report.ranking import ranked_rows
from topicseg.study.rows import Variant
from topicseg.study.runtime.lay_out import workflow_folder
from topicseg.study.score.effects import Score
from topicseg.study.score.frame import Block
from topicseg.study.score.results import Results

# The scores that are compared, and the counts that their intervals need.
_OF_THEMES = ("micro_precision", "nmi", "themes", "right", "paragraphs")
_OF_TEXTS = ("pk", "f1", "f1_strict", "hits_within_2", "cuts", "gold_cuts", "texts")
_OF_JOINED_TEXT = (*_OF_TEXTS, "hits_within_0", "pk_errors", "windows")


def save_committed(path: PathLike, results: Results, dataset: str) -> None:
    kind = results.setup.datasets()[dataset].kind
    metrics = {"collection": _OF_THEMES, "joined_cell": _OF_JOINED_TEXT}.get(kind, _OF_TEXTS)
    rows = dict.fromkeys(
        r for given in (False, True) for r in ranked_rows(results, dataset, count_given=given)
    )
    stored = [
        {
            "title": row_title(results.setup, row),
            "count_given": row.variant == Variant.COUNT,
            "scores": {
                metric: results.values(Score(dataset, row.method, row.variant, metric))
                .round(3)
                .tolist()
                for metric in metrics
            },
        }
        for row in rows
    ]
    content = {"digest": results.metadata(dataset)["digest"], "rows": stored}
    save_json(path, "by_document", content, compression=9)


@dataclass(frozen=True)
class Committed:
    """One corpus of the committed run. A row's scores are seeds × documents."""

    digest: str
    rows: list[dict[str, Any]]

    @classmethod
    def load(cls, dataset: str, folder: Path | None = None) -> "Committed":
        folder = folder or workflow_folder() / "results/reference/by_document"
        paths = {
            path.name.removesuffix(".json.gz"): path for path in sorted(folder.glob("*.json.gz"))
        }
        if dataset not in paths:
            raise TopicsegError(f"There is no corpus {dataset!r}. Choose from {', '.join(paths)}.")
        return cls(**load_json(paths[dataset], "by_document"))

    def titles(self, count_given: bool) -> list[str]:
        return [row["title"] for row in self.rows if row["count_given"] == count_given]

    def blocks(self) -> Iterator[Block]:
        """Yield the scores for the frame. Each committed row is a method, named by its title."""
        for row in self.rows:
            for metric, by_seed in row["scores"].items():
                for seed, values in enumerate(by_seed):
                    documents = [str(number) for number in range(len(values))]
                    yield Block(
                        row["title"], Variant.OWN, seed, documents, [metric], np.array(values)
                    )
