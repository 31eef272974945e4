"""Splits a document into units, between which it may be cut. The units cover every character."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import regex

from topicseg.core.errors import TopicsegError
from topicseg.document.content import Content
from topicseg.numeric.arrays import Array
from topicseg.segmenters.base import UnitLayout
from topicseg.text.blocks import Block, line_starts
from topicseg.text.sentences import SENTENCE_END, ends_in_abbreviation, sentence_pieces
from topicseg.text.words import WORD, after_marks, count_words

# --- Tells the line breaks that end a paragraph from those that only wrap the text.

_TERMINAL = regex.compile(r"\p{Sentence_Terminal}")
_BULLET = regex.compile(r"\s*(?:[*•+]|-|\d{1,2}[.)])\s+[^\p{Ll}]|\s*[*•]\s")
_WIDEST_WRAP = 140
_LONGEST_SENTENCE = 600


def _length(line: str) -> int:
    return len(unicodedata.normalize("NFC", line.rstrip()))


class Lines:
    def __init__(self, content: Content) -> None:
        self._text = content.text
        self._punctuated = len(_TERMINAL.findall(self._text)) * _LONGEST_SENTENCE > len(self._text)
        prose = (block for block in content.blocks if block.kind == "prose")
        pairs = [(line, after) for block in prose for _, line, after in self._breaks(block)]
        lengths = sorted(_length(line) for line, _ in pairs) or [0]
        self._width = lengths[len(lengths) * 9 // 10]
        # A wrapped line stops mid-sentence, where the next word would not have fitted.
        wrapped = sum(
            _length(line) + len(after.split()[0]) >= 0.85 * self._width
            and not SENTENCE_END.search(line)
            for line, after in pairs
        )
        share = 0.5 if self._punctuated else 0.8
        self._wrapped = content.is_markdown or (
            self._width <= _WIDEST_WRAP and wrapped > share * len(pairs)
        )

    def _breaks(self, block: Block) -> Iterator[tuple[int, str, str]]:
        """Return where each line but the first starts, the line before it, and that line."""
        text = self._text[block.start : block.end]
        spans = pairwise([*line_starts(text), len(text)])
        lines = [(block.start + a, text[a:b]) for a, b in spans if text[a:b].strip()]
        return ((start, line, after) for (_, line), (start, after) in pairwise(lines))

    def paragraph_starts(self, block: Block) -> Iterator[int]:
        yield block.start
        for start, line, after in self._breaks(block):
            goes_on = after.lstrip()[0].islower()
            if self._wrapped:
                is_break = not goes_on and _length(line) + len(after.split()[0]) < 0.6 * self._width
            else:
                is_break = not (self._punctuated and goes_on) or bool(SENTENCE_END.search(line))
            if (is_break and not ends_in_abbreviation(line, len(line))) or _BULLET.match(after):
                yield start


# --- The units.

MAX_UNITS = 300_000
_PLAIN_END = regex.compile(r"[.!?](?<=[\p{Ll}\d]{3}.|\s\d+.)\s+\p{Lu}|[。！？]\p{Lo}")
_LETTER = regex.compile(r"\p{L}")
_PLAIN_WORD = regex.compile(r"[\p{Pi}\"(]?\p{L}[\p{L}\p{M}'’-]*+\p{P}{0,2}")
_CODE_LINE = regex.compile(r"^[ \t]*(?:#|//|;|\$ )|[{}][ \r]*$", regex.MULTILINE)
_ROW_BREAK = regex.compile(r"\n(?=[^\n]*\|)|\n[^\S\n]*\n\s*")
_LEAST_PROSE, _PROSE_SHARE = 100, 0.7  # plain words
# Cues are gathered up to a sentence's end, within these numbers of words.
_CUE_GROUPS = {"sentence": (1, 40), "paragraph": (50, 100), "line": (0, 0)}
LONG_PAUSE = 2.0  # seconds beyond the usual one


def refuse_too_many(units: int) -> None:
    if units > MAX_UNITS:
        raise TopicsegError(f"The text has over {MAX_UNITS:,} units, which is the limit. Split it.")


@dataclass(frozen=True)
class Units:
    content: Content
    starts: Sequence[int]
    paragraphs: Sequence[int] = ()
    are_users_own: bool = False  # they were given as a list

    @classmethod
    def at(cls, content: Content, starts: Sequence[int], paragraphs: Sequence[int] = ()) -> "Units":
        text = content.text
        whole = sorted({after_marks(text, start) for start in starts} - {len(text)})
        return cls(content, [0, *whole[1:]] if text else [], paragraphs)

    @cached_property
    def edges(self) -> list[int]:
        return [*self.starts, len(self.content.text)]

    @cached_property
    def texts(self) -> list[str]:
        """Return the units' texts in form NFC, so that how a file was saved moves no cut."""
        pieces = (self.content.plain_text(start, end) for start, end in pairwise(self.edges))
        return [unicodedata.normalize("NFC", text) for text in pieces]

    @cached_property
    def _gaps(self) -> dict[int, float]:
        """Return the seconds in which no cue runs, by the offset of the cue that follows."""
        times = np.array(self.content.times).reshape(-1, 2)
        gaps = (times[1:, 0] - np.maximum.accumulate(times[:-1, 1])).clip(0)
        return dict(zip(self.content.block_starts[1:], gaps.tolist(), strict=False))

    @cached_property
    def silences(self) -> Array:
        """Return the seconds of silence before each unit."""
        return np.array([self._gaps.get(start, 0) for start in self.starts], float)

    @cached_property
    def pauses(self) -> Array:
        """Return how far each of those silences exceeds the recording's median one."""
        return (self.silences - np.median([*self._gaps.values()] or [0])).clip(0)

    @cached_property
    def at_heading(self) -> Array:
        return np.isin(self.starts, [b.start for b in self.content.blocks if b.kind == "heading"])

    @cached_property
    def at_new_speaker(self) -> Array:
        return np.isin(self.starts, [turn.start for turn in self.content.turns[1:]])

    @property
    def layout(self) -> UnitLayout:
        at_paragraph = np.isin(self.starts, self.paragraphs)
        pause = np.tanh(self.pauses / LONG_PAUSE)
        return UnitLayout(at_paragraph, self.at_new_speaker, self.at_heading, pause)


def _cue_starts(content: Content, unit: str) -> Iterator[int]:
    cues = [content.masked_text[block.start : block.end] for block in content.blocks]
    ends = [bool(SENTENCE_END.search(cue)) for cue in cues]
    fewest, most = _CUE_GROUPS[unit]
    if sum(ends) * 20 < len(ends):  # captions with hardly any punctuation get shorter units
        most //= 3
    gathered, turns = 0, {turn.start for turn in content.turns}
    for block, cue, is_end in zip(content.blocks, cues, ends, strict=True):
        if cue.isspace() and unit != "line":  # it holds only a label such as [Music]
            continue
        if not gathered or block.start in turns:
            gathered = 0
            yield block.start
        gathered += count_words(cue)
        if gathered >= most or (is_end and gathered >= fewest):
            gathered = 0


def _spoken_starts(content: Content, unit: str, language: str) -> Iterator[int]:
    """Yield the starts of a transcript's units. A long cue, such as a whole turn, is split too."""
    yield from _cue_starts(content, unit)
    for block in content.blocks if unit == "sentence" else ():
        cue = content.masked_text[block.start : block.end]
        if count_words(cue) > _CUE_GROUPS["paragraph"][0]:
            yield from (block.start + x for x in sentence_pieces(cue, language))


def _prose_starts(
    content: Content, block: Block, opened: list[int], unit: str, language: str
) -> list[int]:
    """Return the starts of a block's units. `opened` holds the starts of its paragraphs."""
    masked_text = content.masked_text
    if unit == "line":
        body = content.text[block.start : block.end]
        spans = pairwise([*line_starts(body), len(body)])
        return [block.start + a for a, b in spans if body[a:b].strip()]
    worded = [
        (a, b) for a, b in pairwise([*opened, block.end]) if _LETTER.search(masked_text, a, b)
    ]
    if unit == "sentence":
        return [a + x for a, b in worded for x in sentence_pieces(masked_text[a:b], language)]
    # Where blank lines mark the paragraphs, other line breaks do not.
    return opened[:1] if len(content.blocks) > 1 else [start for start, _ in worded]


def _holds_prose(content: Content, block: Block) -> bool:
    """Return whether a table or the like holds running text, as minutes do, and so may be cut."""
    if block.kind != "solid" or block.fence:
        return False
    if _CODE_LINE.search(content.masked_text, block.start, block.end):
        return False
    words = WORD.findall(content.masked_text, block.start, block.end)
    plain = sum(bool(_PLAIN_WORD.fullmatch(word)) for word in words)
    return plain >= max(_LEAST_PROSE, _PROSE_SHARE * len(words))


def _row_starts(content: Content, block: Block) -> list[int]:
    """Return the starts of a solid block's rows or paragraphs. A header stays with its row."""
    first = block.body[0] if block.body else block.start
    found = _ROW_BREAK.finditer(content.text, first, block.end)
    return [block.start, *(match.end() for match in found if match.end() < block.end)]


def _starts_in_rows(
    content: Content, block: Block, opened: list[int], unit: str, language: str
) -> list[int]:
    """Return the starts of the units in a solid block's rows. A new cell starts no new unit."""
    if unit != "sentence":
        return opened
    found = _prose_starts(content, block, opened, unit, language)
    return sorted({*opened, *(start for start in found if content.text[start] != "|")})


def _written_units(content: Content, unit: str, language: str) -> Units:
    lines, starts, paragraphs, after_label = Lines(content), [], [], False
    for block in (block for block in content.blocks if block.kind != "silent"):
        found = opened = [block.start]
        is_blank = content.masked_text[block.start : block.end].isspace()
        if is_blank and unit != "line" and not content.turns:
            continue
        is_label = block.kind == "heading" or (is_blank and bool(content.turns))
        if _holds_prose(content, block):
            opened = _row_starts(content, block)
            found = _starts_in_rows(content, block, opened, unit, language)
            paragraphs += opened[1:]
        elif block.kind == "prose" and not is_label:
            opened = list(lines.paragraph_starts(block))
            found = _prose_starts(content, block, opened, unit, language)
        # A heading or a speaker's name belongs to what follows it.
        starts += found[1:] if after_label and unit != "line" else found
        paragraphs += opened[:1] if len(content.blocks) > 1 else opened
        after_label = is_label
    return Units.at(content, starts, paragraphs)


def fewest_units(content: Content, unit: str) -> int:
    """Return a quick lower bound on the number of units, so that a huge text is refused at once."""
    if content.times or unit == "turn" or len(content.text) < MAX_UNITS:
        return 0
    prose = [block for block in content.blocks if block.kind == "prose"]
    if unit != "sentence":
        return len(prose)
    return sum(1 + len(_PLAIN_END.findall(content.masked_text, b.start, b.end)) for b in prose)


def split_units(content: Content, unit: str, language: str) -> Units:
    if unit == "document":
        return Units.at(content, [0])
    if unit == "turn":
        if content.text.strip() and not content.turns:
            raise TopicsegError("No speakers were found, so there are no turns. Use another unit.")
        return Units.at(content, [turn.start for turn in content.turns])
    if content.times:
        return Units.at(content, list(_spoken_starts(content, unit, language)))
    return _written_units(content, unit, language)
