"""A researcher's own function as a segmenter."""

import sys
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np

from topicseg.errors import TopicsegError
from topicseg.segmentation import Segmentation
from topicseg.segmenters.base import Analysis, Passage, Segmenter


def import_function(path: str) -> Callable[..., Any]:
    """Resolve "module:function", looking in the working folder too."""
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        return resolve_name(path)
    except (ImportError, AttributeError, ValueError, SyntaxError) as error:
        raise TopicsegError(
            f"Cannot import {path} ({error}). Write it as module:function, and install the "
            "module or put it in the study's folder."
        ) from error


def external_segmenter(path: str) -> Segmenter:
    """The function takes the units and a count or None. It returns where segments open."""
    function = import_function(path)

    def analyse(passage: Passage, **params: object) -> Analysis:
        def split(count: int | None) -> Segmentation:
            cuts = function(list(passage.units), count, **params)
            try:
                return Segmentation.at(passage.size, set(cuts) - {0, passage.size})
            except (TypeError, ValueError) as error:
                raise TopicsegError(
                    f"{path} must return a list of unit numbers. {error}"
                ) from error

        return Analysis(passage.size, lambda: np.zeros(passage.size), lambda _: split(None), split)

    return analyse
