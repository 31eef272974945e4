"""The names of the methods. Each is loaded on demand, so that none depends on the others."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Literal

from topicseg.errors import TopicsegError

Family = Literal["segmenters", "finders", "corpora"]
_ENTRY_POINTS = {"segmenters": "analyse", "finders": "find", "corpora": "read"}
_MODULES = {
    ("segmenters", "topicseg"): "default",
    ("segmenters", "random"): "random_cuts",
    ("finders", "topicseg"): "default",
    ("finders", "random"): "random_themes",
}
# The methods offered for users' own text. The study reaches any module of a family.
SEGMENTERS = (
    "topicseg",
    "c99",
    "c99_lsa",
    "transeg",
    "transeg_printed",
    "texttiling",
    "u00",
    "bayesseg",
    "even",
    "random",
    "no_boundary",
)
FINDERS = ("topicseg", "cos_cem", "bow_cem", "salton")


def module_name(family: Family, name: str) -> str:
    return f"topicseg.{family}.{_MODULES.get((family, name), name)}"


def load(family: Family, name: str) -> Callable[..., Any]:
    module = module_name(family, name)
    if name.isidentifier() and find_spec(module):
        entry = getattr(import_module(module), _ENTRY_POINTS[family], None)
        if entry:
            return entry
    raise TopicsegError(f"There is no {name!r} among the {family}; docs/config.md lists them.")
