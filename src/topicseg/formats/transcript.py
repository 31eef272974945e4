"""Timed cues, from whatever format, as a document with one cue a line."""

import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from math import isfinite, isnan
from typing import NamedTuple

from topicseg.errors import TopicsegError
from topicseg.pipeline.content import Content, Part, Times, merged_turns
from topicseg.results import Turn

UNKNOWN = float("nan")
CLOCK = r"(?:\d{1,4}:){1,2}\d{1,2}(?:[.,]\d{1,9})?"
_ROLLING_SHARE = 0.3
_WORDS_A_SECOND = 2.5


class Cue(NamedTuple):
    start: float
    end: float  # may be UNKNOWN
    words: list[str]
    speaker: str = ""


def seconds(clock: str) -> float:
    parts = reversed(clock.replace(",", ".").split(":"))
    return round(sum(float(part) * 60**place for place, part in enumerate(parts)), 3)


def _repeated(before: Cue, cue: Cue) -> int:
    """How many of a cue's first words were already on the screen."""
    if cue.start > before.end + 1 or cue.speaker != before.speaker:
        return 0
    sizes = range(min(len(before.words), len(cue.words), 60), 0, -1)
    return next((n for n in sizes if before.words[-n:] == cue.words[:n]), 0)


def _without_rolling(cues: Sequence[Cue]) -> list[Cue]:
    """Rolling captions show each line again above the next. Elsewhere a repeat was spoken twice."""
    repeats = [_repeated(*pair) for pair in pairwise(cues)]
    rolled = sum(1 < n < len(cue.words) for n, cue in zip(repeats, cues[1:], strict=True))
    if rolled <= max(2, _ROLLING_SHARE * len(repeats)):
        return list(cues)
    kept = [cues[0]]
    for cue, n in zip(cues[1:], repeats, strict=True):
        if cue.words[n:]:
            kept.append(cue._replace(words=cue.words[n:]))
        else:
            kept[-1] = kept[-1]._replace(end=max(kept[-1].end, cue.end))
    return kept


def _with_ends(cues: Sequence[Cue]) -> list[Cue]:
    """A cue with no usable end lasts until the next, or as long as its words take to say."""
    if backward := [number for number, cue in enumerate(cues, 1) if cue.end < cue.start]:
        warnings.warn(
            f"Cue {backward[0]} ends before it starts, so its end is ignored.", stacklevel=2
        )
    if not all(isfinite(cue.start) and 0 <= cue.start < 1e9 and not cue.end > 1e9 for cue in cues):
        raise TopicsegError("A cue's time is negative or out of range.")
    ordered, found = sorted(cues, key=lambda cue: cue.start), []
    for cue, following in zip(ordered, [*ordered[1:], None], strict=False):
        guess = following.start if following else cue.start + len(cue.words) / _WORDS_A_SECOND
        found.append(cue._replace(end=guess) if isnan(cue.end) or cue.end < cue.start else cue)
    return found


def transcript(source: str, cues: Iterable[Cue], *, may_roll: bool = False) -> Content:
    kept = [cue for cue in _with_ends(list(cues)) if cue.words]
    kept = _without_rolling(kept) if may_roll else kept
    # JSON can spell half a character, which no output could hold.
    lines = (re.sub("[\ud800-\udfff]", "\ufffd", " ".join(cue.words)) for cue in kept)
    content = Content.joined(source, (Part(line, "solid") for line in lines), "\n")
    named = ((cue.speaker, b) for cue, b in zip(kept, content.blocks, strict=True) if cue.speaker)
    turns = merged_turns(
        [Turn(speaker, block.start, len(content.text)) for speaker, block in named]
    )
    times = [Times(cue.start, cue.end) for cue in kept]
    return replace(content, times=times, turns=turns).with_speakers()
