"""Works out which methods run on which datasets, in which experiments."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from topicseg.methods import modules_of
from topicseg.study.config.schema import Cell, Config, Dataset, Method, Text
from topicseg.study.predict import rivals
from topicseg.study.report.experiment import Experiment, experiment_in
from topicseg.study.rows import OWN_METHOD, Row, Variant
from topicseg.study.score.contrasts import READ_IN_FULL
from topicseg.study.setup import Task

CONTROLLED = ".controlled"


def built_in_experiments() -> dict[str, str]:
    return {name: f"topicseg.study.experiments.{name}" for name in modules_of("study.experiments")}


class StoredCuts(NamedTuple):
    """Which of a segmenter's cuts are stored, beside those at its own threshold."""

    sweeps: bool
    counts: bool


@dataclass(frozen=True)
class Plan:
    config: Config

    @cached_property
    def modules(self) -> dict[str, str]:
        """Return each experiment's module, in the order of the report."""
        own = {name: entry.module for name, entry in self.config.experiments.items()}
        found = built_in_experiments() | own
        return dict(sorted(found.items(), key=lambda item: experiment_in(item[1]).position))

    def experiment(self, name: str) -> Experiment:
        return experiment_in(self.modules[name])

    @cached_property
    def texts(self) -> dict[str, Text]:
        return {**self.config.collections, **self.config.corpora}

    @cached_property
    def entries(self) -> dict[str, Dataset]:
        return {**self.texts, **self.config.cells}

    def entry(self, dataset: str) -> Dataset:
        return self.entries[dataset.removesuffix(CONTROLLED)]

    def origin(self, dataset: str) -> str:
        """Return the corpus that a dataset is, or is built from."""
        entry = self.entry(dataset)
        return entry.corpus if isinstance(entry, Cell) else dataset.removesuffix(CONTROLLED)

    def language(self, dataset: str) -> str:
        return self.texts[self.origin(dataset)].language

    def datasets(self, experiment: str) -> list[str]:
        suffix = CONTROLLED if self.experiment(experiment).controlled else ""
        named = self.config.experiments.get(experiment)
        return [
            name + suffix
            for name, entry in self.entries.items()
            if (experiment in entry.experiments or (named and name in named.datasets))
            and name in (self.config.only or [name])
            and self.methods(experiment, name + suffix)
        ]

    def methods(self, experiment: str, dataset: str) -> list[str]:
        is_themes = self.experiment(experiment).task == "themes"
        entries: Mapping[str, Method] = self.config.finders if is_themes else self.config.segmenters
        named = self.config.experiments.get(experiment)
        return [
            name
            for name, entry in entries.items()
            if (experiment in entry.experiments or (named and name in named.methods))
            and entry.only_with in (None, *entries)
            and rivals.is_installed(entry.method)
            and (is_themes or self._can_cut(name, dataset))
        ]

    def _can_cut(self, segmenter: str, dataset: str) -> bool:
        entry = self.config.segmenters[segmenter]
        if entry.predictions is not None:
            return dataset in entry.predictions
        if entry.threshold_from not in (None, *self.entries):
            return False
        return entry.vectors != "embeddings" or self.language(dataset) == "en"

    def stored_cuts(self, dataset: str, segmenter: str) -> StoredCuts:
        """Say which cuts to store. The large controlled experiment stores only those in use."""
        in_full = not dataset.endswith(CONTROLLED) or segmenter in READ_IN_FULL
        threshold = self.config.segmenters[segmenter].threshold
        return StoredCuts(threshold == "dev" or (threshold == "both" and in_full), in_full)

    @cached_property
    def scored(self) -> dict[str, list[str]]:
        """Return the datasets of each experiment that runs methods, optional ones included."""
        found = {name: self.datasets(name) for name in self.modules if self.experiment(name).task}
        return {name: datasets for name, datasets in found.items() if datasets}

    @property
    def experiments(self) -> list[str]:
        """Return the experiments in `scored` that the target `study` runs."""
        return [name for name in self.scored if not self.experiment(name).optional]

    @property
    def rankings(self) -> dict[str, str]:
        """Map each ranked dataset to the experiment that ranks the most methods on it."""
        ranked = ("themes", "theme_rivals", "short_texts", "corpus_quality", "benchmarks")
        return {dataset: name for name in ranked for dataset in self.scored.get(name, ())}

    def pairs(self, task: Task | None = None) -> list[tuple[str, str]]:
        """Return the datasets and methods that meet in the whole study."""
        chosen = (name for name in self.experiments if task in (None, self.experiment(name).task))
        found = ((d, m) for e in chosen for d in self.scored[e] for m in self.methods(e, d))
        return list(dict.fromkeys(found))

    def rows(self, experiment: str, dataset: str) -> list[Row]:
        """Return the rows of the experiment's tables. No two have the same name."""
        methods = self.methods(experiment, dataset)
        if self.experiment(experiment).task == "themes":
            return [Row(method, Variant.OWN, method) for method in methods]
        rows = [row for method in methods for row in self._segmenter_rows(method, dataset)]
        derived = {row.name for row in rows if row.name != row.method}
        return [
            replace(row, name=row.name + OWN_METHOD)
            if row.name == row.method and row.name in derived
            else row
            for row in rows
        ]

    def _segmenter_rows(self, method: str, dataset: str) -> list[Row]:
        entry = self.config.segmenters[method]
        is_benchmark = dataset in self.config.corpora
        tuned = Variant.TUNED_PK if is_benchmark else Variant.TUNED_F1
        rows = [Row(method, tuned if entry.threshold == "dev" else Variant.OWN, method)]
        if entry.threshold == "both" and not dataset.endswith(CONTROLLED):
            rows.append(Row(method, tuned, f"{method}_tuned"))
        if is_benchmark and entry.predictions is None:
            rows.append(Row(method, Variant.COUNT, f"{method}_k"))
        return rows
