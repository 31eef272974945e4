"""Imports and calls a researcher's own code, and words its failures without a traceback."""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from pkgutil import resolve_name
from traceback import extract_tb
from types import ModuleType
from typing import Any

from topicseg.core.errors import TopicsegError
from topicseg.study.runtime.code_hash import is_installed


def module_of(path: str) -> str:
    return path.rpartition(":" if ":" in path else ".")[0]


def _failure(error: BaseException) -> str:
    """Return what went wrong in the user's code and where, in place of a traceback."""
    frames = [f for f in extract_tb(error.__traceback__)[1:] if Path(f.filename).is_file()]
    own = [frame for frame in frames if not is_installed(Path(frame.filename))]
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


def call(path: str, function: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
    try:
        answer = function(*arguments, **keywords)
        return list(answer) if isinstance(answer, Iterator) else answer
    except (Exception, SystemExit) as error:
        raise TopicsegError(f"{path} failed. {_failure(error)}") from error


def declared(function: Callable[..., Any], offered: Mapping[str, Any]) -> dict[str, Any]:
    """Keep the arguments that the function asks for by name."""
    names = inspect.signature(function).parameters
    return {name: value for name, value in offered.items() if name in names}
