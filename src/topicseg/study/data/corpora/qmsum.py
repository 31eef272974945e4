"""Meetings with QMSum's topics: a turn is a unit."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from topicseg.core.errors import TopicsegError
from topicseg.core.segmentation import Segmentation
from topicseg.numeric.arrays import Positive
from topicseg.study.data.corpora import Record, field, read_records, stable_rank
from topicseg.study.data.corpus import Document

_TAG = re.compile(r"\{[^}]*\}")  # such as {vocalsound}


def _first_turn(span: Any, turns: int) -> int:
    if not (isinstance(span, list) and span and str(span[0]).isdecimal() and int(span[0]) < turns):
        raise TopicsegError(f"The span {span!r:.60} starts at none of its {turns} turns.")
    return int(span[0])


def turns_by_topic(meeting: Record) -> list[list[Record]]:
    """Cut at the start of every span. A turn that is in none stays with the segment before it."""
    turns, topics = field(meeting, "meeting_transcripts", list), field(meeting, "topic_list", list)
    spans = (span for topic in topics for span in field(topic, "relevant_text_span", list))
    gold = Segmentation.at(len(turns), {_first_turn(span, len(turns)) for span in spans} - {0})
    return [turns[start:end] for start, end in gold.spans]


def said_in(turn: Record) -> str:
    return " ".join(_TAG.sub("", field(turn, "content", str)).split())


def _document(name: str, meeting: Record) -> Document:
    sections = [list(filter(None, map(said_in, turns))) for turns in turns_by_topic(meeting)]
    return Document.of_sections(name, sections)


def read(files: Mapping[str, bytes], *, sample: Positive | None = None) -> list[Document]:
    """`sample` takes so many meetings, always the same, and sets the makers' split aside."""
    # The makers' folders hold each meeting three times. A copy of a scored one must not be dev.
    scored_last = sorted(read_records(files, _document), key=lambda meeting: not meeting.dev)
    meetings = list({meeting.units: meeting for meeting in scored_last}.values())
    if sample is None:
        return meetings
    meetings.sort(key=lambda meeting: stable_rank(meeting.name))
    return [replace(meeting, dev=False) for meeting in meetings[:sample]]
