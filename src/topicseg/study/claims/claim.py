"""A claim is an effect that must be above 0, under each of the choices that a researcher had."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from topicseg.study.effects import Effect
from topicseg.study.setup import Setup


@dataclass(frozen=True)
class Choice:
    """`key` is the argument of the claim's effect that an option's value goes to."""

    key: str
    name: str
    options: Mapping[str, Any]  # by label; the paper's own, where it has one, comes first

    def first_only(self) -> "Choice":
        return Choice(self.key, self.name, dict([*self.options.items()][:1]))


@dataclass(frozen=True)
class Case:
    """One option of each choice."""

    labels: dict[str, str]  # by the choice's name
    effect: Effect

    def lacks(self, setup: Setup) -> str | None:
        found = (setup.lacks(s.dataset, s.method, s.variant) for s in self.effect.weights)
        return next(filter(None, found), None)


@dataclass(frozen=True)
class Design:
    """`effect` gives None for a combination of options that is not run."""

    choices: Callable[[Setup], list[Choice]]
    effect: Callable[..., Effect | None]

    def cases(self, setup: Setup) -> Iterator[Case]:
        choices = self.choices(setup)
        for labels in product(*(choice.options for choice in choices)):
            chosen = list(zip(choices, labels, strict=True))
            if effect := self.effect(**{c.key: c.options[label] for c, label in chosen}):
                yield Case({choice.name: label for choice, label in chosen}, effect)

    def as_in_the_paper(self) -> "Design":
        """Every corpus, which is the first choice, with the first option of each other one."""

        def choices(setup: Setup) -> list[Choice]:
            corpus, *others = self.choices(setup)
            return [corpus, *(choice.first_only() for choice in others)]

        return Design(choices, self.effect)


@dataclass(frozen=True)
class Claim:
    key: str  # names its table and its figure
    paper: str
    statement: str
    measure: str
    design: Design
    paper_design: Design | None = None  # where the paper's set-up is not among the choices

    @property
    def own_design(self) -> Design:
        return self.paper_design or self.design.as_in_the_paper()
