"""The factors of the controlled experiment, as differences between its conditions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from topicseg.study.effects import Effect, Score, mean
from topicseg.study.rows import Variant
from topicseg.study.variants.controlled import ARTIFICIAL, NATURAL, Condition, cleaned

CONTROL = "random"  # it never reads the text, so any effect on it is an artefact
_BASES = (NATURAL, ARTIFICIAL)


@dataclass(frozen=True)
class Contrast:
    after: Sequence[Condition]
    before: Sequence[Condition]

    def on(self, score: Score) -> Effect:
        return level(score, self.after) - level(score, self.before)

    def beyond_control(self, score: Score) -> Effect:
        """The control's cuts are as many as dev asks for, or the given count."""
        variant = Variant.COUNT if score.variant == Variant.COUNT else Variant.TUNED_F1
        return self.on(score) - self.on(replace(score, method=CONTROL, variant=variant))


def level(score: Score, conditions: Sequence[Condition]) -> Effect:
    return mean(Effect.of(replace(score, condition=condition.name)) for condition in conditions)


def _at_length(length: str) -> list[Condition]:
    return [replace(base, length=length) for base in _BASES]


SHUFFLING = Contrast([Condition(shuffled=True), ARTIFICIAL], [NATURAL, Condition(mixed=True)])
MIXING = Contrast([Condition(mixed=True), ARTIFICIAL], [NATURAL, Condition(shuffled=True)])
BOTH = Contrast([ARTIFICIAL], [NATURAL])
JOINING = Contrast(_at_length("single"), _BASES)
DOUBLING = Contrast(_at_length("double"), _at_length("single"))


def noise(rate: float) -> Contrast:
    return Contrast([replace(base, quality="noisy", rate=rate) for base in _BASES], _BASES)


def contrasts(rates: Sequence[float]) -> dict[str, Contrast]:
    return {
        "shuffling": SHUFFLING,
        **{f"noise_{rate}": noise(rate) for rate in rates},
        "cleaning": Contrast([cleaned(rates)], [replace(cleaned(rates), quality="noisy")]),
        "joining": JOINING,
        "doubling": DOUBLING,
        "mixing": MIXING,
    }
