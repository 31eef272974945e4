"""A table of contents that a person can edit: its lines, and their places in a text."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from os import PathLike, fspath
from typing import Any, NamedTuple

import regex

from topicseg.core.errors import TopicsegError, about
from topicseg.core.options import MAX_LEVELS
from topicseg.core.segmentation import Entry
from topicseg.document.content import Content
from topicseg.document.labels import clock
from topicseg.document.locator import times_of
from topicseg.document.transcript import clock_origin, seconds
from topicseg.io.decoding import decode, json_lines
from topicseg.io.files import read_bytes
from topicseg.text.terms import UNSPACED

# --- Reads the lines of a table of contents: ours, a YouTube chapter list, or our JSON.

_TIME = r"[(\[]?(\d{1,4}(?::[0-5]\d){1,2})(?:\s*[-–—]\s*\d+(?::\d\d){1,2})?[)\]]?"
_TIME_FIRST = re.compile(rf"(?:[-*•]\s+|\d+[.)]\s+)?{_TIME}(?:\s*[-–—:|]\s+|\s+|$)(.*)")
_TIME_LAST = re.compile(rf"(?:[-*•]\s+)?(.*?)(?:\s*[-–—:|])?\s+{_TIME}")
_QUOTED = re.compile(r"(.*)\|\s*[\"“„«](.*)[\"”“»](?:\s*\((\d{1,9})\))?")
_UNQUOTED = re.compile(r"(.*)\|(.*)()")  # the empty group stands for the occurrence
_LONGEST_LINE = 2000


class Line(NamedTuple):
    name: str  # for messages
    level: int
    title: str
    time: float | None = None
    words: str = ""
    occurrence: int | None = None  # of those words, from 1
    offset: int | None = None  # from JSON, where `words` is the exact text that stands there


def _line(name: str, level: int, text: str, is_timed: bool) -> Line:
    quoted = _QUOTED.fullmatch(text)
    if not quoted and not (is_timed and (_TIME_FIRST.match(text) or _TIME_LAST.fullmatch(text))):
        quoted = _UNQUOTED.fullmatch(text)
    title, words, occurrence = quoted.groups() if quoted else (text, "", "")
    time = None
    if is_timed and (found := _TIME_FIRST.fullmatch(title.strip())):
        time, title = seconds(found[1]), found[2]
    elif is_timed and not quoted and (found := _TIME_LAST.fullmatch(title)):
        time, title = seconds(found[2]), found[1]
    return Line(
        name, level, title.strip(), time, words.strip(), int(occurrence) if occurrence else None
    )


def _typed_lines(text: str, is_timed: bool) -> Iterator[Line]:
    """Parse a typed table of contents. A line indented under another is one level below it."""
    above: list[int] = []
    for number, line in enumerate(text.splitlines(), 1):
        if plain := " ".join(line.split()):
            name = f"line {number} ({plain[:40]!r})"
            indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
            above = [*(other for other in above if other < indent), indent]
            if len(above) > MAX_LEVELS or len(plain) > _LONGEST_LINE:
                fault = "indented too deeply" if len(above) > MAX_LEVELS else "too long"
                raise TopicsegError(f"{name} is {fault}.")
            yield _line(name, len(above), plain, is_timed)


def _json_lines(segments: list[Any], prefix: str = "") -> Iterator[Line]:
    for number, segment in enumerate(segments, 1):
        overlap, title = segment.get("overlap", 0), " ".join(segment["title"].split())
        name, level = f"segment {prefix}{number} ({title[:40]!r})", prefix.count(".") + 1
        opening = str(segment["text"][overlap : overlap + 100])
        yield Line(name, level, title, words=opening, offset=int(segment["start"] + overlap))
        yield from _json_lines(segment.get("children", []), f"{prefix}{number}.")


def read_toc(path: str | PathLike[str]) -> str:
    with about(fspath(path)):
        text = decode(read_bytes(fspath(path)))
        if not text.strip():
            raise TopicsegError("It is empty. A table of contents has a line for each segment.")
        return text


def lines_of(text: str, is_timed: bool) -> list[Line]:
    if not re.match(r'\s*\{\s*"', text):
        return list(_typed_lines(text, is_timed))
    (_, document), *others = json_lines(text)
    if others:
        raise TopicsegError(
            "It holds the segments of several documents. Keep the line of this one."
        )
    try:
        return list(_json_lines(document["segments"]))
    except (LookupError, TypeError, AttributeError, ValueError, OverflowError) as error:
        raise TopicsegError("It is not the JSON that topicseg segment writes.") from error


# --- Finds the place in a document that a time or a few words stand for, and the reverse.

_WORD = regex.compile(rf"[{UNSPACED}]\p{{M}}*|(?:(?![{UNSPACED}])[\p{{L}}\p{{M}}\p{{N}}])+")
_FEWEST_WORDS, _MOST_WORDS = 6, 18


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _run_of(words: str) -> tuple[str, ...]:
    return tuple(map(_folded, _WORD.findall(words)))


@dataclass(frozen=True)
class Places:
    """Words are matched without regard to case, punctuation or line breaks."""

    content: Content
    _extended: set[tuple[str, ...]] = field(default_factory=set)  # the runs among `_uses`

    @cached_property
    def _words(self) -> tuple[list[int], list[str]]:
        """Return the offset of each word, and its plain form."""
        found = list(_WORD.finditer(self.content.text))
        return [match.start() for match in found], [_folded(match[0]) for match in found]

    @cached_property
    def _uses(self) -> dict[tuple[str, ...], list[int]]:
        """Map each word to the numbers of its uses. Longer runs are added as they are sought."""
        uses = defaultdict[tuple[str, ...], list[int]](list)
        for number, word in enumerate(self._words[1]):
            uses[word,].append(number)
        return dict(uses)

    def _numbers_of(self, run: tuple[str, ...]) -> list[int]:
        """Return where a run of words starts.

        The uses of each of its beginnings are sorted by their next word only once. So a text of
        repeated lines takes no longer than another.
        """
        forms = self._words[1]
        for length in range(1, len(run)):
            if (beginning := run[:length]) not in self._uses:
                break
            if beginning not in self._extended:
                self._extended.add(beginning)
                for number in self._uses[beginning]:
                    if number + length < len(forms):
                        longer = (*beginning, forms[number + length])
                        self._uses.setdefault(longer, []).append(number)
        return self._uses.get(run, [])

    def of_words(self, words: str, occurrence: int | None = None) -> list[int]:
        """Return each offset at which these words stand, or only one of them, counted from 1."""
        found = self._numbers_of(_run_of(words))
        if occurrence is not None:
            found = found[occurrence - 1 : occurrence] if occurrence else []
        return [self._words[0][number] for number in found]

    def words_at(self, start: int) -> tuple[str, int | None]:
        """Return the opening words and, if the text has them more than once, which time this is."""
        words = list(islice(_WORD.finditer(self.content.text, start), _MOST_WORDS))
        if not words:
            return "", None
        for count in range(_FEWEST_WORDS, _MOST_WORDS + 1, _FEWEST_WORDS):
            quoted = self.content.text[words[0].start() : words[:count][-1].end()]
            if len(uses := self._numbers_of(_run_of(quoted))) <= 1:
                return quoted, None
        return quoted, bisect_left(uses, start, key=self._words[0].__getitem__) + 1

    def cut_before(self, word: int, unit_starts: Sequence[int]) -> int:
        """Move a cut back over any marks, speaker's name or heading that open the word's unit."""
        content, opening = self.content, unit_starts[bisect_right(unit_starts, word) - 1]
        first, stop = (bisect_left(content.block_starts, x) for x in (opening, word))
        headings = [
            b.end for b in content.blocks[first:stop] if b.kind == "heading" and b.end <= word
        ]
        if not _WORD.search(content.masked_text, max([opening, *headings]), word):
            return opening
        marks = regex.search(
            r"(?r)(?<=\s)[\p{P}\p{S}]+$", content.text[max(opening, word - 9) : word]
        )
        return word - len(marks[0]) if marks else word

    def time_at(self, offset: int) -> float:
        """Return the seconds from the start of the recording, as a player shows them."""
        origin = clock_origin(self.content.times[0].start)
        return times_of(self.content, offset, offset + 1).start - origin if offset else 0

    @property
    def duration(self) -> float:
        times = self.content.times
        return max(cue.end for cue in times) - clock_origin(times[0].start)

    def of_time(self, seconds: float, unit_starts: Sequence[int]) -> int:
        """Return the first unit, or else cue, to start in that second, or the nearest unit."""
        if seconds <= self.content.times[0].start - clock_origin(self.content.times[0].start):
            return 0
        for starts in (unit_starts, self.content.block_starts):
            found = bisect_left(starts, seconds, key=self.time_at)
            if found < len(starts) and self.time_at(starts[found]) < seconds + 1:
                return starts[found]
        found = bisect_left(unit_starts, seconds, key=self.time_at)
        nearby = unit_starts[max(found - 1, 0) : found + 1]
        return min(nearby, key=lambda start: abs(self.time_at(start) - seconds))


# --- Turns the lines of a table of contents into cuts. A line that does not fit the text is named.


def _by_words(line: Line, places: Places, unit_starts: Sequence[int]) -> list[int]:
    found = places.of_words(line.words, line.occurrence)
    if not found:
        how_often = " that often" if line.occurrence else ""
        raise TopicsegError(f"the text lacks those words{how_often}.")
    cuts = [places.cut_before(word, unit_starts) for word in found]
    if line.time is not None:
        cuts = [cut for cut in cuts if abs(places.time_at(cut) - line.time) <= 1]
        if not cuts:
            raise TopicsegError("those words are not said at that time. Keep only one of the two.")
    return cuts


def _candidates(
    line: Line, places: Places, unit_starts: Sequence[int], is_first: bool
) -> list[int]:
    """Return the offsets that a line could stand for."""
    text = places.content.text
    if line.offset is not None:
        if not (0 <= line.offset < len(text) and text.startswith(line.words, line.offset)):
            raise TopicsegError("its text is not at its start. Give the file that was segmented.")
        return [line.offset]
    if line.time is not None and line.time > places.duration:
        raise TopicsegError(f"the recording ends at {clock(places.duration)}.")
    if line.words:
        return _by_words(line, places, unit_starts)
    if line.time is not None:
        return [places.of_time(line.time, unit_starts)]
    if is_first and not places.content.times and not line.title[:1].isdigit():
        return [0]
    if places.content.times:
        raise TopicsegError("it has no time. Write it as: 12:34 Title")
    raise TopicsegError('this text has no times, so write it as: Title | "its first words"')


def entries_of(lines: Sequence[Line], content: Content, unit_starts: Sequence[int]) -> list[Entry]:
    """Return an entry for each line. Words that recur are sought between the lines around them."""
    places, candidates = Places(content), []
    for line in lines:
        with about(line.name):
            candidates.append(_candidates(line, places, unit_starts, line is lines[0]))
    entries: list[Entry] = []
    for number, (line, offsets) in enumerate(zip(lines, candidates, strict=True)):
        above = entries[-1] if entries else Entry(0, 0, "")
        # A segment's first part starts where it does.
        later = [
            x for x in offsets if x > above.start or (x == above.start and line.level > above.level)
        ]
        below = (candidates[i] for i in range(number + 1, len(lines)))
        limit = next((found[0] for found in below if len(found) == 1), len(content.text))
        fitting = [offset for offset in later if offset <= limit] or later
        with about(line.name):
            if not fitting:
                raise TopicsegError("it does not start after the line above it.")
            if len(fitting) > 1:
                raise TopicsegError(
                    f"those words stand in {len(fitting)} places. Quote more of them."
                )
        entries.append(Entry(fitting[0], line.level, line.title))
    return entries
