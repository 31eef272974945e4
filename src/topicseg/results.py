"""The data that the pipeline makes and the formats write. `exportable.py` adds output methods."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple


@dataclass(frozen=True)
class Turn:
    """What one speaker says, as offsets into the document."""

    speaker: str
    start: int
    end: int


@dataclass(frozen=True)
class SetAside:
    """Text of the file that is in no segment. `reason` is a name such as "menu" or "hidden"."""

    reason: str
    text: str


@dataclass(frozen=True)
class Segment:
    """One topic. `text` is the document from `start` to `end`, and `last_unit` is included."""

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
    title: str = ""
    reasons: tuple[str, ...] = ()  # for the cut that opens it
    headings: tuple[str, ...] = ()  # that it stands under, outermost first
    pages: tuple[int, ...] = ()
    speakers: tuple[str, ...] = ()
    turns: tuple[Turn, ...] = ()
    overlap: int = 0  # characters at its start that repeat the segment before
    confidence: float | None = None  # in its theme
    embed_text: str | None = None  # `text`, with what it needs to stand alone
    subtheme: int | None = None
    title_by: str | None = None  # with a writer: its model's name, or "topicseg" where it failed


def walk(segments: Iterable[Segment], prefix: str = "") -> Iterator[tuple[str, Segment]]:
    """Yield each segment, then its children, with numbers such as 2 and 2.1."""
    for number, segment in enumerate(segments, 1):
        yield f"{prefix}{number}", segment
        yield from walk(segment.children, f"{prefix}{number}.")


@dataclass(frozen=True)
class CutText:
    """A sequence of segments. `strengths[i]` says how likely a cut before unit i is."""

    source: str
    language: str
    segments: tuple[Segment, ...]
    strengths: tuple[float, ...] = field(default=(), repr=False)
    fields: Mapping[str, Any] = field(default_factory=dict, hash=False)  # of its record
    note: str = ""  # why it came back uncut
    _content: Any = field(default=None, repr=False, compare=False)  # its layout, for the writers
    _analyse: Any = field(default=None, repr=False, compare=False)  # to cut it again, for the page
    set_aside: tuple[SetAside, ...] = field(default=(), repr=False)
    _writer: Any = field(default=None, repr=False, compare=False)  # for the minutes' summaries

    def __iter__(self) -> Iterator[Segment]:
        return iter(self.segments)

    def __len__(self) -> int:
        return len(self.segments)

    def __getitem__(self, index: int) -> Segment:
        return self.segments[index]


@dataclass(frozen=True)
class Theme:
    """One theme. `size` counts its units, and `examples` are the three most typical of them.

    `subthemes` divide it, and are numbered through the whole collection.
    """

    id: int
    keywords: tuple[str, ...]
    size: int
    title: str = ""
    examples: tuple[str, ...] = ()
    subthemes: tuple["Theme", ...] = ()
    title_by: str | None = None  # as for a segment


@dataclass(frozen=True)
class FoundThemes:
    """The themes of a collection, and its documents, each cut into runs of one theme."""

    themes: tuple[Theme, ...]
    documents: tuple[CutText, ...]
    _stored: Any = field(default=None, repr=False, compare=False)  # what `save` writes
    _passages: Any = field(default=(), repr=False, compare=False)  # by theme, most typical first
    by: str | None = None  # the column by which the themes' shares are shown


@dataclass(frozen=True)
class Evaluation:
    """Scores from 0 to 1. `baselines` holds the same scores for no cut, even and random cuts."""

    window: int
    tolerance: int
    pk: float
    windowdiff: float
    boundary_similarity: float
    precision: float
    recall: float
    f1: float
    baselines: dict[str, dict[str, float]]


class Bullet(NamedTuple):
    speaker: str
    time: float | None
    sentence: str
    kind: str = ""  # "Decision" or "Action", if a writer wrote it about that speaker's turn
    owner: str = ""  # of an action, if one was named; it need not be the speaker


class TopicMinutes(NamedTuple):
    """What the minutes say of one segment. Only a writer gives a summary, decisions and actions."""

    bullets: list[Bullet]
    summary: str | None
    summary_by: str


class Alternative(NamedTuple):
    """The segments at one position of the page's slider, and the option that gives them."""

    option: str
    segments: tuple[Segment, ...]
    is_own: bool = False
