"""The cues of a transcript, each with its start and end in seconds."""

from collections.abc import Sequence
from itertools import pairwise
from math import isnan
from typing import NamedTuple

from topicseg.errors import TopicsegError, warn

FEWEST_CHAPTERS, SHORTEST_CHAPTER = 3, 10  # YouTube asks for 3 chapters of at least 10 seconds

UNKNOWN = float("nan")
CLOCK = r"(?:\d{1,4}:){1,2}\d{1,2}(?:[.,]\d{1,9})?"
_WORDS_A_SECOND = 2.5
_SHORTEST_PART = 2  # cues; one cue that jumps back is only out of place


class Cue(NamedTuple):
    start: float
    end: float  # may be UNKNOWN
    text: str
    speaker: str = ""


def seconds(clock: str) -> float:
    parts = reversed(clock.replace(",", ".").split(":"))
    return round(sum(float(part) * 60**place for place, part in enumerate(parts)), 3)


def parts_of(cues: Sequence[Cue]) -> list[Sequence[Cue]]:
    """Split the cues wherever the clock starts again, as when two recordings are joined."""
    drops = [i for i, (a, b) in enumerate(pairwise(cues), 1) if b.start < a.start / 2]
    parts = [cues[first:stop] for first, stop in pairwise([0, *drops, len(cues)])]
    speakers = [{cue.speaker for cue in part} for part in parts]
    is_by_channel = all(len(names) == 1 for names in speakers) and len(set().union(*speakers)) > 1
    return [cues] if is_by_channel or min(map(len, parts)) < _SHORTEST_PART else parts


def _with_ends(cues: Sequence[Cue]) -> list[Cue]:
    """Fill in missing end times, from the next cue's start or from the number of words."""
    found = []
    for cue, following in zip(cues, [*cues[1:], None], strict=False):
        spoken = cue.start + len(cue.text.split()) / _WORDS_A_SECOND
        guess = following.start if following else spoken
        found.append(cue if cue.end >= cue.start else cue._replace(end=guess))
    return found


def on_one_clock(cues: Sequence[Cue]) -> list[Cue]:
    """Put the cues in the order in which they were spoken, and give each an end time."""
    if backward := [number for number, cue in enumerate(cues, 1) if cue.end < cue.start]:
        warn(f"Cue {backward[0]} ends before it starts, so its end is ignored.")
    if not all(0 <= cue.start < 1e9 and (isnan(cue.end) or cue.end <= 1e9) for cue in cues):
        raise TopicsegError("A cue's time is negative or out of range.")
    found: list[Cue] = []
    for part in parts_of(cues):
        shift = found[-1].end if found else 0
        if found:
            warn(
                f"Its clock starts again after {shift:.0f} seconds. The order is kept, and the "
                "later times count on from there."
            )
        found += [
            cue._replace(start=round(cue.start + shift, 3), end=round(cue.end + shift, 3))
            for cue in _with_ends(sorted(part, key=lambda cue: cue.start))
        ]
    return found


def clock_origin(first_start: float) -> float:
    """Return the time that counts as 0:00. A start after an hour or more is a time of day."""
    return first_start if first_start >= 3600 else 0
