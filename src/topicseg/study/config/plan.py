"""Works out which methods run on which datasets, in which experiments."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from topicseg.core.methods import NEURAL
from topicseg.study.config.schema import Cell, Config, CorpusEntry, Dataset, Method, TextEntry
from topicseg.study.predict import rivals
from topicseg.study.runtime.lay_out import workflow_folder
from topicseg.study.runtime.user_code import import_object
from topicseg.study.setup import CONTROLLED, Row, Task, Variant, settings_of, suffix_of

# --- Reads what an experiment's module declares. The built-in ones and a user's have one form.
#
# The module's docstring is its title, and each field of `Experiment` is a name in it: in capitals
# for a constant, and as it stands here for a function. All are optional.

_BUILT_IN = "topicseg.study.experiments"


@dataclass(frozen=True)
class Experiment:
    module: str
    title: str
    # What it runs. The config says which methods and datasets take part.
    task: Task | None = None
    as_paper: bool = False  # it also scores by Labadié and Prince's conventions
    curves: bool = False  # it keeps precision–recall curves
    under_control: bool = False  # it runs on each corpus's variants under control
    ranks: bool = False  # `topicseg compare` ranks a method among its methods
    # In place of a task: the datasets that it describes, each with its terms, space or vectors.
    described: Callable[..., dict[str, dict[str, Any]]] | None = None
    reads: Sequence[str] = ()  # other experiments, or EXPERIMENT/DATASET
    needs: str | None = None  # the experiment without which it shows nothing
    part_of: Sequence[str] = ()  # the wider targets that make its tables and figures too
    # What it computes, beside each score's mean. Each yields rows of the estimates or the effects.
    describe: Callable[..., Any] | None = None
    analyse_corpus: Callable[..., Any] | None = None
    analyse: Callable[..., Any] | None = None
    # What it draws. A function's name is the file's, and its docstring is the caption.
    tables: Sequence[Callable[..., Any]] = ()
    figures: Sequence[Callable[..., Any]] = ()
    drawn: Sequence[str] = ()  # the methods that its figures show, unless the config chooses
    caption_parts: Mapping[str, str] = field(default_factory=dict)


@cache
def load_experiment(module: str) -> Experiment:
    found = import_object(module)
    declared = {}
    for name in (f.name for f in fields(Experiment)[2:]):
        is_function = name.startswith(("describe", "analyse"))
        if hasattr(found, attribute := name if is_function else name.upper()):
            declared[name] = getattr(found, attribute)
    title = (found.__doc__ or f"From {module}").strip().partition("\n")[0]
    return Experiment(module, title, **declared)


def built_in_experiments() -> dict[str, Experiment]:
    return {n: load_experiment(f"{_BUILT_IN}.{n}") for n in import_object(_BUILT_IN).NAMES}


# --- Finds the committed predictions of a method that is too costly for the study to run.

MADE_FROM = "made_from.json"  # the weights, and each corpus's settings and digest


def reading_of(corpus: CorpusEntry) -> dict[str, Any]:
    return corpus.model_dump(include={"reader", "source", "path", "files", "params", "language"})


def folder_of(method: str) -> Path:
    return workflow_folder() / "workflow/predictions" / method


@cache
def made_from(method: str) -> dict[str, Any]:
    path = folder_of(method) / MADE_FROM
    return json.loads(path.read_bytes()) if path.exists() else {"corpora": {}}


def committed_predictions(method: str, name: str, corpus: CorpusEntry | None) -> str | None:
    """Return the file for a corpus, unless the config now reads that corpus in another way."""
    made = made_from(method)["corpora"].get(name)
    is_same = made and corpus and made["reading"] == reading_of(corpus)
    return str(folder_of(method) / f"{name}.json.gz") if is_same else None


# --- The plan of all experiments.

# In the controlled experiment, only these also run at a tuned threshold and with the count given.
_READ_IN_FULL = ("c99_lsa", "transeg")
BOARD = "benchmarks"  # the experiment that is the leaderboard
WHOLE_BOARD = "all"  # in place of a corpus, all of that experiment's
_OWN_METHOD = " (own method)"  # marks a method whose name is also that of a row such as c99_tuned


class StoredCuts(NamedTuple):
    """Which of a segmenter's cuts are stored, beside those at its own threshold."""

    sweeps: bool
    counts: bool
    curve: bool


@dataclass(frozen=True)
class Plan:
    config: Config

    @cached_property
    def known(self) -> dict[str, Experiment]:
        """Return the built-in experiments, and then the user's."""
        found = built_in_experiments()
        for name, entry in self.config.experiments.items():
            is_themes = any(dataset in self.config.collections for dataset in entry.datasets)
            task: Task = "themes" if is_themes else "cuts"
            found[name] = replace(load_experiment(entry.module), task=task)
        return found

    @cached_property
    def texts(self) -> dict[str, TextEntry]:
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
        suffix = CONTROLLED if self.known[experiment].under_control else ""
        named = self.config.experiments.get(experiment)
        return [
            name + suffix
            for name, entry in self.entries.items()
            if (experiment in entry.experiments or (named and name in named.datasets))
            and name in (self.config.only or [name])
            and self.methods(experiment, name + suffix)
        ]

    def methods(self, experiment: str, dataset: str) -> list[str]:
        is_themes = self.known[experiment].task == "themes"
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

    def file_of(self, segmenter: str, dataset: str) -> str | None:
        """Return a segmenter's file of predictions for a dataset, if it has one."""
        if self.config.segmenters[segmenter].committed:
            return committed_predictions(segmenter, dataset, self.config.corpora.get(dataset))
        files, corpus = self.config.segmenters[segmenter].predictions or {}, self.entry(dataset)
        is_on_board = dataset in self.config.corpora and BOARD in corpus.experiments
        return files.get(dataset) or (files.get(WHOLE_BOARD) if is_on_board else None)

    def _can_cut(self, segmenter: str, dataset: str) -> bool:
        entry = self.config.segmenters[segmenter]
        if entry.predictions is not None or entry.committed:
            return self.file_of(segmenter, dataset) is not None
        if entry.threshold_from not in (None, *self.entries):
            return False
        # In another language, the method neural would give the default's cuts under its own name.
        needs_english = entry.vectors == "embeddings" or entry.method == NEURAL
        return self.language(dataset) == "en" or not needs_english

    def stored_cuts(self, dataset: str, segmenter: str) -> StoredCuts:
        """Say which cuts to store. The large controlled experiment stores only those in use."""
        in_full = not dataset.endswith(CONTROLLED) or segmenter in _READ_IN_FULL
        entry = self.config.segmenters[segmenter]
        sweeps = entry.threshold == "dev" or (entry.threshold == "both" and in_full)
        kept = self.keeping_curves if entry.curves is None else entry.curves
        curve = any(dataset in self.scored.get(experiment, ()) for experiment in kept)
        return StoredCuts(sweeps, in_full, curve)

    @property
    def keeping_curves(self) -> list[str]:
        return [name for name, experiment in self.known.items() if experiment.curves]

    @cached_property
    def scored(self) -> dict[str, list[str]]:
        """Return the datasets of each experiment that runs methods."""
        found = {name: self.datasets(name) for name in self.known if self.known[name].task}
        return {name: datasets for name, datasets in found.items() if datasets}

    @property
    def rankings(self) -> dict[str, str]:
        """Map each ranked dataset to the experiment that ranks the most methods on it."""
        ranked = (name for name, experiment in self.known.items() if experiment.ranks)
        return {dataset: name for name in ranked for dataset in self.scored.get(name, ())}

    def pairs(self, task: Task | None = None) -> list[tuple[str, str]]:
        """Return each dataset with each method that the whole study runs on it."""
        chosen = (name for name in self.scored if task in (None, self.known[name].task))
        found = ((d, m) for e in chosen for d in self.scored[e] for m in self.methods(e, d))
        return list(dict.fromkeys(found))

    def rows(self, experiment: str, dataset: str) -> list[Row]:
        """Return the rows of summary.csv. No two have the same name."""
        methods = self.methods(experiment, dataset)
        if self.known[experiment].task == "themes":
            sweeps = {method: settings_of(self.config.finders[method].sweep) for method in methods}
            names = (m + suffix_of(setting) for m in methods for setting in sweeps[m])
            return [Row(name, Variant.OWN, name) for name in names]
        rows = [row for method in methods for row in self._segmenter_rows(method, dataset)]
        derived = {row.name for row in rows if row.name != row.method}
        return [
            row._replace(name=row.name + _OWN_METHOD)
            if row.name == row.method and row.name in derived
            else row
            for row in rows
        ]

    def _segmenter_rows(self, method: str, dataset: str) -> list[Row]:
        entry = self.config.segmenters[method]
        is_benchmark = dataset in self.config.corpora
        tuned = Variant.TUNED_PK if is_benchmark else Variant.TUNED_F1
        # Only a run shows whether a user's method gives scores, which bring a tuned row.
        may_give_scores = entry.method is None and entry.threshold == "own"
        if dataset.endswith(CONTROLLED):
            # A threshold from dev is fixed across conditions, and would hide a change of scale.
            is_blind = entry.method in ("even", "random") and entry.threshold == "dev"
            rows = [Row(method, tuned if is_blind else Variant.OWN, method)]
        else:
            rows = [Row(method, tuned if entry.threshold == "dev" else Variant.OWN, method)]
        if may_give_scores or (entry.threshold == "both" and not dataset.endswith(CONTROLLED)):
            rows.append(Row(method, tuned, f"{method}_tuned"))
        if is_benchmark:
            rows.append(Row(method, Variant.COUNT, f"{method}_k"))
        return rows
