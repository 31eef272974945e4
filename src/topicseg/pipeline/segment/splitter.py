"""Chooses the splits that meet a request's count, sizes, levels and chapter rules."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import numpy as np

from topicseg.document.cues import FEWEST_CHAPTERS, SHORTEST_CHAPTER, clock_origin
from topicseg.errors import TopicsegError, warn
from topicseg.pipeline.segment.analysed import AnalysedText
from topicseg.pipeline.segment.levels import limited, nested
from topicseg.pipeline.segment.request import SegmentRequest
from topicseg.pipeline.segment.sizes import SizeMeasure
from topicseg.pipeline.units import Units
from topicseg.search.limits import Limits
from topicseg.segmentation import Segmentation
from topicseg.segmenters.base import Analysis

_LEAST_SUBTOPIC_WORDS = 30
# In a conversation the greetings differ most from the rest, and would take one of the few cuts.
_LEAST_SHARE_OF_MEAN = 0.2


def count_for(analysis: Analysis, request: SegmentRequest) -> int | None:
    if request.segments:
        return min(request.segments, analysis.size)
    if not request.detail:
        return None
    wanted = analysis.split().count * 2**request.detail
    return int(np.clip(np.ceil(wanted) if request.detail > 0 else round(wanted), 1, analysis.size))


def _chapters(analysis: Analysis, units: Units, proposed: Segmentation) -> Segmentation:
    seconds = SizeMeasure(units.content, "seconds").shares(units)
    first_start = units.content.times[0].start
    seconds[0] += first_start - clock_origin(first_start)  # the first chapter starts at 0:00
    limits = Limits(seconds, SHORTEST_CHAPTER)
    if proposed.count >= FEWEST_CHAPTERS and limits.allow(proposed):
        return proposed
    most = limits.best(np.ones(analysis.size))
    if most is None or most.count < FEWEST_CHAPTERS:
        raise TopicsegError(
            f"The recording ({seconds.sum():.0f} s) is too short for YouTube, which needs "
            f"{FEWEST_CHAPTERS} chapters of at least {SHORTEST_CHAPTER} seconds each."
        )
    return limited(analysis, limits, min(max(proposed.count, FEWEST_CHAPTERS), most.count))


def _limits(text: AnalysedText, smallest: float) -> Limits:
    measure = text.context.measure
    largest = text.context.largest - measure.overhead
    sizes = measure.shares(text.units).clip(max=largest)
    return Limits(sizes, smallest - measure.overhead, largest)


def _with_context(text: AnalysedText, limits: Limits) -> Limits:
    """Reserve room for each segment's headings and fences, if its first unit leaves any."""
    fences = [text.context.within(*span) for span in pairwise(text.units.edges)]
    sizes = (limits.sizes + fences).clip(max=limits.largest)
    room = limits.largest - sizes
    after = np.minimum(list(map(text.context.after, text.units.edges[1:])), room)
    before = np.minimum(list(map(text.context.before, text.units.starts)), room - after)
    return replace(limits, sizes=sizes, before=before, after=after)


def _nested(text: AnalysedText, request: SegmentRequest, limits: Limits) -> list[Segmentation]:
    """Return a split for each level. Stricter limits than the user's are tried first."""

    def within(limits: Limits) -> list[Segmentation]:
        count, is_exact = count_for(text.analysis, request), bool(request.segments)
        subtopic_limits = Limits(text.words, _LEAST_SUBTOPIC_WORDS)
        return nested(text.analysis, limits, count, request.levels, subtopic_limits, is_exact)

    with suppress(TopicsegError):  # a count or a minimum may rule the stricter ones out
        if request.segments and text.content.turns and not (request.min_size or request.max_size):
            least = _LEAST_SHARE_OF_MEAN * text.words.sum() / request.segments
            return within(Limits(text.words, least))
        if request.max_size and any(
            b.level or b.body or b.is_bare_code for b in text.content.blocks
        ):
            return within(_with_context(text, limits))
    return within(limits)


def _further_cuts(text: AnalysedText, split: Segmentation) -> list[int]:
    """Cut any segment that is still too large, since the tokens of units need not add up."""
    cuts, pending, evidence = [], split.spans, text.analysis.evidence()
    context, edges = text.context, text.units.edges
    while pending:
        first, stop = pending.pop()
        if stop - first > 1 and context.measure.size(edges[first], edges[stop]) > context.largest:
            margin = (stop - first) // 4 + 1
            cuts.append(first + margin + int(evidence[first + margin : stop - margin + 1].argmax()))
            pending += [(first, cuts[-1]), (cuts[-1], stop)]
    return cuts


def chosen_splits(text: AnalysedText, request: SegmentRequest) -> list[Segmentation]:
    """Return a split for each level, coarse to fine."""
    size = text.analysis.size
    if request.segments and request.segments > size:
        warn(f"{request.segments} segments were asked for, but the text has only {size} units.")
    limits = _limits(text, request.min_size or 0)
    if request.min_size and request.max_size and not request.segments:
        is_short = limits.sizes.sum() < limits.smallest
        if not is_short and limits.best(np.zeros(size)) is None:
            warn("Not every segment can reach the minimum size.")
            limits = _limits(text, 0)
    found = _nested(text, request, limits)
    if request.chapters:
        top = _chapters(text.analysis, text.units, found[0])
        if top != found[0]:
            if request.segments and top.count != request.segments:
                warn(f"YouTube's rules give {top.count} chapters.")
            found = [top]
    elif request.max_size and request.size_in not in ("words", "chars", "units"):
        further = _further_cuts(text, found[0])
        found = [Segmentation.at(size, {*split.cuts, *further}) for split in found]
    return found
