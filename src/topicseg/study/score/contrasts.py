"""The factors of the controlled experiment, as differences between its conditions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from topicseg.study.data.variants.controlled import ARTIFICIAL, NATURAL, Condition, cleaned
from topicseg.study.rows import Variant
from topicseg.study.score.effects import Effect, Score, mean

CONTROL = "random"  # it never reads the text, so any effect on it is an artefact
# Claims read these at a tuned threshold and with the count too. Others are read as they choose.
READ_IN_FULL = ("c99_lsa", "transeg", CONTROL)
_BASES = (NATURAL, ARTIFICIAL)


@dataclass(frozen=True)
class Contrast:
    after: Sequence[Condition]
    before: Sequence[Condition]

    def on(self, score: Score) -> Effect:
        return level(score, self.after) - level(score, self.before)

    def beyond_control(self, score: Score) -> Effect:
        """Return the effect on a method, less the effect on random cuts."""
        variant = Variant.COUNT if score.variant == Variant.COUNT else Variant.TUNED_F1
        return self.on(score) - self.on(replace(score, method=CONTROL, variant=variant))


def level(score: Score, conditions: Sequence[Condition]) -> Effect:
    return mean(Effect.of(replace(score, condition=condition.name)) for condition in conditions)


# Order and mixing are drawn afresh under several seeds.
_SHUFFLED = Condition(shuffled=True, redrawn=True)
_MIXED = Condition(mixed=1, redrawn=True)
_BOTH = replace(ARTIFICIAL, redrawn=True)
SHUFFLING = Contrast([_SHUFFLED, _BOTH], [NATURAL, _MIXED])
MIXING = Contrast([_MIXED, _BOTH], [NATURAL, _SHUFFLED])


def noise(rate: float, *bases: Condition) -> Contrast:
    return Contrast([replace(base, quality="noisy", rate=rate) for base in bases], bases)


def joining(*bases: Condition) -> Contrast:
    return Contrast([replace(base, length="single") for base in bases], bases)


def doubling(*bases: Condition) -> Contrast:
    return Contrast([replace(base, length="double") for base in bases], joining(*bases).after)


def contrasts(rates: Sequence[float]) -> dict[str, Contrast]:
    """Return each factor's mean effect over natural and artificial text."""
    return {
        "shuffling": SHUFFLING,
        **{f"noise_{rate}": noise(rate, *_BASES) for rate in rates},
        "cleaning": Contrast([cleaned(rates)], [replace(cleaned(rates), quality="noisy")]),
        "joining": joining(*_BASES),
        "doubling": doubling(*_BASES),
        "mixing": MIXING,
    }
