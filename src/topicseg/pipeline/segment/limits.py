"""Chooses the splits that meet a request's count, sizes, levels and chapter rules."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from topicseg.core.errors import TopicsegError, warn
from topicseg.core.segmentation import Segmentation
from topicseg.document.transcript import FEWEST_CHAPTERS, SHORTEST_CHAPTER, clock_origin
from topicseg.numeric.arrays import Array, ranks
from topicseg.numeric.search import Limits
from topicseg.pipeline.segment.analyse import AnalysedText
from topicseg.pipeline.segment.request import SegmentRequest
from topicseg.pipeline.segment.sizes import SizeMeasure
from topicseg.pipeline.units import Units
from topicseg.segmenters.base import Analysis

# --- Applies size limits and nested levels of detail to the analysis of any segmenter.


def _cut_gains(analysis: Analysis, proposed: Segmentation) -> Array:
    """Score each gap, with only the proposed cuts above 0, so that size limits move few cuts."""
    evidence = analysis.evidence()
    is_peak = evidence >= sliding_window_view(np.pad(evidence, 2, "edge"), 5).max(axis=1)
    # Break ties, so that the search over a bonus for each cut can reach every count.
    jitter = np.random.default_rng(0).random(analysis.size)
    gains = 0.5 * ranks(evidence) + 0.25 * is_peak + 1e-4 * jitter - 1.5
    gains[list(proposed.cuts)] += 2.5
    return gains


def limited(
    analysis: Analysis, limits: Limits, count: int | None, exact: bool = True
) -> Segmentation:
    proposed = analysis.split(count)
    count = count if exact else None
    if limits.allow(proposed):
        return proposed
    if not count and limits.sizes.sum() < limits.smallest:
        return Segmentation(analysis.size)
    gains = _cut_gains(analysis, proposed)
    split = limits.best_with_count(gains, count) if count else limits.best(gains)
    if split is None:
        wanted = f"{count} segments" if count else "segments"
        raise TopicsegError(
            f"The text (size {limits.sizes.sum()}, in {analysis.size} units) cannot be cut into "
            f"{wanted} of size {limits.smallest:g} to {limits.largest:g}. Widen the limits"
            f"{' or drop the count' if count else ''}."
        )
    return split


def _subdivided(
    analysis: Analysis, limits: Limits, subtopic_limits: Limits, coarse: Segmentation, count: int
) -> Segmentation:
    gains = _cut_gains(analysis, analysis.split(count))
    cuts = list(coarse.cuts)
    for start, end in coarse.spans:
        inside = gains[start:end].copy()
        # A cut close to a coarser one marks the same change of topic, so it is discouraged.
        margin = max(1, analysis.size // count // 8)
        inside[: margin + 1] = inside[-margin:] = -1
        long_enough = subtopic_limits.within(start, end).best(inside)
        allowed = long_enough.cuts if long_enough else ()
        inside[np.setdiff1d(np.arange(end - start), allowed)] = -np.inf
        if part := limits.within(start, end).best(inside):
            cuts += [start + cut for cut in part.cuts]
    return Segmentation.at(analysis.size, cuts)


def nested(
    analysis: Analysis,
    limits: Limits,
    count: int | None,
    levels: int,
    subtopic_limits: Limits,
    exact: bool,
) -> list[Segmentation]:
    """Return a split for each level, coarse to fine. The first has `count` segments.

    A count that is not `exact` gives way to the limits. `subtopic_limits` keeps subtopics from
    being tiny.
    """
    if levels == 1:
        return [limited(analysis, limits, count, exact)]
    natural = analysis.split().count
    top = count or (max(2, round(natural ** (1 / levels))) if natural > 1 else 1)
    finest = min(analysis.size, max(natural, top * 2 ** (levels - 1) if top > 1 else 1))
    counts = [round(size) for size in np.geomspace(top, finest, levels)]
    if own := [n for n in analysis.level_counts if n > (count or 0)]:
        given = [count, *own] if count else own
        doubled = [min(given[-1] * 2**n, analysis.size) for n in range(1, levels)]
        counts = (given + doubled)[:levels]
    first = analysis.split(counts[0])
    splits = [first if limits.allow(first) else limited(analysis, limits, count, exact)]
    for size in counts[1:]:
        splits.append(_subdivided(analysis, limits, subtopic_limits, splits[-1], size))
    return splits


# --- Turns a request into those limits.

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
    """Reserve room for each segment's headings, fences and names, if its first unit leaves any."""
    marks = [text.context.within(*span) for span in pairwise(text.units.edges)]
    sizes = (limits.sizes + marks).clip(max=limits.largest)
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
        has_frames = any(b.level or b.body or b.is_bare_code for b in text.content.blocks)
        if request.max_size and (has_frames or text.content.unlabelled_turns):
            return within(_with_context(text, limits))
    return within(limits)


def _further_cuts(text: AnalysedText, split: Segmentation) -> list[int]:
    """Cut any segment that is still too large, since the tokens of units need not add up."""
    cuts, pending, evidence = [], split.spans, text.analysis.evidence()
    context, edges = text.context, text.units.edges
    while pending:
        first, stop = pending.pop()
        if stop - first > 1 and context.least_size(edges[first], edges[stop]) > context.largest:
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
