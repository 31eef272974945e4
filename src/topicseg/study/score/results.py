"""Queries the frame of scores. Experiments make all their tables, figures and claims with it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from topicseg.arrays import Array
from topicseg.metrics.intervals import Estimate, Statistic
from topicseg.study.rows import TUNED, Row, Variant
from topicseg.study.score.counts import CONVENTIONS, Pooled, Share
from topicseg.study.score.effects import Effect, Metric, Score
from topicseg.study.score.frame import DatasetScores, joined
from topicseg.study.score.published import Published
from topicseg.study.setup import Setup

MICRO_PRECISION = Share("right", "paragraphs")
# Scores of one whole text or collection, as the counts by which its sources can be resampled.
_AS_COUNTS: dict[str, Pooled | Share] = {
    "micro_precision": MICRO_PRECISION,
    "pk": Share("pk_errors", "windows"),
    "windowdiff": Share("windowdiff_errors", "windows"),
    **{
        measure + suffix: Pooled(measure, *convention)
        for measure in ("precision", "recall", "f1")
        for suffix, convention in CONVENTIONS.items()
    },
}
CUT_RATIO = Pooled("cuts_per_gold_cut")
# Every other score of the study's own is a percentage.
_RANGES: dict[Metric, tuple[float, float]] = {
    "ari": (-100, 100),
    **dict.fromkeys(("themes", "terms_per_concept", CUT_RATIO), (0, np.inf)),
}


@dataclass(frozen=True)
class Results:
    setup: Setup
    parts: dict[tuple[str, str], DatasetScores]  # by experiment and dataset
    published: Published
    details: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    drawn_methods: list[str] | None = None  # the config's choice for figures
    _statistics: dict[Score, Statistic] = field(default_factory=dict)

    @cached_property
    def scores(self) -> pd.DataFrame:
        return joined(self.parts)

    @cached_property
    def _places(self) -> dict[tuple[str, ...], Array]:
        """Index the frame's rows by score. Two experiments that hold a score agree on it."""
        keys = ["experiment", "corpus", "method", "variant", "condition", "metric"]
        groups: dict[Any, Any] = self.scores.groupby(keys, observed=True, sort=False).indices
        return {key[1:]: places for key, places in groups.items()}

    @cached_property
    def _columns(self) -> tuple[Array, Array]:
        return self.scores["seed"].to_numpy(), self.scores["value"].to_numpy()

    @property
    def datasets(self) -> list[str]:
        return list(self.setup.datasets())

    def metadata(self, dataset: str) -> dict[str, Any]:
        return self.parts[self.setup.experiment, dataset].metadata

    def rows(self, *datasets: str) -> list[Row]:
        """Return the table rows of these datasets, or of all datasets in the experiment."""
        found = []
        for dataset in datasets or self.datasets:
            swept = self.metadata(dataset).get("rows", {})
            for row in self.setup.datasets()[dataset].rows:
                names = swept.get(row.method)
                found += [Row(name, row.variant, name) for name in names] if names else [row]
        return list(dict.fromkeys(found))

    def is_drawn(self, method: str) -> bool:
        return self.drawn_methods is None or method in self.drawn_methods

    def _key(self, score: Score, metric: str) -> tuple[str, ...]:
        """Return a score's key. A method with nothing to tune keeps its own threshold."""
        key = (score.dataset, score.method, score.variant, score.condition, metric)
        is_untuned = score.variant in TUNED and key not in self._places
        return (*key[:2], Variant.OWN, *key[3:]) if is_untuned else key

    def values(self, score: Score, metric: str | None = None) -> Array:
        """Return a score's values as an array of seeds × documents."""
        places = self._places[self._key(score, metric or str(score.metric))]
        seeds, values = self._columns
        return values[places].reshape(len(np.unique(seeds[places])), -1)

    def _as_ratio(self, score: Score) -> Pooled | Share | None:
        if not isinstance(score.metric, str):
            return score.metric
        ratio = _AS_COUNTS.get(score.metric)
        has_counts = ratio and self._key(score, ratio.counts[0]) in self._places
        return ratio if has_counts and self.values(score).shape[1] == 1 else None

    def _of_score(self, score: Score) -> Statistic:
        """Compute a score with its errors. Those of documents and of seeds add up."""
        if ratio := self._as_ratio(score):
            counts = [self.values(score, name) for name in ratio.counts]
            by_document = Statistic.ratio_of(ratio.of, *(t.mean(axis=0) for t in counts))
            by_seed = ratio.of(*(count.sum(axis=1) for count in counts))
        else:
            by_document = Statistic.mean_of(self.values(score).mean(axis=0))
            by_seed = self.values(score).mean(axis=1)
        value = self.values(score).mean() if isinstance(score.metric, str) else by_document.value
        errors = by_document.errors | Statistic.mean_of(by_seed, "seeds").errors
        is_own = score.metric in self.setup.metrics
        ends = (-np.inf, np.inf) if is_own else _RANGES.get(score.metric, (0, 100))
        return Statistic(float(value), errors, *ends)

    def statistic(self, what: Score | Effect) -> Statistic:
        if isinstance(what, Effect):
            terms = (self.statistic(score) * weight for score, weight in what.weights.items())
            return sum(terms, Statistic.constant(what.constant))
        if what not in self._statistics:
            self._statistics[what] = self._of_score(what)
        return self._statistics[what]

    def sample_size(self, score: Score) -> int:
        """Return the documents behind a score or, for one text or collection, the seeds."""
        name = None if isinstance(score.metric, str) else score.metric.counts[0]
        seeds, documents = self.values(score, name).shape
        return documents if documents > 1 else seeds

    def estimate(self, what: Score | Effect) -> Estimate:
        """Return a mean and its interval. Every table and figure gets its intervals from here."""
        first = what if isinstance(what, Score) else next(iter(what.weights))
        return self.statistic(what).estimate()._replace(n=self.sample_size(first))

    def of_experiment(self, experiment: str) -> "Results":
        """Return the same scores, with the datasets and rows of another experiment."""
        return replace(self, setup=self.setup.model_copy(update={"experiment": experiment}))

    def of(self, dataset: str, row: Row, metric: Metric) -> Estimate:
        return self.estimate(Score(dataset, row.method, row.variant, metric))
