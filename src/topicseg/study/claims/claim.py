"""The type of a claim: an effect, and the cases in which it is measured for each question."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from typing import Any

from topicseg.study.score.effects import Effect
from topicseg.study.setup import Setup

CORPUS = "Corpus"


class Question(StrEnum):
    REPRODUCES = "Reproduces"  # in the paper's own set-up
    ROBUST = "Robust"  # on the paper's corpora, under other choices that an analyst had
    GENERALISES = "Generalises"  # on other corpora, and with repaired methods


@dataclass(frozen=True)
class Choice:
    name: str
    options: Mapping[str, Any]  # by label


@dataclass(frozen=True)
class Case:
    """One measurement of a claim, such as COS less BOW on 7sectors with stems, scored by NMI."""

    labels: dict[str, str]  # by the choice's name
    effect: Effect

    def missing_for(self, setup: Setup) -> str | None:
        found = (setup.missing_for(s.dataset, s.method, s.variant) for s in self.effect.weights)
        return next(filter(None, found), None)


def every_case(effect: Callable[..., Effect | None], *choices: Choice) -> list[Case]:
    """Make a case for each combination of options. `effect` returns None for an invalid one."""
    found = []
    for labels in product(*(choice.options for choice in choices)):
        chosen = list(zip(choices, labels, strict=True))
        if made := effect(*(choice.options[label] for choice, label in chosen)):
            found.append(Case({choice.name: label for choice, label in chosen}, made))
    return found


@dataclass(frozen=True)
class Claim:
    """A claim that an effect is above 0 or, if `says_no_effect`, that there is no effect."""

    key: str  # names its table and its figure
    paper: str
    section: str
    statement: str
    measure: str
    cases: Callable[[Question, Setup], list[Case]]
    says_no_effect: bool = False
    remark: str = ""
