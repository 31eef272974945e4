"""The plain objects that the library returns."""

from collections.abc import Iterator
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Segment:
    """`text` is the document from `start` to `end`. `last_unit` is included."""

    start: int
    end: int
    first_unit: int
    last_unit: int
    text: str
    keywords: tuple[str, ...]
    strength: float | None = None
    start_time: float | None = None
    end_time: float | None = None
    theme: int | None = None
    children: tuple["Segment", ...] = ()


@dataclass(frozen=True)
class SegmentedText:
    """Also a sequence of its segments. `strengths[i]` is the case for a cut before unit i."""

    source: str
    language: str
    segments: tuple[Segment, ...]
    strengths: tuple[float, ...] = field(default=(), repr=False)

    def __iter__(self) -> Iterator[Segment]:
        return iter(self.segments)

    def __len__(self) -> int:
        return len(self.segments)

    def __getitem__(self, index: int) -> Segment:
        return self.segments[index]


@dataclass(frozen=True)
class Theme:
    """`size` counts units."""

    id: int
    keywords: tuple[str, ...]
    size: int


@dataclass(frozen=True)
class ThemedTexts:
    themes: tuple[Theme, ...]
    documents: tuple[SegmentedText, ...]


@dataclass(frozen=True)
class Evaluation:
    """Scores are shares from 0 to 1. `baselines` holds the same scores for trivial answers."""

    window: int
    tolerance: int
    pk: float
    windowdiff: float
    boundary_similarity: float
    precision: float
    recall: float
    f1: float
    baselines: dict[str, dict[str, float]]
