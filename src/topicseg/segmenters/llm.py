"""A language model as the segmenter. It reads the numbered units, and returns an outline."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import pairwise
from typing import Annotated

import numpy as np
from annotated_types import Ge

from topicseg.core.errors import TopicsegError
from topicseg.core.options import LEAST_CONTEXT, USUAL_CONTEXT
from topicseg.core.segmentation import Entry, Segmentation
from topicseg.llm.request import UnfitAnswer
from topicseg.llm.server import Question, Server, server_at, warn_of_faults
from topicseg.llm.titles import title_in
from topicseg.llm.windows import fitted_lines, windows
from topicseg.numeric.arrays import Array
from topicseg.numeric.search import strongest
from topicseg.segmenters import default
from topicseg.segmenters.base import Analysis, Passage

# --- Asks a model for the outline of a text, one window at a time.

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


# --- Turns the outline into cuts.

_NEAR = 2  # units; a cut of ours that is this close to one of the model's is the same cut


def analysis_of(passage: Passage, outline: Sequence[Entry], threshold: float = 0) -> Analysis:
    """Rank the model's cuts by their levels.

    The default segmenter orders the cuts within a level, and supplies any further cuts.
    """
    size, heights = passage.size, np.zeros(passage.size)
    for entry in sorted(outline, key=lambda entry: -entry.level):
        heights[entry.start] = SUBSECTION + 1 - entry.level
    heights[0] = 0
    own = cache(lambda: default.analyse(passage))

    def evidence() -> Array:
        return heights + own().evidence() / 2

    def down_to(level: float) -> Segmentation:
        return Segmentation.at(size, np.flatnonzero(heights >= max(SUBSECTION + 1 - level, 1)))

    def with_count(count: int) -> Segmentation:
        outlined = np.flatnonzero(heights)
        taken = {cut + step for cut in outlined for step in range(-_NEAR, _NEAR + 1)}
        further = {*own().split(count).cuts} - taken if count - 1 > len(outlined) else set()
        return strongest(evidence(), count, [*outlined, *further])

    counts = dict.fromkeys(down_to(level).count for level in (PART, SECTION, SUBSECTION))
    return Analysis(
        size,
        evidence,
        lambda level: down_to(SECTION - level),
        with_count,
        threshold,
        sweep=(-1, 0, 1, 2),
        level_counts=[count for count in counts if count > 1],
    )


def analyse(
    passage: Passage,
    *,
    writer: str | None = None,
    writer_model: str | None = None,
    writer_context: Annotated[int, Ge(LEAST_CONTEXT)] = USUAL_CONTEXT,
    threshold: float = 0,
) -> Analysis:
    """A `threshold` of 0 gives the sections, 1 the larger parts, and -1 the subsections too.

    The study scores these cuts under the model's name, so ours never stand in for an answer.
    """
    server = server_at(writer, writer_model, writer_context)
    return analysis_of(passage, outline_of(passage, server, may_stand_in=False), threshold)
