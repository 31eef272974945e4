"""Wraps a researcher's own functions as segmenters, theme finders and metrics."""

import inspect
import math
import reprlib
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from pkgutil import resolve_name
from traceback import extract_tb
from types import ModuleType
from typing import Any

import numpy as np

from topicseg.errors import TopicsegError
from topicseg.finders.base import Assignment, Collection
from topicseg.segmentation import Segmentation
from topicseg.segmenters.base import Analysis, Passage, Segmenter
from topicseg.study.data.corpus import Document

_OPTIONAL_ARGUMENTS = ("threshold", "seed", "dev", "vectors")


def module_of(path: str) -> str:
    return path.rpartition(":" if ":" in path else ".")[0]


def _failure(error: BaseException) -> str:
    """Return what went wrong in the user's code and where, in place of a traceback."""
    frames = [f for f in extract_tb(error.__traceback__)[1:] if Path(f.filename).is_file()]
    own = [frame for frame in frames if not Path(frame.filename).is_relative_to(sys.prefix)]
    place = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{place}"


@cache
def _module_at(path: Path) -> ModuleType:
    sys.path.append(str(path.parent))  # for the modules beside it
    loader = SourceFileLoader(f"users_{path.stem}", str(path))  # it may be called random.py
    module = sys.modules[loader.name] = ModuleType(loader.name)
    module.__file__ = str(path)
    loader.exec_module(module)
    return module


def import_object(path: str) -> Any:
    """Resolve "module:function" or "module", looking in the working folder too."""
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        return resolve_name(path)
    except Exception as error:  # importing runs the user's code, which may raise anything
        raise TopicsegError(
            f"Cannot import {path} ({error}). Write it as module:function, and install the "
            "module or put it in the study's folder."
        ) from error


def import_function(path: str) -> Callable[..., Any]:
    file, _, name = path.rpartition(":")
    if file.endswith(".py"):
        try:
            found = getattr(_module_at(Path(file).resolve()), name, None)
        except (Exception, SystemExit) as error:
            raise TopicsegError(f"Cannot run {file}. {_failure(error)}") from error
    else:
        found = import_object(path)
    if not callable(found):
        raise TopicsegError(f"{file or path} has no function {name}.")
    return found


def _call(path: str, function: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
    try:
        answer = function(*arguments, **keywords)
        return list(answer) if isinstance(answer, Iterator) else answer
    except (Exception, SystemExit) as error:
        raise TopicsegError(f"{path} failed. {_failure(error)}") from error


def takes_count(function: Callable[..., Any]) -> bool:
    """Return whether there is a second argument, and it is not an optional one such as `seed`."""
    arguments = list(inspect.signature(function).parameters.values())[:2]
    if any(argument.kind is argument.VAR_POSITIONAL for argument in arguments):
        return True
    return any(a.name not in _OPTIONAL_ARGUMENTS and a.kind < a.KEYWORD_ONLY for a in arguments[1:])


def asks_for(function: Callable[..., Any], name: str) -> bool:
    """Return whether the function has this argument after its text and its count."""
    return name in list(inspect.signature(function).parameters)[1 + takes_count(function) :]


def checked_cuts(answer: Any, size: int) -> Segmentation:
    """Check the cuts that a user's method returned. They may include the two ends of the text."""
    try:
        cuts = [math.trunc(cut) for cut in np.array([*answer]).tolist()]
    except (TypeError, ValueError, OverflowError) as error:
        shown = reprlib.repr(answer)
        raise TopicsegError(f"Cuts must be a list of unit numbers, not {shown}.") from error
    if len(cuts) in (size - 1, size) and len(set(cuts)) < len(cuts) - 1:
        raise TopicsegError(
            "That is a label or a score for each unit. List the numbers of the units that open "
            "segments."
        )
    return Segmentation.at(size, set(cuts) - {0, size})


def _wanted(function: Callable[..., Any], available: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in available.items() if asks_for(function, name)}


def external_segmenter(path: str, dev: Sequence[Document], sweep: Sequence[float]) -> Segmenter:
    """Wrap a function that takes the units and a count or None, and returns where segments open."""
    function = import_function(path)
    has_count = takes_count(function)
    examples = [(list(document.units), list(document.gold.cuts)) for document in dev]

    def analyse(passage: Passage, **params: Any) -> Analysis:
        available = {"seed": passage.seed, "dev": examples, "vectors": passage.vectors}
        arguments = _wanted(function, available) | params

        def split(count: int | None, **changes: float) -> Segmentation:
            given = [list(passage.units), count][: 1 + has_count]
            return checked_cuts(_call(path, function, *given, **arguments | changes), passage.size)

        def at_threshold(level: float) -> Segmentation:
            return split(None) if np.isnan(level) else split(None, threshold=level)

        # Its own threshold, if it has one, is among its parameters.
        levels = sweep if asks_for(function, "threshold") else ()
        return Analysis(
            passage.size, lambda: np.zeros(passage.size), at_threshold, split, np.nan, levels
        )

    return analyse


def external_finder(path: str, texts: Sequence[str]) -> Callable[..., Assignment]:
    """Wrap a function from the texts and a count or None, to labels or (labels, scores)."""
    function = import_function(path)

    def find(collection: Collection, count: int | None, seed: int, **params: Any) -> Assignment:
        available = _wanted(function, {"seed": seed, "vectors": collection.vectors})
        given = [list(texts), count][: 1 + takes_count(function)]
        answer = _call(path, function, *given, **available | params)
        is_pair = isinstance(answer, tuple) and len(answer) == 2 and np.ndim(answer[0]) == 1
        labels, confidence = answer if is_pair else (answer, np.zeros(len(texts)))
        with suppress(TypeError, ValueError):
            if np.shape(labels) == np.shape(confidence) == (len(texts),):
                numbers = np.unique(labels, return_inverse=True)[1]
                return Assignment(numbers, np.asarray(confidence, float))
        raise TopicsegError(f"{path} must return one label for each of {len(texts)} texts.")

    return find


def external_metric(path: str) -> Callable[..., float]:
    function = import_object(path)

    def measure(*arguments: Any) -> float:
        value = function(*arguments)
        if not isinstance(value, int | float | np.number) or not np.isfinite(value):
            raise TopicsegError(f"{path} must return a finite number, not {value!r}.")
        return float(value)

    return measure
