"""How outputs label a segment: its heading, its place and its chapter."""

from collections.abc import Iterable
from typing import NamedTuple

from topicseg.core.errors import TopicsegError
from topicseg.core.results import Segment, SegmentedText, Theme
from topicseg.document.transcript import clock_origin
from topicseg.io.escaping import one_line

# --- The short labels that outputs give a segment, such as "Part 2" or "01:05–02:30".


def heading(number: str, segment: Segment) -> str:
    return segment.title or f"Part {number}"


def credit(named: Segment | Theme) -> str:
    """Return who wrote a title, where a writer was asked to."""
    return f"title by {named.title_by}" if named.title_by else ""


def clock(seconds: float) -> str:
    hours, minutes = divmod(int(seconds) // 60, 60)
    within_hour = f"{minutes:02}:{int(seconds) % 60:02}"
    return f"{hours}:{within_hour}" if hours else within_hour


def place(segment: Segment) -> str:
    if segment.start_time is None or segment.end_time is None:
        return f"units {segment.first_unit}–{segment.last_unit}"
    return f"{clock(segment.start_time)}–{clock(segment.end_time)}"


# --- A recording's chapters, and what YouTube asks of them.

LONGEST_DESCRIPTION = 5000  # bytes


class Chapter(NamedTuple):
    start: float
    end: float
    title: str
    strength: float = 0  # of the cut that opens it


def chapters(document: SegmentedText) -> list[Chapter]:
    """Return chapters that run from 0 without a gap or an overlap, and that each take some time."""
    starts = [segment.start_time for segment in document if segment.start_time is not None]
    if not starts:
        raise TopicsegError("Chapters need times: give a transcript such as an SRT or VTT file.")
    origin, found = clock_origin(starts[0]), list[Chapter]()
    ends = [round(time - origin, 3) for time in (*starts[1:], document[-1].end_time or 0)]
    for number, (segment, end) in enumerate(zip(document, ends, strict=True), 1):
        if end > (start := found[-1].end if found else 0):
            found.append(Chapter(start, end, heading(str(number), segment), segment.strength or 0))
    if not found:
        raise TopicsegError("Its times are all the same, so it has no chapters.")
    return found


def description_line(start: float, title: str) -> str:
    # YouTube refuses a description that holds angle brackets.
    return f"{clock(start)} {one_line(title).replace('<', '‹').replace('>', '›')}\n"


def bytes_over(lines: Iterable[str]) -> int:
    """Return by how much these lines are too long for a video's description."""
    return max(len("".join(lines).encode()) - LONGEST_DESCRIPTION, 0)
