"""The coarser and finer cuts of a segmented text, with the option that gives each."""

import warnings
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from topicseg.errors import TopicsegError
from topicseg.pipeline.options import MAX_DETAIL
from topicseg.pipeline.request import Request
from topicseg.results import Segment, SegmentedText

_STEPS = (-2, -1, 1, 2)  # each doubles or halves the number of segments


class Choice(NamedTuple):
    option: str
    segments: tuple[Segment, ...]
    is_own: bool = False


def _option(request: Request) -> str:
    return f"--segments {request.segments}" if request.segments else f"--detail {request.detail:g}"


def _neighbours(request: Request) -> Iterator[Request]:
    for step in _STEPS:
        other = copy(request)
        if request.segments:
            other.segments = max(1, round(request.segments * 2**step))
        elif abs(request.detail + step) <= MAX_DETAIL:
            other.detail = request.detail + step
        yield other


def choices(document: SegmentedText) -> list[Choice]:
    """Coarse to fine. There are none for a text in levels, which shows its own."""
    if document._reading is None or document._reading.request.levels > 1:
        return []
    reading = replace(document._reading)  # its analysis is large, and must not stay in the result
    by_count = {len(document): Choice(_option(reading.request), document.segments, is_own=True)}
    for request in _neighbours(reading.request):
        with warnings.catch_warnings(action="error", category=UserWarning):
            try:
                segments = reading.segments(request)
            except (TopicsegError, UserWarning):  # the text or its limits do not allow that many
                continue
        by_count.setdefault(len(segments), Choice(_option(request), segments))
    return [by_count[count] for count in sorted(by_count)] if len(by_count) > 1 else []
