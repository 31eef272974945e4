"""Gives labelled text to a user's method, and never that of a document which it is asked about."""

import inspect
import pickle
from collections.abc import Callable, Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any

import cloudpickle

from topicseg.core.errors import TopicsegError
from topicseg.io.storage import PathLike, write_bytes
from topicseg.study.data.corpus import Document
from topicseg.study.runtime.user_code import call, declared, import_function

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
