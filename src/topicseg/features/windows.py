"""Stand-ins for paragraphs, for fitting a space on running text without using its boundaries."""

from collections.abc import Sequence
from itertools import chain


def training_windows(units: Sequence[Sequence[str]], length: int) -> list[list[str]]:
    """The terms of each run of `length` units."""
    return [list(chain(*units[start : start + length])) for start in range(0, len(units), length)]
