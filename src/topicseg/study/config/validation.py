"""Checks the whole config before any job runs."""

import inspect
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from topicseg.core.errors import TopicsegError, about
from topicseg.core.methods import Family
from topicseg.features.concept_space import ConceptSpace
from topicseg.io.storage import PathLike
from topicseg.study.analysis.effects import factors
from topicseg.study.config import schema
from topicseg.study.config.datasets import shipped_config
from topicseg.study.config.outputs import Outputs
from topicseg.study.config.plan import (
    WHOLE_BOARD,
    Plan,
    built_in_experiments,
    folder_of,
    load_experiment,
)
from topicseg.study.config.schema import Config, Finder, Method, Segmenter, TextEntry
from topicseg.study.config.unused import defined_entries, refuse_unused_keys
from topicseg.study.data.controlled import NATURAL
from topicseg.study.data.read_corpus import is_users_reader, load_reader
from topicseg.study.predict.rivals import is_installed, load
from topicseg.study.predict.user_functions import takes_count
from topicseg.study.report.names import METRICS
from topicseg.study.runtime.user_code import import_function, import_object
from topicseg.study.setup import CONTROLLED
from topicseg.text.language import language_code

Model = TypeVar("Model", bound=BaseModel)
_BUILT_IN_READERS = ("python_docs", "scipy_docs")


def _known(name: str | None, names: Collection[str], what: str) -> None:
    if name is not None and name not in names:
        choices = get_close_matches(name, list(names), 1) or list(names)
        raise TopicsegError(f"unknown {what} {name!r}. Use {', '.join(choices) or 'none'}.")


def _problem(error: Any) -> str:
    place = ".".join(map(str, error["loc"]))
    if error["type"] == "extra_forbidden":
        return f"{place}: unknown key. Remove it, or spell it as docs/config.md does."
    if error["type"] == "value_error":
        return f"{place}: {error['ctx']['error']}."
    if error["type"] == "missing":
        return f"{place}: this key is required. Add it."
    return f"{place}: {error['msg']}, not {error['input']!r}.".removeprefix(": ")


def _check_params(function: Callable[..., Any], params: Mapping[str, Any]) -> None:
    """Check parameters against the annotations of the function's keyword arguments."""
    arguments = inspect.signature(function).parameters
    keywords = [k for k, a in arguments.items() if a.kind is a.KEYWORD_ONLY and k != "seed"]
    for key, value in params.items():
        _known(key, keywords, "parameter")
        try:
            TypeAdapter(arguments[key].annotation).validate_python(value, strict=True)
        except ValidationError as error:
            raise TopicsegError(f"{key}: {_problem(error.errors()[0])}") from error


def check_text(text: TextEntry, config: Config) -> None:
    reader = load_reader(text.reader)
    if not is_users_reader(text.reader):
        _check_params(reader, text.params)
    _known(text.source, config.sources, "source")
    text.language = language_code(text.language)
    if (text.source is None) == (text.path is None) and text.reader not in _BUILT_IN_READERS:
        raise TopicsegError("give either a source or a path.")
    if text.path and not Path(text.path).exists():
        raise TopicsegError(f"the path {text.path} does not exist.")
    if isinstance(text, schema.CorpusEntry):
        for name in (*(text.background or ()), *text.without):
            _known(name, config.corpora, "background corpus")


def _check_method(entry: Method, family: Family, grid: Mapping[str, list[Any]]) -> None:
    if entry.function and not entry.method:
        function = import_function(entry.function)
        if family == "finders" and not takes_count(function):
            raise TopicsegError(f"{entry.function} must take the count as its second argument.")
    elif entry.method and not entry.function:
        function = load(family, entry.method)
        for setting in [entry.params, *({key: x} for key, values in grid.items() for x in values)]:
            _check_params(function, setting)
    else:
        raise TopicsegError(
            "give either a method or a function, and a name that no built-in entry has."
        )


def _check_dimensions(segmenter: Segmenter, stored: int) -> None:
    """Refuse more than the stored space has. Our own entries shrink with a smaller space."""
    asked = max([segmenter.params.get("dimensions", 0), *segmenter.tune.get("dimensions", [])])
    if asked > stored and asked > shipped_config().lsa_dimensions:
        raise TopicsegError(f"the LSA space has only {stored} dimensions. Raise lsa_dimensions.")


def _check_segmenter(segmenter: Segmenter, config: Config, datasets: Collection[str]) -> None:
    if segmenter.predictions is None:
        _check_method(segmenter, "segmenters", segmenter.tune)
    if segmenter.method and segmenter.vectors == "lsa":
        _check_dimensions(segmenter, config.lsa_dimensions)
    refuse_unused_keys(segmenter)
    for dataset, path in (segmenter.predictions or {}).items():
        _known(dataset, [*datasets, WHOLE_BOARD], "dataset")
        if not Path(path).is_file():
            raise TopicsegError(f"the file {path} does not exist.")


def _check_finder(finder: Finder, config: Config) -> None:
    _known(finder.concepts, config.concept_spaces, "concept space")
    if finder.concepts:
        learned_on = config.concept_spaces[finder.concepts].get("terms", "words")
        if finder.terms != learned_on:
            raise TopicsegError(
                f"its concepts are learned on {learned_on}. Set terms: {learned_on}."
            )
    _check_method(finder, "finders", finder.sweep or finder.tune)
    refuse_unused_keys(finder)


def _check_space(space: Mapping[str, Any]) -> None:
    _known(space.get("terms"), ("words", "stems"), "kind of terms")
    _check_params(ConceptSpace.learn, {key: space[key] for key in space if key != "terms"})


def _check_experiment(name: str, entry: schema.OwnExperiment, config: Config) -> None:
    if name in built_in_experiments():
        raise TopicsegError("a built-in experiment has this name. Choose another.")
    declared = load_experiment(entry.module)
    if not (declared.tables or declared.figures):
        raise TopicsegError(f"{entry.module} must set TABLES or FIGURES; see docs/extending.md.")
    is_themes = Plan(config).known[name].task == "themes"
    for dataset in entry.datasets:
        _known(
            dataset,
            config.collections if is_themes else [*config.corpora, *config.cells],
            "dataset",
        )
    for method in entry.methods:
        _known(method, config.finders if is_themes else config.segmenters, "method")


def _check_entries(config: Config, datasets: Collection[str]) -> None:
    checks: dict[str, Callable[[Any], object]] = {
        "collections": lambda entry: check_text(entry, config),
        "corpora": lambda entry: check_text(entry, config),
        "cells": lambda entry: _known(entry.corpus, config.corpora, "corpus"),
        "concept_spaces": _check_space,
        "finders": lambda entry: _check_finder(entry, config),
        "segmenters": lambda entry: _check_segmenter(entry, config, datasets),
        "metrics": lambda entry: import_object(entry.function),
    }
    for section, check in checks.items():
        for name, entry in getattr(config, section).items():
            with about(f"{section}.{name}"):
                check(entry)
    for name, experiment in config.experiments.items():
        with about(f"experiments.{name}"):
            _check_experiment(name, experiment, config)


def _check_references(config: Config, raw: Mapping[str, Any]) -> None:
    """Refuse a name that refers to nothing. It may refer to an entry that null has dropped."""
    texts = [*raw["corpora"], *raw["cells"]]
    targets = {
        "segmenters": {"only_with": raw["segmenters"], "threshold_from": texts},
        "finders": {"only_with": raw["finders"]},
        "corpora": {"shares_sentences_with": texts},
        "cells": {"shares_sentences_with": texts},
        "collections": {"shares_sentences_with": raw["collections"]},
    }
    for section, keys in targets.items():
        for name, entry in getattr(config, section).items():
            for key, names in keys.items():
                with about(f"{section}.{name}.{key}"):
                    _known(getattr(entry, key), [x for x in names if x != name], "name")
    for name in config.proposed if "proposed" in raw else ():
        with about("proposed"):
            _known(name, raw["segmenters"], "segmenter")
    for name, segmenter in config.segmenters.items():
        if segmenter.committed and not folder_of(name).is_dir():
            raise TopicsegError(f"segmenters.{name}: it has no committed predictions.")
    groups = Counter(corpus.counts_as or name for name, corpus in config.corpora.items())
    for name, corpus in config.corpora.items():
        if corpus.counts_as not in (None, name) and groups[corpus.counts_as] == 1:
            # The others of its group may have been dropped.
            ours = [other.counts_as for other in shipped_config().corpora.values()]
            others = [group for group in groups if group != corpus.counts_as]
            with about(f"corpora.{name}.counts_as"):
                _known(corpus.counts_as, [*others, *filter(None, ours)], "group")


def _check_experiment_names(config: Config) -> None:
    plan = Plan(config)
    tasks = {"collections": "themes", "finders": "themes"}
    for section in ("collections", "finders", "corpora", "cells", "segmenters"):
        task = tasks.get(section, "cuts")
        fitting = [name for name in plan.known if plan.known[name].task == task]
        for name, entry in getattr(config, section).items():
            with about(f"{section}.{name}"):
                for experiment in entry.experiments:
                    _known(experiment, fitting, "experiment")
                for experiment in getattr(entry, "curves", None) or ():
                    _known(experiment, plan.keeping_curves, "experiment with curves")


def _check_file_names(outputs: Outputs) -> None:
    names = Counter(f"{item.kind}/{item.name}" for item in outputs.items)
    names.update(["tables/summary", "tables/effects"])
    if twice := [name for name, uses in names.items() if uses > 1]:
        raise TopicsegError(
            f"two results would be written to {twice[0]}. Change a dataset's `table`, or the name "
            "of your function."
        )


def _check_figures(config: Config, outputs: Outputs) -> None:
    """Refuse a choice that no figure would follow."""
    every = config.figures
    figures = {item.name: item for item in outputs.items if item.kind == "figures"}
    for name, choice in {"": every, **every.by_name}.items():
        with about(f"figures.by_name.{name}" if name else "figures"):
            _known(name or None, figures, "figure")
            meant = [figures[name]] if name else list(figures.values())
            corpora = [d for f in meant for d in outputs.datasets.get(f.experiment, [])]
            for corpus in choice.corpora or ():
                _known(corpus, {d.removesuffix(CONTROLLED): 0 for d in corpora}, "corpus")
            drawing = [f for f in meant if "methods" in f.arguments]
            ran = [
                m for f in drawing for m in outputs.drawable(f.experiment, f.reads[f.experiment])
            ]
            for method in choice.methods or ():
                _known(method, dict.fromkeys(ran), "method to draw")


def _check_factors(config: Config) -> None:
    for name, function in config.controlled.factors.items():
        with about(f"controlled.factors.{name}"):
            if name in factors(config.controlled.rates) or name == NATURAL.name:
                raise TopicsegError("a built-in factor has this name. Choose another.")
            import_function(function)


def checked(model: type[Model], raw: Mapping[str, Any]) -> Model:
    try:
        return model.model_validate(raw)
    except ValidationError as error:
        raise TopicsegError("\n".join(map(_problem, error.errors()))) from error


def check_dropped(raw: Mapping[str, Any], files: Iterable[PathLike]) -> None:
    """Refuse a null that drops nothing, since its name must be misspelt."""
    for section, names in defined_entries(files).items():
        for name in (name for name, entry in raw[section].items() if entry is None):
            with about(section):
                _known(name, names, "entry")


def validate(raw: Mapping[str, Any], *, trains: bool = False) -> Config:
    config = checked(Config, raw)
    if config.training and not trains:
        raise TopicsegError("training: only workflow/training.smk reads this key. Remove it.")
    datasets = [*config.collections, *config.corpora, *config.cells]
    _check_entries(config, datasets)
    _check_references(config, raw)
    _check_experiment_names(config)
    if twice := {name for name in datasets if datasets.count(name) > 1}:
        raise TopicsegError(f"{twice.pop()} names two datasets. Rename one.")
    if taken := config.metrics.keys() & METRICS:
        raise TopicsegError(f"metrics.{taken.pop()}: a built-in metric has this name. Rename it.")
    for name in config.only or ():
        with about("only"):
            _known(name, datasets, "dataset")
    if WHOLE_BOARD in datasets:
        raise TopicsegError(f"{WHOLE_BOARD} names the whole leaderboard. Rename that dataset.")
    _check_factors(config)
    outputs = Outputs(Plan(config.model_copy(update={"only": None})))
    _check_file_names(outputs)
    _check_figures(config, outputs)
    if config.run_lengths[0] > config.run_lengths[1]:
        raise TopicsegError("run_lengths: give the shortest run first.")
    return config


def doubts(config: Config) -> Iterator[str]:
    """Yield a warning for each setting whose effect depends on the machine or on the run."""
    for name, finder in config.finders.items():
        if not is_installed(finder.method):
            yield f"finders.{name} is left out, because its library is not installed."
    for name, entry in config.segmenters.items():
        if entry.function and entry.threshold != "own" and not entry.thresholds:
            yield f"segmenters.{name}: with no `thresholds`, it is tuned only if it gives scores."
