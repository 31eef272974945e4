"""Wraps a researcher's own functions as theme finders and metrics, and reads their arguments."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from topicseg.core.errors import TopicsegError
from topicseg.finders.base import Assignment, Collection
from topicseg.study.runtime.user_code import call, import_function

_OPTIONAL_ARGUMENTS = ("threshold", "seed", "dev", "vectors", "language")


def takes_count(function: Callable[..., Any]) -> bool:
    """Return whether there is a second argument, and it is not an optional one such as `seed`."""
    arguments = list(inspect.signature(function).parameters.values())[:2]
    if any(argument.kind is argument.VAR_POSITIONAL for argument in arguments):
        return True
    return any(a.name not in _OPTIONAL_ARGUMENTS and a.kind < a.KEYWORD_ONLY for a in arguments[1:])


def asks_for(function: Callable[..., Any], name: str) -> bool:
    """Return whether the function has this argument after its text and its count."""
    first = 2 if takes_count(function) else 1
    return name in list(inspect.signature(function).parameters)[first:]


def wanted(function: Callable[..., Any], available: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in available.items() if asks_for(function, name)}


def external_finder(path: str, texts: Sequence[str]) -> Callable[..., Assignment]:
    """Wrap a function from the texts and a count or None, to labels or (labels, scores)."""
    function = import_function(path)

    def find(collection: Collection, count: int | None, seed: int, **params: Any) -> Assignment:
        available = wanted(function, {"seed": seed, "vectors": collection.vectors})
        given = [list(texts), count] if takes_count(function) else [list(texts)]
        answer = call(path, function, *given, **available | params)
        is_pair = isinstance(answer, tuple) and len(answer) == 2 and np.ndim(answer[0]) == 1
        labels, confidence = answer if is_pair else (answer, np.zeros(len(texts)))
        with suppress(TypeError, ValueError):
            if np.shape(labels) == np.shape(confidence) == (len(texts),):
                numbers = np.unique(labels, return_inverse=True)[1]
                return Assignment(numbers, np.asarray(confidence, float))
        raise TopicsegError(f"{path} must return one label for each of {len(texts)} texts.")

    return find


def external_metric(path: str) -> Callable[..., float]:
    function = import_function(path)

    def measure(*arguments: Any) -> float:
        value = call(path, function, *arguments)
        if not isinstance(value, int | float | np.number) or not np.isfinite(value):
            raise TopicsegError(f"{path} must return a finite number, not {value!r}.")
        return float(value)

    return measure
