"""A document as every reader returns it: its text, blocks, speakers and times."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from topicseg.core.results import SetAside, Turn
from topicseg.text.blocks import Block, Kind
from topicseg.text.masks import PICTURE, PICTURE_DATA, sound_labels
from topicseg.text.speakers import speaker_labels
from topicseg.text.words import unwrapped, without_entities

_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]{0,30}m")


class Part(NamedTuple):
    text: str
    kind: Kind = "prose"
    level: int = 0
    has_header: bool = False  # it is a table whose first line names the columns
    number: str = ""  # that Word shows before it, with a space after it
    is_code: bool = False

    @property
    def shown(self) -> str:
        return self.number + self.text


class Dialect(NamedTuple):
    """The delimiter, line ends and header of a table, so that it can be written back alike."""

    delimiter: str = ","
    line_end: str = "\n"
    byte_order_mark: str = ""
    names: tuple[tuple[str, str], ...] = ()  # each key, with its column's name as it came
    further_headers: tuple[tuple[str, ...], ...] = ()  # the rows under it that hold no data


class Times(NamedTuple):
    start: float
    end: float


@dataclass(frozen=True)
class Content:
    source: str
    text: str
    blocks: Sequence[Block]
    times: Sequence[Times] = ()  # in a transcript, of each block
    is_markdown: bool = False
    turns: Sequence[Turn] = ()
    masked: Sequence[tuple[int, int]] = ()  # names, markup and notices, which no method sees
    labels: Sequence[tuple[int, int]] = ()  # those among them that name a speaker
    page_starts: Sequence[int] = ()
    fields: Mapping[str, Any] = field(default_factory=dict)  # the record that it came from
    text_field: str | None = None  # the one among them that holds the text
    dialect: Dialect | None = None
    set_aside: tuple[SetAside, ...] = ()
    unread: tuple[str, ...] = ()  # a sentence on each file or page near it that gave no text
    path: str = ""  # of its file, with links resolved
    as_given: str = ""  # the text with its own line ends, where `text` may have line feeds

    @classmethod
    def joined(cls, source: str, parts: Iterable[Part], separator: str) -> "Content":
        texts, blocks, masked, start = [], [], [], 0
        for text, kind, level, has_header, number, is_code in parts:
            texts.append(number + text + separator)
            if number:
                masked.append((start, start + len(number)))
            end = start + len(texts[-1])
            header = text.find("\n") + 1 if has_header else 0
            title = text if kind == "heading" else ""
            body = (start + header, end) if header else None
            blocks.append(Block(start, end, kind, level, title, body=body, is_bare_code=is_code))
            start = end
        return cls(source, "".join(texts), blocks, masked=masked)

    def with_speakers(self) -> "Content":
        """Find turns from labels such as "Host:", and mask those and sounds such as "[Music]"."""
        code = [(b.start, b.end) for b in self.blocks if b.kind == "solid" and not self.times]
        labels = speaker_labels(_blanked(self.masked_text, code), bool(self.times))
        labels = [] if self.turns else labels
        ends = [*(label.start for label in labels[1:]), len(self.text)]
        turns = [Turn(x.speaker, x.start, end) for x, end in zip(labels, ends, strict=False)]
        sounds = sound_labels(_blanked(self.text, code), bool(labels), bool(self.times))
        spans = [(label.start, label.end) for label in labels]
        return replace(
            self,
            turns=self.turns or merged_turns(turns),
            masked=sorted([*self.masked, *sounds, *spans]),
            labels=self.labels or spans,
        )

    @cached_property
    def masked_text(self) -> str:
        """Return the text with spaces over its masked spans, so that offsets stay the same."""
        colours = (match.span() for match in _TERMINAL_COLOUR.finditer(self.text))
        return _blanked(self.text, sorted([*self.masked, *colours]))

    def given_text(self, start: int, end: int) -> str:
        return (self.as_given or self.text)[start:end]

    def plain_text(self, start: int, end: int) -> str:
        """Return a span as the methods read it: masked, on one line and with entities decoded."""
        return unwrapped(without_entities(self.masked_text[start:end]))

    def shown_text(self, start: int, end: int, *, with_labels: bool = False) -> str:
        """Return a span as a person reads it: whole, but for the data of its pictures.

        `with_labels` names the speakers, as in "Host:". Without it, that is left to the caller.
        """
        if with_labels and self.unlabelled_turns:
            turns = self.turns_within(start, end)
            said = [f"{turn.speaker}: {self.shown_text(turn.start, turn.end)}" for turn in turns]
            opening = self.shown_text(start, turns[0].start if turns else end)
            return "\n".join(filter(None, [opening, *said]))
        first = bisect_right(self.labels, start, key=lambda label: label[1])
        stop = bisect_left(self.labels, end, key=lambda label: label[0])
        left_out = () if with_labels else self.labels[first:stop]
        edges = [start, *(edge for label in left_out for edge in label), end]
        text = "".join(self.text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
        text = _TERMINAL_COLOUR.sub("", PICTURE_DATA.sub(PICTURE, text))
        return text.strip("\r\n").rstrip()

    @property
    def unlabelled_turns(self) -> Sequence[Turn]:
        """Return the turns if the file names their speakers outside the text, as in a column."""
        return () if self.labels else self.turns

    def turns_within(self, start: int, end: int) -> tuple[Turn, ...]:
        first = bisect_right(self.turns, start, key=lambda turn: turn.end)
        stop = bisect_left(self.turns, end, key=lambda turn: turn.start)
        turns = self.turns[first:stop]
        return tuple(Turn(t.speaker, max(t.start, start), min(t.end, end)) for t in turns)

    @property
    def other_fields(self) -> dict[str, Any]:
        return {key: value for key, value in self.fields.items() if key != self.text_field}

    @cached_property
    def block_starts(self) -> list[int]:
        return [block.start for block in self.blocks]


def _blanked(text: str, spans: Sequence[tuple[int, int]]) -> str:
    pieces, done = [], 0
    for start, end in spans:
        if end > done:
            pieces += [text[done:start], re.sub(r"\S", " ", text[max(start, done) : end])]
            done = end
    return "".join(pieces) + text[done:]


def _plain_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().rstrip(".:").split())


def merged_turns(turns: Sequence[Turn]) -> list[Turn]:
    """Join consecutive turns of one speaker, and give each speaker one spelling."""
    usual: dict[str, str] = {}
    for name, _ in Counter(turn.speaker for turn in turns).most_common():
        usual.setdefault(_plain_name(name), name)
    turns = [replace(turn, speaker=usual[_plain_name(turn.speaker)]) for turn in turns]
    firsts = [*turns[:1], *(b for a, b in pairwise(turns) if a.speaker != b.speaker)]
    ends = [*(turn.start for turn in firsts[1:]), *(turn.end for turn in turns[-1:])]
    return [replace(turn, end=end) for turn, end in zip(firsts, ends, strict=True)]
