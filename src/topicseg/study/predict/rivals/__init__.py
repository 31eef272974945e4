"""Methods newer than the two papers. They need the study's libraries, so only the study has them.

Each module follows the interface of the library's own segmenters or finders, and imports its
third-party library only when it runs.
"""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from topicseg.core.methods import ENTRY_POINTS, Family, modules_of
from topicseg.core.methods import load as load_own
from topicseg.core.methods import module_name as own_module_name

# Their default thresholds are ours, so dev chooses their settings by the tuned rows alone.
WITHOUT_OWN_THRESHOLD = ("kernel_cpd", "texttiling_embeddings", "treeseg")


def module_name(family: Family, name: str) -> str:
    """Return the module of a rival, or of one of the library's own methods."""
    is_rival = name in modules_of(f"study.predict.rivals.{family}")
    return f"{__name__}.{family}.{name}" if is_rival else own_module_name(family, name)


def load(family: Family, name: str) -> Callable[..., Any]:
    if (module := module_name(family, name)).startswith(__name__):
        return getattr(import_module(module), ENTRY_POINTS[family])
    return load_own(family, name)


def is_installed(name: str | None) -> bool:
    """sib-clustering has no wheel for some platforms, and the study runs there without it."""
    return name != "sib" or find_spec("sib") is not None
