"""What all stages share: a method's variants, and the part of the config that the analysis uses."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from itertools import product
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

# --- The ways in which a method settles on its cuts, and the grids of settings that dev tries.


class Variant(StrEnum):
    OWN = "own"  # the method's own threshold
    UNTUNED = "untuned"  # the same at its default settings, where dev chose others
    TUNED_PK = "tuned_pk"  # the threshold with the best Pk on dev
    TUNED_F1 = "tuned_f1"  # the threshold with the best F1 on dev
    TUNED_BOTH = "tuned_both"  # the threshold with the best F1 less Pk on dev
    COUNT = "count"  # the number of segments is given


TUNED_VARIANTS = (Variant.TUNED_PK, Variant.TUNED_F1, Variant.TUNED_BOTH)


def settings_of(grid: Mapping[str, Sequence[Any]]) -> list[dict[str, Any]]:
    """Return every combination of the values. An empty grid has one setting, which is empty."""
    return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]


def suffix_of(setting: Mapping[str, Any]) -> str:
    """Return what a setting of a sweep adds to its row's name."""
    return "".join(f"_{key}_{value}" for key, value in setting.items())


# --- The part of the config that the analysis uses.

Task = Literal["cuts", "themes"]
CONTROLLED = ".controlled"  # after a corpus's name, its variants under control
ALL = "all corpora"  # the corpus of the leaderboard's means
UNTUNED, TUNED, COUNTED = "no tuning", "tuned on dev", "count given"  # its conditions


class Row(NamedTuple):
    """A variant of a method that the config asks to see."""

    method: str
    variant: Variant
    name: str  # in summary.csv


class Setup(BaseModel):
    datasets: dict[str, list[str]] = {}  # of each experiment that the job reads
    rows: dict[str, list[Row]] = {}  # of each dataset in the job's own experiment
    trained: dict[str, str] = {}  # the segmenters that learned from labelled text, and from which
    need_tuning: list[str] = []  # the segmenters that cannot run without dev
    proposed: str = "topicseg"  # the segmenter that the others are tested against
    in_claims: list[str] = []  # the benchmarks on which the claims are tested
    counts_as: dict[str, str] = {}
    rates: list[float] = []
    factors: list[str] = []  # the user's own

    def training_of(self, method: str) -> dict[str, Any]:
        """Return the columns of the estimates that say what a method learned from."""
        return {"trained": method in self.trained, "learned_from": self.trained.get(method)}
