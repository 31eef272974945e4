"""What an experiment declares, and how the report finds its tables and figures."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from topicseg.study.setup import Setup, Task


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


def experiment_in(module: str) -> Experiment:
    return import_module(module).EXPERIMENT


def builders_in(module: str, kind: str, setup: Setup) -> dict[str, Callable[..., Any]]:
    """Map each file name to the function that builds it. `kind` is "tables" or "figures"."""
    listing = getattr(import_module(module), kind, None)
    return listing(setup) if listing else {}
