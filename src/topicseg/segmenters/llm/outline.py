"""Asks a model for the outline of a text, one window at a time."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from topicseg.chat.reply import UnfitAnswer
from topicseg.chat.server import Question, Server, warn_of_faults
from topicseg.chat.titles import title_in
from topicseg.chat.windows import fitted_lines, windows
from topicseg.errors import TopicsegError
from topicseg.segmentation import Entry
from topicseg.segmenters import default
from topicseg.segmenters.base import Passage

PART, SECTION, SUBSECTION = 1, 2, 3
_OVERLAP = 0.14  # of a window, so that every gap is judged with text on both of its sides
_REQUEST = """\
{place} Outline it as an editor would for publication, by saying where each topic starts.

There are three levels. Level 2 matters most: these are the sections that an editor would give a \
heading, or the chapters of a recording. Level 1 groups sections into larger parts, and level 3 \
divides a section into its finer points. Follow the text: a section may be a few lines or very \
long. A topic starts at the line that first turns to it, such as a transition or a question.

Answer with one entry a line, in order, and nothing else:

line number | level | title

For example:

{first} | 1 | The harbour
{first} | 2 | Repairs to the quay
{later} | 3 | Who pays for the repairs

Where a part starts, also give its first section. A title has two to eight words, says what that \
topic is about, and is in the language of the text."""
_WHOLE = "This is a whole text, in numbered lines."
_EXCERPT = (
    "These are lines {first} to {last} of a text of {size} numbered lines. The excerpt may begin "
    "or end in the middle of a topic."
)
_ENTRY = re.compile(r"(?i)\W*(?:line\W*)?(\d{1,9})\W*\|\W*(?:level\W*)?([123])\W*?\|(.*?)[|\s]*")


def _entries_in(answer: str, shown: range) -> list[Entry]:
    """Parse the model's answer. Other lines are skipped, but most entries must cite shown lines."""
    matches = list(filter(None, map(_ENTRY.fullmatch, answer.splitlines())))
    entries: dict[tuple[int, int], Entry] = {}
    sound = [match for match in matches if int(match[1]) - 1 in shown]
    for match in sound:
        try:
            title = title_in(match[3])
        except UnfitAnswer:
            title = ""
        start, level = int(match[1]) - 1, int(match[2])
        entries.setdefault((start, level), Entry(start, level, title))
    if not matches:
        raise UnfitAnswer("it had no entry of the form: line number | level | title")
    if 2 * len(sound) <= len(matches):
        raise UnfitAnswer("its line numbers were not those of the text")
    return sorted(entries.values())


def _question(passage: Passage, lines: Sequence[str], shown: range) -> Question:
    layout = passage.layout
    breaks = np.zeros(passage.size) if layout is None else layout.paragraph | layout.speaker
    numbered = []
    for i in shown:
        if breaks[i]:
            numbered.append("")
        numbered.append(f"[{i + 1}] {lines[i]}")
    text = "\n".join(numbered).lstrip()
    first, last = shown.start + 1, shown.stop
    place = _WHOLE if len(shown) == len(lines) else _EXCERPT
    place = place.format(first=first, last=last, size=len(lines))
    request = _REQUEST.format(place=place, first=first, later=(2 * first + last) // 3 + 1)
    return Question(text, request, partial(_entries_in, shown=shown), place=shown)


def _seam(before: range, after: range, entries: Sequence[Entry]) -> int:
    """Choose the unit at which one window's answer takes over from the last one's.

    Both may place a cut in their overlap, a line or two apart. A seam far from any entry neither
    doubles that cut nor loses it. The later window's first line is never its own.
    """
    places = np.arange(after.start + 1, before.stop + 1)
    starts = np.array([e.start for e in entries if e.level <= SECTION and e.start > after.start])
    clearance = np.abs(places[:, None] - 0.5 - starts).min(axis=1, initial=len(places) / 4)
    return int(places[np.argmax(clearance - np.abs(places - places.mean()) / 2)])


def _stitched(parts: Sequence[range], outlines: Sequence[list[Entry]]) -> Iterator[Entry]:
    pairs = zip(pairwise(parts), pairwise(outlines), strict=True)
    seams = [0, *(_seam(*ranges, [*a, *b]) for ranges, (a, b) in pairs), parts[-1].stop]
    for (first, stop), entries in zip(pairwise(seams), outlines, strict=True):
        yield from (entry for entry in entries if first <= entry.start < stop)


def outline_of(passage: Passage, server: Server, *, may_stand_in: bool) -> list[Entry]:
    """Return the outline. Where the model gave none, the default's cuts may stand in, untitled."""

    def questions_for(context: int) -> list[Question]:
        lines = fitted_lines(passage.units, context)
        return [_question(passage, lines, part) for part in windows(lines, context, _OVERLAP)]

    answers = server.ask(questions_for, "stretches outlined")
    parts = [answer.place for answer in answers]
    if not any(answer.was_reached for answer in answers):
        raise TopicsegError(f"The writer's server gave no answer: {answers[0].fault}.")
    if not may_stand_in and (faults := [answer.fault for answer in answers if answer.fault]):
        raise TopicsegError(f"The model gave no usable outline: {faults[0]}.")
    warn_of_faults(answers, "outline", "stretches")
    own: list[Entry] = []
    if any(answer.fault for answer in answers):
        own = [Entry(cut, SECTION, "") for cut in default.analyse(passage).split().cuts]
    return list(_stitched(parts, [answer.value or own for answer in answers]))
