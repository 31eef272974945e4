"""Stored scores and published figures, as the report reads them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from topicseg.arrays import Array
from topicseg.metrics.intervals import Estimate, over_documents, over_seeds
from topicseg.study.report.names import title

SummaryRow = tuple[str, str, str, Estimate, float | None]


@dataclass(frozen=True)
class Results:
    scores: Mapping[str, Mapping[str, Any]]  # by experiment, then dataset
    datasets: Mapping[str, Mapping[str, Any]]  # each one's table name and what it stands in for
    published: Mapping[str, Any]
    thesaurus: bool = True

    def samples(self, experiment: str, dataset: str, method: str, metric: str) -> Array:
        return np.array(self.scores[experiment][dataset]["samples"][method][metric])

    def methods(self, experiment: str, *datasets: str) -> list[str]:
        chosen = datasets or self.scores[experiment]
        return list(dict.fromkeys(m for d in chosen for m in self.scores[experiment][d]["samples"]))

    def interval(self, experiment: str, dataset: str, samples: Array) -> Estimate:
        by_seed = self.scores[experiment][dataset]["over"] == "seeds"
        return over_seeds(samples) if by_seed else over_documents(samples)

    def estimate(self, experiment: str, dataset: str, method: str, metric: str) -> Estimate:
        return self.interval(experiment, dataset, self.samples(experiment, dataset, method, metric))

    def published_scores(self, dataset: str, metric: str) -> dict[str, float]:
        if metric == "f1":
            p, r = (self.published_scores(dataset, m) for m in ("precision", "recall"))
            return {
                method: round(2 * p[method] * r[method] / (p[method] + r[method]), 2)
                for method in p
            }
        entries = (entry for entry in self.published["scores"] if entry["metric"] == metric)
        return {m: v for entry in entries for m, v in entry["values"].get(dataset, {}).items()}

    def sources(self, metric: str) -> str:
        return "; ".join(e["source"] for e in self.published["scores"] if e["metric"] == metric)

    def summary(self, experiment: str) -> Iterator[SummaryRow]:
        for dataset, stored in self.scores[experiment].items():
            for method, metrics in stored["samples"].items():
                for metric in (metric for metric in metrics if metric != "segments"):
                    known = self.published_scores(dataset, metric.removesuffix("_with_first"))
                    estimate = self.estimate(experiment, dataset, method, metric)
                    yield dataset, method, metric, estimate, known.get(method)

    def stand_ins(self, *datasets: str) -> str:
        """The caveats that go with any result of Transeg or of a substitute corpus."""
        corpora = "".join(
            f"{title(name)} stands in for {original}. "
            for name in datasets
            if (original := self.datasets[name]["stands_in_for"])
        )
        tools = "Roget's thesaurus and spaCy" if self.thesaurus else "learned concepts"
        return f"{corpora}Transeg uses {tools} in place of the Larousse thesaurus and SYGFRAN."
