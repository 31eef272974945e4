"""From a method's analysis to the splits that a request asks for, within its limits."""

import warnings
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from topicseg.arrays import Array
from topicseg.errors import TopicsegError
from topicseg.pipeline.frames import Frames
from topicseg.pipeline.request import Request
from topicseg.pipeline.sizes import Ruler
from topicseg.pipeline.units import Units
from topicseg.segmentation import Segmentation
from topicseg.segmenters._search.analysis import Analysis
from topicseg.segmenters._search.limits import Limits, limited, nested

FEWEST_CHAPTERS, SHORTEST_CHAPTER = 3, 10  # YouTube's rules; seconds
_LEAST_SUBTOPIC_WORDS = 30
# A conversation's greetings are its plainest change of words, and would use up a given count.
_LEAST_SHARE_OF_MEAN = 0.2


def clock_origin(first_start: float) -> float:
    """Times that begin after an hour or more are times of day, and count from the first."""
    return first_start if first_start >= 3600 else 0


def count_for(analysis: Analysis, request: Request) -> int | None:
    if request.segments:
        return min(request.segments, analysis.size)
    if not request.detail:
        return None
    wanted = analysis.split().count * 2**request.detail
    return int(np.clip(np.ceil(wanted) if request.detail > 0 else round(wanted), 1, analysis.size))


def _chapters(analysis: Analysis, units: Units, proposed: Segmentation) -> Segmentation:
    seconds = Ruler(units.content, "seconds").shares(units)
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


@dataclass(frozen=True)
class Splitter:
    analysis: Analysis
    units: Units
    frames: Frames
    request: Request

    def _limits(self, smallest: float) -> Limits:
        ruler = self.frames.ruler
        largest = self.frames.largest - ruler.overhead
        return Limits(
            ruler.shares(self.units).clip(max=largest), smallest - ruler.overhead, largest
        )

    def _with_frames(self, limits: Limits) -> Limits:
        """With room for each segment's frame, as far as its first unit leaves any."""
        room = limits.largest - limits.sizes
        after = np.minimum(list(map(self.frames.after, self.units.edges[1:])), room)
        before = np.minimum(list(map(self.frames.before, self.units.starts)), room - after)
        return replace(limits, before=before, after=after)

    def _nested(self, limits: Limits, words: Array) -> list[Segmentation]:
        request, substance = self.request, Limits(words, _LEAST_SUBTOPIC_WORDS)
        wanted = (
            count_for(self.analysis, request),
            request.levels,
            substance,
            bool(request.segments),
        )
        if (
            request.segments
            and self.units.content.turns
            and not (request.min_size or request.max_size)
        ):
            least = _LEAST_SHARE_OF_MEAN * words.sum() / request.segments
            with suppress(TopicsegError):  # it gives way to the count
                return nested(self.analysis, Limits(words, least), *wanted)
        if request.max_size and any(b.level or b.body for b in self.units.content.blocks):
            with suppress(TopicsegError):  # frames give way to a count and to a minimum
                return nested(self.analysis, self._with_frames(limits), *wanted)
        return nested(self.analysis, limits, *wanted)

    def _within_maximum(self, split: Segmentation, edges: list[int]) -> Segmentation:
        """Tokens need not add up over units, so each segment is measured whole, and cut if over."""
        cuts, pending, evidence = list(split.cuts), list(split.spans), self.analysis.evidence()
        while pending:
            first, stop = pending.pop()
            if (
                stop - first > 1
                and self.frames.ruler.size(edges[first], edges[stop]) > self.frames.largest
            ):
                margin = (stop - first) // 4 + 1
                cuts.append(
                    first + margin + int(evidence[first + margin : stop - margin + 1].argmax())
                )
                pending += [(first, cuts[-1]), (cuts[-1], stop)]
        return Segmentation.at(split.size, cuts)

    def splits(self, words: Array) -> list[Segmentation]:
        """Coarse to fine."""
        request, size = self.request, self.analysis.size
        if request.segments and request.segments > size:
            asked = f"{request.segments} segments were asked for"
            warnings.warn(f"{asked}, but the text has only {size} units.", stacklevel=6)
        limits = self._limits(request.min_size or 0)
        if request.min_size and request.max_size and not request.segments:
            is_short = limits.sizes.sum() < limits.smallest
            if not is_short and limits.best(np.zeros(self.analysis.size)) is None:
                warnings.warn("Not every segment can reach the minimum size.", stacklevel=6)
                limits = self._limits(0)
        found = self._nested(limits, words)
        if request.chapters and (top := _chapters(self.analysis, self.units, found[0])) != found[0]:
            if request.segments and top.count != request.segments:
                warnings.warn(f"YouTube's rules give {top.count} chapters.", stacklevel=6)
            found = [top]
        if (
            request.max_size
            and request.size_in not in ("words", "chars", "units")
            and not request.chapters
        ):
            extra = self._within_maximum(found[0], self.units.edges).cuts
            found = [Segmentation.at(split.size, {*split.cuts, *extra}) for split in found]
        return found
