"""One module or package for each file format. `base.py` says what a format must provide."""

from functools import cache
from importlib import import_module
from types import ModuleType

from topicseg.core.errors import TopicsegError
from topicseg.core.methods import modules_of


@cache
def formats(able_to: str) -> dict[str, ModuleType]:
    modules = (import_module(f"topicseg.formats.{name}") for name in modules_of("formats"))
    able = (m for m in modules if hasattr(m, able_to))
    return {name: module for module in able for name in module.FORMAT.names}


def format_named(name: str, *abilities: str) -> ModuleType:
    known = {key: module for ability in abilities for key, module in formats(ability).items()}
    if name not in known:
        raise TopicsegError(f"Unknown format {name!r}. Choose from {', '.join(known)}.")
    return known[name]
