"""The interface of a theme finder.

A finder is a module in this folder with `find(collection, count, seed, *, ...) -> Assignment`. If
`count` is None, it estimates the number of themes. A collection holds no gold labels.
"""

from dataclasses import dataclass, field
from typing import Any

from topicseg.features.counts import TermCounts
from topicseg.numeric.arrays import Array, Sparse


@dataclass(frozen=True)
class Collection:
    counts: TermCounts
    concepts: Any = None  # a ConceptSpace, for the one finder that uses it
    vectors: Array | None = None  # pretrained embeddings
    runs: list[Array] = field(default_factory=list)  # each text's paragraphs, in reading order
    memo: dict[object, Any] = field(default_factory=dict)  # work shared between runs of a sweep

    @property
    def matrix(self) -> Sparse:
        return self.counts.matrix

    @property
    def size(self) -> int:
        return int(self.matrix.shape[0])


@dataclass(frozen=True)
class Assignment:
    labels: Array
    confidence: Array


def candidate_counts(size: int) -> list[int]:
    """Return the numbers of themes to compare when none is given."""
    ladder = (2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30, 40)
    return [count for count in ladder if count * 3 <= size] or [1]
