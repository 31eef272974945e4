"""The results that the pipeline makes, the formats write and users get."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from topicseg.document.content import Content
    from topicseg.llm.server import Server
    from topicseg.pipeline.segment.analyse import AnalysedText
    from topicseg.pipeline.themes.saved import StoredThemes


def _outputs() -> Any:
    """Load the top layer when a result is asked to write itself. It is the only call upward."""
    return import_module("topicseg.api.outputs")


class Exportable:
    """Gives a result the outputs of the command line."""

    def format(self, name: str) -> str:
        """Return what `--format NAME` prints. The name "html" gives the page of `--html`."""
        return _outputs().as_text(self, name)

    def to_json(self) -> str:
        return self.format("json")

    def to_frame(self) -> Any:
        """Return a pandas DataFrame with one row for each segment."""
        return _outputs().as_frame(self)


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
class SegmentedText(Exportable):
    """A sequence of segments. `strengths[i]` says how likely a cut before unit i is."""

    source: str
    language: str
    segments: tuple[Segment, ...]
    strengths: tuple[float, ...] = field(default=(), repr=False)
    fields: Mapping[str, Any] = field(default_factory=dict, hash=False)  # of its record
    note: str = ""  # why it came back uncut
    set_aside: tuple[SetAside, ...] = field(default=(), repr=False)
    # These serve the outputs: the text's layout, the page's slider and the minutes' writer.
    _content: "Content" = field(kw_only=True, repr=False, compare=False)
    _analyse: "Callable[[], AnalysedText] | None" = field(default=None, repr=False, compare=False)
    _writer: "Server | None" = field(default=None, repr=False, compare=False)

    def __iter__(self) -> Iterator[Segment]:
        return iter(self.segments)

    def __len__(self) -> int:
        return len(self.segments)

    def __getitem__(self, index: int) -> Segment:
        return self.segments[index]


class SegmentedTexts(tuple[SegmentedText, ...], Exportable):
    """The results of a batch, in the order of its texts."""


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


class ThemePassage(NamedTuple):
    """One unit, as the themes page lists it."""

    source: str
    text: str
    confidence: float
    subtheme: int


@dataclass(frozen=True)
class ThemedTexts(Exportable):
    """The themes of a collection, and its documents, each cut into runs of one theme."""

    themes: tuple[Theme, ...]
    documents: tuple[SegmentedText, ...]
    by: str | None = None  # the column by which the themes' shares are shown
    # These serve `save` and the page. The passages are by theme, with the most typical first.
    _stored: "StoredThemes | None" = field(default=None, repr=False, compare=False)
    _passages: Sequence[Sequence[ThemePassage]] = field(default=(), repr=False, compare=False)

    def save(self, path: str | PathLike[str]) -> None:
        """Store the themes, so that `themes(..., saved=path)` can assign new texts to them."""
        _outputs().save(self, path)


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
