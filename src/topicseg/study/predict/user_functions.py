"""Calls a researcher's own functions, with the arguments and labelled text that they ask for."""

import inspect
import pickle
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import cloudpickle
import numpy as np

from topicseg.core.errors import TopicsegError
from topicseg.finders.base import Assignment, Collection
from topicseg.io.storage import PathLike, write_bytes
from topicseg.study.data.corpus import Document
from topicseg.study.runtime.user_code import call, declared, import_function

# --- Wraps a researcher's own functions as theme finders and metrics, and reads their arguments.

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


# --- Gives labelled text to a user's method, and never that of a document which it is asked about.

Labelled = tuple[list[str], list[int]]  # a document's units and its gold cuts
DEV, TRAINING = "dev", "training corpora"
FOLDS = 5
_SOURCES = {"dev": DEV, "training": TRAINING}  # by the name of the argument


def is_fitted(function: Callable[..., Any]) -> bool:
    """Return whether a function takes labelled text first, and so returns the segmenter."""
    return next(iter(inspect.signature(function).parameters), "") in _SOURCES


def learns_from(function: Callable[..., Any]) -> str | None:
    sources = [*declared(function, _SOURCES).values()]
    if TRAINING in sources and (DEV in sources or not is_fitted(function)):
        raise TopicsegError(
            "A function that learns from `training` takes that first, takes no `dev`, and returns "
            "the segmenter."
        )
    return sources[0] if sources else None


def labelled(document: Document) -> Labelled:
    return list(document.units), list(document.gold.cuts)


def fit(
    path: str, function: Callable[..., Any], texts: list[Labelled], offered: Mapping[str, Any]
) -> Callable[..., Any]:
    segmenter = call(path, function, texts, **declared(function, offered))
    if not callable(segmenter):
        raise TopicsegError(f"{path} must return the function that cuts a text, once it is fitted.")
    return segmenter


def fit_on_training(
    path: str, texts: list[Labelled], params: Mapping[str, Any]
) -> Callable[..., Any]:
    return fit(path, import_function(path), texts, {"seed": 0, "language": "en", **params})


def save_fitted(path: PathLike, segmenter: Callable[..., Any]) -> None:
    """Store a fitted function for the workflow's other jobs. Only this run's code can open it."""
    write_bytes(path, call("Storing the fitted function", cloudpickle.dumps, segmenter))


def load_fitted(path: PathLike) -> Callable[..., Any]:
    return call(f"Opening {path}", pickle.loads, Path(path).read_bytes())


class Lessons:
    """Chooses the dev documents that a method may learn from before it is asked about a text.

    A dev document is left out with its fold. A lesson's name says which text it holds.
    """

    def __init__(self, dev: Sequence[Document], folds: int) -> None:
        self._dev, self._folds = dev, folds
        self._folds_of: dict[tuple[str, ...], set[int]] = {}
        for number, document in enumerate(dev):
            self._folds_of.setdefault(document.units, set()).add(number % folds)

    def parts(self, units: Sequence[str]) -> list[tuple[slice, Hashable]]:
        """Return the parts of a text to ask about, each with its lesson.

        If no other dev document is left, each half of the text is the lesson for the other.
        """
        left_out = tuple(sorted(self._folds_of.get(tuple(units), ())))
        if len(left_out) < min(len(self._dev), self._folds) or not left_out:
            return [(slice(None), left_out)]
        middle = len(units) // 2
        return [(slice(middle), "second half"), (slice(middle, None), "first half")]

    def texts(self, lesson: Hashable) -> list[Labelled]:
        if isinstance(lesson, tuple):
            return [labelled(d) for i, d in enumerate(self._dev) if i % self._folds not in lesson]
        units, cuts = labelled(self._dev[0])
        middle = len(units) // 2
        if lesson == "first half":
            return [(units[:middle], [cut for cut in cuts if cut < middle])]
        return [(units[middle:], [cut - middle for cut in cuts if cut > middle])]
