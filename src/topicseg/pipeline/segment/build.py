"""Builds the segments of a result, and those of the other positions of its page's slider."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from copy import copy
from itertools import islice

import numpy as np

from topicseg.core.errors import TopicsegError, collected_warnings
from topicseg.core.options import MAX_DETAIL, title_from
from topicseg.core.results import Alternative, Segment, SegmentedText
from topicseg.core.segmentation import Entry, Segmentation
from topicseg.document.locator import Locator
from topicseg.features.naming import Name, Namer
from topicseg.pipeline.segment.analyse import AnalysedText
from topicseg.pipeline.segment.corrected import splits_of
from topicseg.pipeline.segment.limits import chosen_splits, count_for
from topicseg.pipeline.segment.request import SegmentRequest
from topicseg.pipeline.segment.sizes import overlap_start
from topicseg.pipeline.segment.titles import from_headings, from_outline, listed
from topicseg.pipeline.units import LONG_PAUSE

# --- Lists the reasons for a cut, such as "a heading", which a reader can check in the text.

_BLIND = {"even": "the method cuts at even steps", "random": "the method cuts at random"}
_SHOWN_TERMS = 3
_WEAK = 0.25


def _own_words(namer: Namer, span: range, others: range) -> str:
    """List the words that recur in the units of `span` and are in none of the `others`."""
    counts = namer.document_counts(span.start, span.stop)
    own = (term for term, n in counts.most_common() if n > 1 and not namer.is_used(term, others))
    return ", ".join(namer.form(term, span) for term in islice(own, _SHOWN_TERMS))


def reasons_for(
    text: AnalysedText, before: int, cut: int, after: int, unforced: Collection[int]
) -> tuple[str, ...]:
    """Explain a cut between two others. The method makes `unforced` cuts with no maximum size."""
    request, units = text.request, text.units
    if request.toc:
        return ("the table of contents",)
    found, is_forced = [], False
    if request.max_size and cut not in unforced:
        joined = text.context.measure.size(units.edges[before], units.edges[after])
        is_forced = joined > text.context.largest
    if is_forced:
        found.append("the size limit")
    elif request.method in _BLIND:
        return (_BLIND[request.method],)
    if units.at_heading[cut]:
        found.append("a heading")
    if units.pauses[cut] >= LONG_PAUSE / 2:
        found.append(f"a pause of {round(units.silences[cut], 1):g} s")
    if units.at_new_speaker[cut] and request.unit != "turn":
        found.append("a change of speaker")
    if not is_forced or text.strengths[cut] >= _WEAK:
        if ended := _own_words(text.namer, range(before, cut), range(cut, len(units.starts))):
            found.append(f"words not used again: {ended}")
        if begun := _own_words(text.namer, range(cut, after), range(cut)):
            found.append(f"words not used before: {begun}")
    return tuple(found)


# --- Turns segmentations into `Segment` results, with their titles, offsets and reasons.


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
        if max(context.measure.size(start, end) + frame, context.least_size(start, end)) <= largest:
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
        place.update(start=reach, text=text.content.given_text(reach, end))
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


# --- Cuts a text again more coarsely and more finely, for the slider on its page.

_STEPS = (-2, -1, 1, 2)  # each doubles or halves the number of segments


def _option(request: SegmentRequest) -> str:
    return f"--segments {request.segments}" if request.segments else f"--detail {request.detail:g}"


def _neighbours(request: SegmentRequest) -> Iterator[SegmentRequest]:
    for step in _STEPS:
        other = copy(request)
        if request.segments:
            other.segments = max(1, round(request.segments * 2**step))
        elif abs(request.detail + step) <= MAX_DETAIL:
            other.detail = request.detail + step
        yield other


def _written_titles(document: SegmentedText, model: str) -> list[Entry]:
    """Return the writer's titles as an outline, so that other cuts can reuse them."""
    return [Entry(s.start + s.overlap, 1, s.title if s.title_by == model else "") for s in document]


def alternatives(document: SegmentedText) -> list[Alternative]:
    """Return the text's cuts from coarse to fine, or none if its page has no slider."""
    if document._analyse is None:
        return []
    text = document._analyse()
    by_count = {len(document): Alternative(_option(text.request), document.segments, is_own=True)}
    for request in _neighbours(text.request):
        try:
            with collected_warnings() as doubts:
                segments = segments_of(text, request)
        except TopicsegError:  # the text or its limits do not allow that many
            continue
        if doubts:
            continue
        if request.server and not text.outline:
            model = request.server.model
            segments = from_outline(_written_titles(document, model), segments, model)
        by_count.setdefault(len(segments), Alternative(_option(request), segments))
    return [by_count[count] for count in sorted(by_count)] if len(by_count) > 1 else []
