"""From a method's analysis to the splits that a request asks for, within its limits."""

import warnings
from dataclasses import dataclass

import numpy as np

from topicseg.arrays import Array
from topicseg.errors import TopicsegError
from topicseg.pipeline.request import Request
from topicseg.pipeline.sizes import Ruler
from topicseg.pipeline.units import Units
from topicseg.segmentation import Segmentation
from topicseg.segmenters._search.analysis import Analysis
from topicseg.segmenters._search.limits import Limits, limited, nested

FEWEST_CHAPTERS, SHORTEST_CHAPTER = 3, 10  # YouTube's rules; seconds
_LEAST_SUBTOPIC_WORDS = 30


def count_for(analysis: Analysis, request: Request) -> int | None:
    if request.segments:
        if request.segments > analysis.size:
            asked = f"{request.segments} segments were asked for"
            warnings.warn(f"{asked}, but the text has only {analysis.size} units.", stacklevel=6)
        return min(request.segments, analysis.size)
    if not request.detail:
        return None
    wanted = analysis.split().count * 2**request.detail
    return int(np.clip(np.ceil(wanted) if request.detail > 0 else round(wanted), 1, analysis.size))


def _chapters(analysis: Analysis, units: Units, proposed: Segmentation) -> Segmentation:
    seconds = Ruler(units.content, "seconds").shares(units)
    seconds[0] += units.content.times[0].start  # the first chapter starts at 0:00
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
    ruler: Ruler
    request: Request

    @property
    def _largest(self) -> float:
        """For a segment's own text, to which the overlap is added."""
        return (self.request.max_size or np.inf) - self.request.overlap

    def _limits(self, smallest: float) -> Limits:
        overhead = self.ruler.overhead
        largest = self._largest - overhead
        return Limits(self.ruler.shares(self.units).clip(max=largest), smallest - overhead, largest)

    def _within_maximum(self, split: Segmentation, edges: list[int]) -> Segmentation:
        """Tokens need not add up over units, so each segment is measured whole, and cut if over."""
        cuts, pending, evidence = list(split.cuts), list(split.spans), self.analysis.evidence()
        while pending:
            first, stop = pending.pop()
            if stop - first > 1 and self.ruler.size(edges[first], edges[stop]) > self._largest:
                margin = (stop - first) // 4 + 1
                cuts.append(
                    first + margin + int(evidence[first + margin : stop - margin + 1].argmax())
                )
                pending += [(first, cuts[-1]), (cuts[-1], stop)]
        return Segmentation.at(split.size, cuts)

    def splits(self, words: Array) -> list[Segmentation]:
        """Coarse to fine."""
        request, count = self.request, count_for(self.analysis, self.request)
        limits = self._limits(request.min_size or 0)
        if request.min_size and request.max_size and not request.segments:
            is_short = limits.sizes.sum() < limits.smallest
            if not is_short and limits.best(np.zeros(self.analysis.size)) is None:
                warnings.warn("Not every segment can reach the minimum size.", stacklevel=6)
                limits = self._limits(0)
        substance = Limits(words, _LEAST_SUBTOPIC_WORDS)
        found = nested(
            self.analysis, limits, count, request.levels, substance, bool(request.segments)
        )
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
