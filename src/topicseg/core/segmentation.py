"""The type that holds a text's boundaries, for every method and metric."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import accumulate, pairwise
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from topicseg.core.errors import TopicsegError

_MOST_UNITS = 10_000_000  # of a segmentation that a user gives


class Entry(NamedTuple):
    """One line of an outline: where a topic starts, its level from 1, and its title."""

    start: int
    level: int
    title: str


@dataclass(frozen=True)
class Segmentation:
    """A text of `size` units in consecutive segments. A cut is the index of a segment's first unit.

    Unit 0 always opens one, so it is never listed.
    """

    size: int
    cuts: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        if (self.size or self.cuts) and any(a >= b for a, b in self.spans):
            raise TopicsegError(
                f"Cuts must rise strictly and lie between 1 and {self.size - 1} "
                f"in a text of {self.size} units; got {list(self.cuts)[:20]}."
            )

    @classmethod
    def at(cls, size: int, cuts: Iterable[int]) -> "Segmentation":
        return cls(size, tuple(sorted(int(cut) for cut in cuts)))

    @classmethod
    def of_lengths(cls, lengths: Sequence[int]) -> "Segmentation":
        return cls.at(int(sum(lengths)), accumulate(lengths[:-1]))

    @classmethod
    def of_labels(cls, labels: Sequence[object]) -> "Segmentation":
        return cls.at(len(labels), (i for i in range(1, len(labels)) if labels[i] != labels[i - 1]))

    @property
    def count(self) -> int:
        return len(self.cuts) + 1 if self.size else 0

    @property
    def spans(self) -> list[tuple[int, int]]:
        return list(pairwise((0, *self.cuts, self.size))) if self.size or self.cuts else []

    @property
    def lengths(self) -> list[int]:
        return [end - start for start, end in self.spans]

    @property
    def labels(self) -> NDArray[Any]:
        """Return, for each unit, the number of its segment."""
        return np.searchsorted(self.cuts, np.arange(self.size), side="right")


class Named(NamedTuple):
    name: str  # empty where the input gives none
    split: Segmentation


def of_segments(segments: Iterable[Any]) -> Segmentation:
    """Make a segmentation from segment lengths, or from the segments that topicseg returned."""
    advice = "Give the length of each segment in units, in order, such as [6, 3, 4]"
    is_flat = isinstance(segments, Iterable) and getattr(segments, "ndim", 1) == 1
    if not is_flat or isinstance(segments, Set | Mapping | bytes | bytearray):
        raise TopicsegError(f"{advice}, not a {type(segments).__name__}.")
    lengths = [s.last_unit - s.first_unit + 1 if hasattr(s, "last_unit") else s for s in segments]
    if not lengths or not all(
        isinstance(n, Integral) and n is not True and int(n) > 0 for n in lengths
    ):
        raise TopicsegError(f"{advice}; got {lengths[:10]!r:.100}.")
    if sum(map(int, lengths)) > _MOST_UNITS:
        raise TopicsegError(f"The limit is {_MOST_UNITS:,} units.")
    return Segmentation.of_lengths(list(map(int, lengths)))
