"""The figures that others have published, from workflow/published.yaml."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from topicseg.study.score.effects import Effect, Score


@dataclass(frozen=True)
class Published:
    content: Mapping[str, Any]

    def scores(self, dataset: str, metric: str) -> dict[str, float]:
        if metric == "f1_with_first":
            p, r = (self.scores(dataset, f"{m}_with_first") for m in ("precision", "recall"))
            return {row: round(2 * p[row] * r[row] / (p[row] + r[row]), 2) for row in p}
        entries = (entry for entry in self.content["scores"] if entry["metric"] == metric)
        return {row: v for entry in entries for row, v in entry["values"].get(dataset, {}).items()}

    def sources(self, metric: str) -> str:
        return "; ".join(e["source"] for e in self.content["scores"] if e["metric"] == metric)

    def collection(self, dataset: str) -> dict[str, Any]:
        return self.content["collections"].get(dataset, {})

    def _class_counts(self, dataset: str) -> list[list[int]]:
        return [counts["cos_cem"] for counts in self.collection(dataset)["classes"].values()]

    def _score(self, score: Score) -> float | None:
        metric, paper = score.metric, self.collection(score.dataset)
        if metric == "terms_per_concept":
            return paper["vocabulary"] / paper["concepts"] if paper else None
        if score.method == "majority" and metric == "micro_precision" and paper:
            sizes = [right + withheld for right, _, withheld in self._class_counts(score.dataset)]
            return 100 * max(sizes) / sum(sizes)
        return self.scores(score.dataset, str(metric)).get(score.method)

    def effect(self, effect: Effect) -> float | None:
        """Compute an effect from the paper's own figures, or None if it lacks one of them."""
        total = effect.constant
        for score, weight in effect.weights.items():
            if (value := self._score(score)) is None:
                return None
            total += weight * value
        return total
