"""Finds segmenters and theme finders by name. Each is imported only when it is used."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Any, Literal

from topicseg.core.errors import TopicsegError

Family = Literal["segmenters", "finders"]
DEFAULT, NEURAL = "topicseg", "neural"
ENTRY_POINTS = {"segmenters": "analyse", "finders": "find"}
_MODULES = {DEFAULT: "default"}


@cache
def modules_of(package: str) -> list[str]:
    """List the methods, formats or readers in one of our packages, without importing them."""
    folder = Path(__file__).parents[1].joinpath(*package.split("."))
    found = (module.name for module in iter_modules([str(folder)]))
    return [name for name in found if name != "base"]


def names(family: Family) -> list[str]:
    return [DEFAULT, *(name for name in modules_of(family) if name != "default")]


def module_name(family: Family, name: str) -> str:
    return f"topicseg.{family}.{_MODULES.get(name, name)}"


def load(family: Family, name: str) -> Callable[..., Any]:
    if _MODULES.get(name, name) not in modules_of(family):
        raise TopicsegError(
            f"There is no {name!r} among the {family}. Choose from {', '.join(names(family))}."
        )
    return getattr(import_module(module_name(family, name)), ENTRY_POINTS[family])
