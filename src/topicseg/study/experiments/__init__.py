"""The experiments, one module each.

A module has `EXPERIMENT`, which declares what it needs, and any of:

- `tables(setup)` and `figures(setup)`: for each file name, the function that makes it from results
- `CLAIMS`: further claims that its scores test
- `summary(results)`: its rows of summary.csv, where the usual ones will not do
"""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from topicseg.methods import modules_of
from topicseg.study.config import Task
from topicseg.study.setup import Setup


@dataclass(frozen=True)
class Experiment:
    title: str
    introduction: str
    task: Task | None = None  # what its methods do; None if it only reads others' scores
    reads: tuple[str, ...] = ()  # other experiments
    details: tuple[str, ...] = ()  # "concepts", "illustrations", "titles" or "minutes"
    controlled: bool = False  # it runs on a corpus's controlled variants
    as_paper: bool = False  # it also scores by Labadié and Prince's conventions
    curves: bool = False  # it needs precision and recall at every threshold
    optional: bool = False  # the target `study` leaves it out
    folded: bool = False  # the report links to all of it, and the appendix shows it
    position: int = 50  # in the report


def built_in() -> dict[str, str]:
    return {name: f"{__name__}.{name}" for name in modules_of("study.experiments")}


def declared(module: str) -> Experiment:
    return import_module(module).EXPERIMENT


def items(module: str, kind: str, setup: Setup) -> dict[str, Callable[..., Any]]:
    """`kind` is "tables" or "figures"."""
    listing = getattr(import_module(module), kind, None)
    return listing(setup) if listing else {}
