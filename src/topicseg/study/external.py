"""A researcher's own functions as segmenters, theme finders and metrics."""

import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np

from topicseg.errors import TopicsegError
from topicseg.finders._collection import Assignment, Collection
from topicseg.segmentation import Segmentation
from topicseg.segmenters._search.analysis import Analysis, Passage, Segmenter
from topicseg.study.corpus import Document


def module_of(path: str) -> str:
    return path.rpartition(":" if ":" in path else ".")[0]


def import_object(path: str) -> Any:
    """Resolve "module:function" or "module", looking in the working folder too."""
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        return resolve_name(path)
    except (ImportError, AttributeError, ValueError, SyntaxError) as error:
        raise TopicsegError(
            f"Cannot import {path} ({error}). Write it as module:function, and install the "
            "module or put it in the study's folder."
        ) from error


def asks_for(function: Callable[..., Any], name: str) -> bool:
    """The first two arguments are given by position, whatever they are called."""
    return name in list(inspect.signature(function).parameters)[2:]


def _wanted(function: Callable[..., Any], offers: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in offers.items() if asks_for(function, name)}


def external_segmenter(path: str, dev: Sequence[Document], sweep: Sequence[float]) -> Segmenter:
    """The function takes the units and a count or None. It returns where segments open."""
    function = import_object(path)
    examples = [(list(document.units), list(document.gold.cuts)) for document in dev]

    def analyse(passage: Passage, **params: Any) -> Analysis:
        offers = {"seed": passage.seed, "dev": examples, "vectors": passage.vectors}
        arguments = _wanted(function, offers) | params

        def split(count: int | None, **changes: float) -> Segmentation:
            cuts = function(list(passage.units), count, **arguments | changes)
            try:
                return Segmentation.at(passage.size, set(cuts) - {0, passage.size})
            except (TypeError, ValueError) as error:
                raise TopicsegError(
                    f"{path} must return a list of unit numbers. {error}"
                ) from error

        def at_threshold(level: float) -> Segmentation:
            return split(None) if np.isnan(level) else split(None, threshold=level)

        # Its own threshold, if it has one, is among its parameters.
        levels = sweep if asks_for(function, "threshold") else ()
        return Analysis(
            passage.size, lambda: np.zeros(passage.size), at_threshold, split, np.nan, levels
        )

    return analyse


def external_finder(path: str, texts: Sequence[str]) -> Callable[..., Assignment]:
    """The function takes the texts and a count or None. It returns labels, or (labels, scores)."""
    function = import_object(path)

    def find(collection: Collection, count: int | None, seed: int, **params: Any) -> Assignment:
        offers = _wanted(function, {"seed": seed, "vectors": collection.vectors})
        answer = function(list(texts), count, **offers | params)
        is_pair = isinstance(answer, tuple) and len(answer) == 2 and np.ndim(answer[0]) == 1
        labels, confidence = answer if is_pair else (answer, np.zeros(len(texts)))
        if not np.shape(labels) == np.shape(confidence) == (len(texts),):
            raise TopicsegError(f"{path} must return one label for each of {len(texts)} texts.")
        return Assignment(np.unique(labels, return_inverse=True)[1], np.asarray(confidence, float))

    return find


def external_metric(path: str) -> Callable[..., float]:
    function = import_object(path)

    def measure(*arguments: Any) -> float:
        value = function(*arguments)
        if not isinstance(value, int | float | np.number) or not np.isfinite(value):
            raise TopicsegError(f"{path} must return a finite number, not {value!r}.")
        return float(value)

    return measure
