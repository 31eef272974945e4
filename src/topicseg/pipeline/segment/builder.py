"""Turns segmentations into `Segment` results, with their titles, offsets and reasons."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection

import numpy as np

from topicseg.checks import title_from
from topicseg.document.locator import Locator
from topicseg.features.naming import Name
from topicseg.pipeline.segment.analysed import AnalysedText
from topicseg.pipeline.segment.corrected import splits_of
from topicseg.pipeline.segment.reasons import reasons_for
from topicseg.pipeline.segment.request import SegmentRequest
from topicseg.pipeline.segment.sizes import overlap_start
from topicseg.pipeline.segment.splitter import chosen_splits, count_for
from topicseg.pipeline.segment.titles import from_headings, from_outline, listed
from topicseg.results import Segment
from topicseg.segmentation import Segmentation


def _title(
    text: AnalysedText, locator: Locator, start: int, end: int, name: Name, parts: list[Segment]
) -> str:
    if headed := from_headings(locator, start, end):
        return headed
    if len(parts) < 2:
        return parts[0].title if parts else name.title
    spans = (
        [bisect_left(text.units.edges, x) for x in (p.start + p.overlap, p.end)] for p in parts
    )
    is_in_all = all(text.namer.document_counts(*span).keys() >= set(name.terms) for span in spans)
    if name.title and is_in_all and name.title not in (part.title for part in parts):
        return name.title
    return listed([part.title for part in parts], [len(part.text) for part in parts])


def _start_with_overlap(text: AnalysedText, floor: int, first: int, end: int) -> int:
    """Return where a segment starts once it repeats all that fits of the one from `floor`."""
    context, largest = text.context, text.request.max_size or np.inf
    for size in range(text.request.overlap, 0, -1):  # tokens may merge differently across the join
        start = overlap_start(context.measure, text.units, floor, first, size)
        frame = context.frame(start, end, overlap=text.units.edges[first] - start)
        if context.measure.size(start, end) + frame <= largest:
            return start
    return text.units.edges[first]


def _level(
    text: AnalysedText, split: Segmentation, finer: list[Segment], unforced: Collection[int]
) -> list[Segment]:
    """Make the segments of one level. `finer` holds those of the level below it."""
    segments, locator, largest = [], Locator(text.content), text.request.max_size
    edges, bounds = text.units.edges, [0, *split.cuts, split.size]
    for i, name in enumerate(text.namer.of_segments(split)):
        first, stop = bounds[i : i + 2]
        start, end = edges[first], edges[stop]
        a, b = (bisect_right(finer, offset, key=lambda s: s.end) for offset in (start, end))
        parts = finer[a:b]
        reach = _start_with_overlap(text, edges[bounds[i - 1]], first, end) if first else start
        place = locator.of(start, end)
        place.update(start=reach, text=text.content.text[reach:end])
        if text.request.titles:
            title = title_from(text.request.titles, text.content.text[start:end])
        else:
            innermost_heading = place["headings"][-1] if place["headings"] else ""
            title = _title(text, locator, start, end, name, parts) or innermost_heading
        framed = text.context.embed_text(reach, end, start - reach, largest or np.inf)
        segments.append(
            Segment(
                **place,
                first_unit=bisect_right(text.counted_starts, start) - 1,
                last_unit=bisect_left(text.counted_starts, end) - 1,
                keywords=name.keywords,
                strength=text.strengths[first] if first else None,
                children=parts[0].children if len(parts) == 1 else tuple(parts),
                title=title,
                reasons=reasons_for(text, bounds[i - 1], first, stop, unforced) if first else (),
                overlap=start - reach,
                embed_text=framed if largest or framed != place["text"] else None,
            )
        )
    return segments


def segments_of(text: AnalysedText, request: SegmentRequest) -> tuple[Segment, ...]:
    """Cut the text. `request` may differ from `text.request` in its count or its detail."""
    splits = splits_of(text.outline, text.units) if request.toc else chosen_splits(text, request)
    count = count_for(text.analysis, request)
    unforced = set(text.analysis.split(count).cuts) if request.max_size else set()
    segments: list[Segment] = []
    for split in reversed(splits):
        segments = _level(text, split, segments, unforced)
    model = request.server.model if request.server and not request.toc else None
    return from_outline(text.outline, segments, model) if text.outline else tuple(segments)
