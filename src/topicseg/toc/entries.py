"""Turns the lines of a table of contents into cuts. A line that does not fit the text is named."""

from collections.abc import Sequence

from topicseg.document.content import Content
from topicseg.document.labels import clock
from topicseg.errors import TopicsegError, about
from topicseg.segmentation import Entry
from topicseg.toc.lines import Line
from topicseg.toc.places import Places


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
