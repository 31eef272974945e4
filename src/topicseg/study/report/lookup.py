"""The functions with which paper.md finds its numbers in the estimates and the effects."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from statistics import fmean
from typing import Any

import pandas as pd

from topicseg.study.analysis.claims import CLAIMS, random_precision
from topicseg.study.analysis.tidy import Record
from topicseg.study.analysis.verdicts import MEAN, PUBLISHED, overall, shown_by
from topicseg.study.report.names import LOWER_IS_BETTER
from topicseg.study.setup import ALL, COUNTED, TUNED, UNTUNED

_CONTROLS = ("no_boundary", "even", "random")


class NotInRun(Exception):
    """The run lacks something that a passage is about, so the passage is left out."""


def _where(frame: pd.DataFrame, **labels: Any) -> pd.DataFrame:
    for column, value in labels.items():
        frame = frame[frame[column] == value]
    if frame.empty:
        raise NotInRun(labels)
    return frame


def _first(rows: pd.DataFrame) -> Record:
    row = rows.iloc[0].to_dict()
    return row | {"low": row["ci_low"], "high": row["ci_high"]}


@dataclass(frozen=True)
class Lookup:
    """A row has the columns of its table, and `low` and `high` for the ends of its interval."""

    all_estimates: pd.DataFrame
    all_effects: pd.DataFrame

    def estimate(self, **labels: Any) -> Record:
        return _first(_where(self.all_estimates, **labels))

    def effects(self, **labels: Any) -> pd.DataFrame:
        return _where(self.all_effects, **labels)

    def effect(self, **labels: Any) -> Record:
        return _first(self.effects(**labels))

    def needs(self, corpora: Sequence[str]) -> str:
        """Leave the passage out unless the run has these corpora, or groups on the leaderboard."""
        ran = self.all_estimates.dropna(subset="mean")["corpus"].str.removeprefix("all but ")
        if not set(corpora) <= set(ran):
            raise NotInRun(corpora)
        return ""

    def documents(self, corpus: str) -> int:
        """Return how many of a benchmark's documents are scored, or 0 for another dataset."""
        rows = self.all_estimates.query("experiment == 'benchmarks' and corpus == @corpus")
        # For a seeded method, `n` may count the seeds.
        return int(max(rows.query("method == 'no_boundary' and metric == 'pk'")["n"], default=0))

    def score(self, corpus: str, method: str, metric: str, variant: str = "own") -> float:
        return self.estimate(corpus=corpus, method=method, metric=metric, variant=variant)["mean"]

    def each(self, corpora: Sequence[str], method: str, metric: str) -> list[float]:
        return [self.score(corpus, method, metric) for corpus in corpora]

    def mean_gap(
        self, corpora: Sequence[str], published: str, method: str, metric: str = "f1_with_first"
    ) -> float:
        """Return how far a method, as its table shows it, is from another's published scores."""
        gaps = []
        for corpus in corpora:
            rows = _where(self.all_estimates, corpus=corpus, metric=metric)
            known = _first(_where(rows, method=published, variant="own"))["published"]
            ours = _where(rows, method=method).sort_values("row", key=lambda row: row != method)
            gaps.append(abs(known - _first(ours)["mean"]))
        return fmean(gaps)

    def published_cuts(self, corpus: str, method: str) -> float:
        """Return the cuts per gold cut that a published precision and recall imply."""
        recall, precision = (
            self.estimate(corpus=corpus, method=method, metric=f"{measure}_with_first")["published"]
            for measure in ("recall", "precision")
        )
        return recall / precision

    def chance(self, corpus: str, tolerance: int) -> float:
        """Return the precision of a random cut that a corpus's published size implies."""
        segments, sentences = (
            self.estimate(corpus=corpus, metric=size)["published"]
            for size in ("segments", "sentences")
        )
        return random_precision(segments / sentences, tolerance)

    def largest_change(self, corpora: Sequence[str], a: str, b: str, metric: str) -> float:
        pairs = zip(self.each(corpora, a, metric), self.each(corpora, b, metric), strict=True)
        return max(abs(first - second) for first, second in pairs)

    def distance(self, corpus: str, method: str, pairs: str = "all pairs") -> Record:
        """Return the mean distance between gold segments, with its standard deviation."""
        mean, spread = (
            self.estimate(corpus=corpus, method=method, condition=pairs, metric=metric)
            for metric in ("distance", "distance_deviation")
        )
        return mean | {"deviation": spread["mean"], "published_deviation": spread["published"]}

    def distances(self, method: str) -> list[float]:
        return list(_where(self.all_estimates, method=method, metric="distance")["mean"])

    def claim(self, key: str, question: str, choice: str = "", case: str = MEAN) -> Record:
        return self.effect(effect=key, question=question, choice=choice, case=case)

    def claims_that_hold(self, question: str, paper: str) -> list[Record]:
        keys = [key for key in CLAIMS if CLAIMS[key].paper == paper]
        rows = overall(self.all_effects, question)
        held = [key for key in keys if self.claim(key, question)["answer"] == "yes"]
        return [{"effect": key, "controls": shown_by(rows.loc[key])} for key in held]

    def explained(self, control: str, keys: Sequence[str]) -> bool:
        """Return whether each of these claims reproduces, and this control shows it too."""
        held = self.claims_that_hold(PUBLISHED, CLAIMS[keys[0]].paper)
        return set(keys) <= {claim["effect"] for claim in held if control in claim["controls"]}

    def choices_that_hold(self, key: str, question: str) -> list[str]:
        rows = self.effects(effect=key, question=question, case=MEAN)
        return list(rows.loc[rows["answer"] == "yes", "choice"])

    def factor(self, name: str, corpus: str, method: str, metric: str = "f1") -> Record:
        return self.effect(effect=name, case=corpus, method=method, metric=metric)

    def _board(self, condition: str, metric: str, corpus: str) -> pd.Series:
        """Return the methods' scores on the leaderboard, the best first."""
        rows = _where(self.all_estimates, experiment="leaderboard", corpus=corpus)
        scores = _where(rows, condition=condition, metric=metric).set_index("method")["mean"]
        return scores.sort_values(ascending=metric in LOWER_IS_BETTER)

    def board(self, method: str, condition: str, metric: str, corpus: str = ALL) -> float:
        if method not in (scores := self._board(condition, metric, corpus)):
            raise NotInRun(method)
        return scores[method]

    def sample(self, method: str, metric: str, condition: str = UNTUNED) -> float:
        """Return a method's score on the documents that the language model has read."""
        labels = {"method": method, "metric": metric, "condition": condition}
        return self.estimate(experiment="generations", corpus="sample", **labels)["mean"]

    def leader(self, condition: str, metric: str, corpus: str = ALL) -> str:
        return self._board(condition, metric, corpus).index[0]

    def leaders_without_each(self, sources: Sequence[str], metric: str) -> list[str]:
        conditions = (TUNED, COUNTED)
        return [self.leader(c, metric, f"all but {left}") for c in conditions for left in sources]

    def _rivals(self, condition: str, metric: str) -> list[str]:
        ranked = self._board(condition, metric, ALL).index
        return [m for m in ranked if not m.startswith("topicseg") and m not in _CONTROLS]

    def best_rival(self, condition: str, metric: str) -> str:
        return self._rivals(condition, metric)[0]

    def lead(self, method: str, condition: str, metric: str) -> Record:
        """Return the proposed segmenter's score less this method's."""
        return self.effect(effect="lead", case=ALL, method=method, choice=condition, metric=metric)

    def leads(self, condition: str, metric: str) -> list[float]:
        """Return the low end of the proposed segmenter's lead over each rival."""
        return [self.lead(m, condition, metric)["low"] for m in self._rivals(condition, metric)]

    def is_level_with(self, methods: Sequence[str], metrics: Sequence[str]) -> bool:
        """Return whether no lead over these is significant, tuned or with the count given."""
        tests = product(methods, (TUNED, COUNTED), metrics)
        return all(self.lead(*test)["answer"] != "significant" for test in tests)

    def theme_leads(self, corpora: Sequence[str]) -> list[float]:
        """Return topicseg's lead over each finder that ran on all the collections."""
        rows = self.effects(experiment="theme_rivals")
        everywhere = rows.groupby("method")["case"].transform("size") == rows["case"].nunique()
        return [lead for c in corpora for lead in _where(rows[everywhere], case=c)["mean"]]
