"""Takes the cuts from a table of contents that the user gives, in place of a segmenter's."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from os import fspath

from topicseg.core.errors import TopicsegError, about
from topicseg.core.segmentation import Entry, Segmentation
from topicseg.document.labels import bytes_over, description_line
from topicseg.document.toc import Places, entries_of, lines_of
from topicseg.document.transcript import SHORTEST_CHAPTER
from topicseg.pipeline.segment.request import SegmentRequest
from topicseg.pipeline.segment.sizes import SizeMeasure
from topicseg.pipeline.units import Units


def _check_sizes(units: Units, starts: dict[int, str], request: SegmentRequest) -> None:
    """Refuse top-level segments that break a size limit. `starts` maps offsets to line names."""
    content = units.content
    measure, places = SizeMeasure(content, request.size_in), Places(content)
    for start, end in pairwise([*starts, len(content.text)]):
        name = starts[start]
        if request.max_size and measure.size(start, end) + request.overlap > request.max_size:
            raise TopicsegError(f"{name}: it is over the maximum size. Divide it.")
        if request.chapters and content.times:
            stop = places.time_at(end) if end < len(content.text) else places.duration
            if stop - places.time_at(start) < SHORTEST_CHAPTER - 1e-6:
                raise TopicsegError(f"{name}: YouTube needs {SHORTEST_CHAPTER} seconds a chapter.")


def _check_description(entries: Sequence[Entry], places: Places) -> None:
    top = (entry for entry in entries if entry.level == 1)
    if over := bytes_over(description_line(places.time_at(e.start), e.title) for e in top):
        raise TopicsegError(f"It is {over:,} bytes too long for a description on YouTube.")


def corrected_outline(units: Units, request: SegmentRequest) -> list[Entry]:
    """Return the entries of the user's table of contents, which start at offsets in the text."""
    with about(fspath(request.toc or "")):
        lines = lines_of(request.toc_text, is_timed=bool(units.content.times))
        entries = entries_of(lines, units.content, units.starts)
        named = zip(entries, lines, strict=True)
        starts = {entry.start: line.name for entry, line in named if entry.level == 1}
        _check_sizes(units, {0: "the text before its first line"} | starts, request)
        if request.chapters:
            _check_description(entries, Places(units.content))
    return entries


def splits_of(outline: Sequence[Entry], units: Units) -> list[Segmentation]:
    """Return a split for each level, coarse to fine."""
    cuts = [(bisect_left(units.starts, entry.start), entry.level) for entry in outline]
    return [
        Segmentation.at(len(units.starts), {cut for cut, level in cuts if cut and level <= deepest})
        for deepest in range(1, max((level for _, level in cuts), default=1) + 1)
    ]
