"""The variants of a method, such as tuned or given the count, and their rows in the tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from typing import Any


class Variant(StrEnum):
    OWN = "own"  # the method's own threshold or settings
    TUNED_PK = "tuned_pk"  # the threshold with the best Pk on dev
    TUNED_F1 = "tuned_f1"  # the threshold with the best F1 on dev
    COUNT = "count"  # the number of segments is given


TUNED = (Variant.TUNED_PK, Variant.TUNED_F1)
OWN_METHOD = " (own method)"  # marks a method whose name is also that of a row such as c99_tuned


@dataclass(frozen=True)
class Row:
    method: str
    variant: Variant
    name: str  # in summary.csv and in published.yaml


def settings_of(grid: Mapping[str, Sequence[Any]]) -> list[dict[str, Any]]:
    """Return every combination of the values. An empty grid has one setting, which is empty."""
    return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]


def suffix_of(setting: Mapping[str, Any]) -> str:
    """Return what a setting of a sweep adds to its row's name."""
    return "".join(f"_{key}_{value}" for key, value in setting.items())
