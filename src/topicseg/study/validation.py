"""Checking a whole config before any job runs."""

import inspect
from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from itertools import product
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from topicseg.errors import TopicsegError, about
from topicseg.features.concept_space import ConceptSpace
from topicseg.methods import load
from topicseg.segmenters.external import import_function
from topicseg.study.config import Config, Finder, Segmenter, Text
from topicseg.text.language import language_code

_BUILT_IN_READERS = ("python_docs", "scipy_docs")


def _known(name: str | None, names: Collection[str], what: str) -> None:
    if name is not None and name not in names:
        choices = get_close_matches(name, list(names), 1) or list(names)
        raise TopicsegError(f"unknown {what} {name!r}. Use {', '.join(choices) or 'none'}.")


def _problem(error: Any) -> str:
    place = ".".join(map(str, error["loc"]))
    if error["type"] == "extra_forbidden":
        return f"{place}: unknown key. Remove it, or spell it as docs/config.md does."
    if error["type"] == "missing":
        return f"{place}: this key is required. Add it."
    return f"{place}: {error['msg']}, not {error['input']!r}.".removeprefix(": ")


def _check_params(function: Callable[..., Any], params: Mapping[str, Any]) -> None:
    """A method's keyword arguments carry their own ranges, as annotations."""
    arguments = inspect.signature(function).parameters
    keywords = [k for k, a in arguments.items() if a.kind is a.KEYWORD_ONLY and k != "seed"]
    for key, value in params.items():
        _known(key, keywords, "parameter")
        try:
            TypeAdapter(arguments[key].annotation).validate_python(value, strict=True)
        except ValidationError as error:
            raise TopicsegError(f"{key}: {_problem(error.errors()[0])}") from error


def _check_text(text: Text, config: Config) -> None:
    _check_params(load("corpora", text.reader), text.params)
    _known(text.source, config.sources, "source")
    text.language = language_code(text.language)
    if (text.source is None) == (text.path is None) and text.reader not in _BUILT_IN_READERS:
        raise TopicsegError("give either a source or a path.")
    if text.path and not Path(text.path).exists():
        raise TopicsegError(f"the path {text.path} does not exist.")
    for name in getattr(text, "background", None) or ():
        _known(name, config.corpora, "background corpus")


def _check_segmenter(segmenter: Segmenter) -> None:
    if segmenter.function and not segmenter.method:
        import_function(segmenter.function)
    elif segmenter.method and not segmenter.function:
        _check_params(load("segmenters", segmenter.method), segmenter.params)
    else:
        raise TopicsegError("give either a method or a function.")


def _check_finder(finder: Finder, config: Config) -> None:
    _known(finder.concepts, config.concept_spaces, "concept space")
    if finder.concepts and finder.terms != "words":
        raise TopicsegError("concept spaces are learned on words. Set terms: words.")
    for values in product(*finder.sweep.values()):
        setting = dict(zip(finder.sweep, values, strict=True))
        _check_params(load("finders", finder.method), finder.params | setting)


def validate(raw: Mapping[str, Any]) -> Config:
    try:
        config = Config.model_validate(raw)
    except ValidationError as error:
        raise TopicsegError("\n".join(map(_problem, error.errors()))) from error
    checks: dict[str, Callable[[Any], None]] = {
        "collections": lambda entry: _check_text(entry, config),
        "corpora": lambda entry: _check_text(entry, config),
        "cells": lambda entry: _known(entry.corpus, config.corpora, "corpus"),
        "concept_spaces": lambda entry: _check_params(ConceptSpace.learn, entry),
        "finders": lambda entry: _check_finder(entry, config),
        "segmenters": _check_segmenter,
    }
    for section, check in checks.items():
        for name, entry in getattr(config, section).items():
            with about(f"{section}.{name}"):
                check(entry)
    datasets = [*config.collections, *config.corpora, *config.cells]
    if twice := {name for name in datasets if datasets.count(name) > 1}:
        raise TopicsegError(f"{twice.pop()} names two datasets. Rename one.")
    for name in config.only or ():
        with about("only"):
            _known(name, datasets, "dataset")
    if config.run_lengths[0] > config.run_lengths[1]:
        raise TopicsegError("run_lengths: give the shortest run first.")
    return config
