"""Finds the place in a document that a time or a few words stand for, and the reverse."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

import regex

from topicseg.document.content import Content
from topicseg.document.cues import clock_origin
from topicseg.document.locator import times_of
from topicseg.text.terms import UNSPACED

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
