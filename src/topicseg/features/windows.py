"""Groups sentences into windows, so that a space can be fitted without using gold boundaries."""

from collections.abc import Sequence
from itertools import chain


def training_windows(units: Sequence[Sequence[str]], length: int) -> list[list[str]]:
    """Return the terms of each run of `length` units."""
    return [list(chain(*units[start : start + length])) for start in range(0, len(units), length)]
