"""Sizes that always hold, and levels of detail, on top of any segmenter."""

from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from topicseg.arrays import Array, prefix_sums
from topicseg.errors import TopicsegError
from topicseg.segmentation import Segmentation
from topicseg.segmenters._search.analysis import Analysis

_BISECTIONS = 70


@dataclass(frozen=True)
class Limits:
    sizes: Array  # of each unit
    smallest: float = 0
    largest: float = np.inf
    # For each unit, what counts toward the largest size if a segment opens or ends with it.
    before: Array | float = 0
    after: Array | float = 0

    def within(self, start: int, end: int) -> "Limits":
        before, after = (
            np.broadcast_to(x, len(self.sizes))[start:end] for x in (self.before, self.after)
        )
        return Limits(self.sizes[start:end], self.smallest, self.largest, before, after)

    def allow(self, split: Segmentation) -> bool:
        edges, (firsts, stops) = prefix_sums(self.sizes), np.array(list(split.spans)).T
        outer = (edges[1:] + self.after)[stops - 1] - (edges[:-1] - self.before)[firsts]
        # A text that is shorter than the minimum can only stay whole.
        is_long_enough = split.count == 1 or (edges[stops] - edges[firsts]).min() >= self.smallest
        return bool(outer.max() <= self.largest and is_long_enough)

    def best(self, worth: Array) -> Segmentation | None:
        """The allowed split whose cuts are worth the most, if there is one."""
        sums, gains = prefix_sums(self.sizes), [*worth.tolist(), 0.0]
        edges, lefts, rights = (
            x.tolist() for x in (sums, sums[:-1] - self.before, sums[1:] + self.after)
        )
        totals, starts = [0.0], [0]
        usable: deque[int] = deque()  # starts that are near enough and far enough, best first
        waiting = 0
        for end in range(1, len(edges)):
            while waiting < end and edges[end] - edges[waiting] >= self.smallest:
                while usable and totals[usable[-1]] <= totals[waiting]:
                    usable.pop()
                usable.append(waiting)
                waiting += 1
            while usable and rights[end - 1] - lefts[usable[0]] > self.largest:
                usable.popleft()
            totals.append(totals[usable[0]] + gains[end] if usable else -np.inf)
            starts.append(usable[0] if usable else 0)
        if totals[-1] == -np.inf:
            return None
        cuts = [starts[-1]]
        while cuts[-1]:
            cuts.append(starts[cuts[-1]])
        return Segmentation.at(len(worth), cuts[:-1])

    def best_with_count(self, worth: Array, count: int) -> Segmentation | None:
        """The best total is concave in the count, so some bonus for each cut reaches any count."""
        low, high = -4.0 * len(worth), 4.0 * len(worth)
        for _ in range(_BISECTIONS):
            bonus = (low + high) / 2
            split = self.best(worth + bonus)
            if split is None or split.count == count:
                return split
            low, high = (bonus, high) if split.count < count else (low, bonus)
        return None


def _ranks(evidence: Array) -> Array:
    return np.searchsorted(np.sort(evidence), evidence) / max(len(evidence) - 1, 1)


def strengths(analysis: Analysis) -> Array:
    """From 0 to 1: the chance of a cut within one unit or, failing that, the rank of the gap."""
    evidence = analysis.evidence().copy()
    if not analysis.evidence_is_probability:
        return np.pad(_ranks(evidence[1:]), (1, 0))
    evidence[0] = 0
    return sliding_window_view(np.pad(evidence, 1), 3).sum(axis=1).clip(0, 1)


def _worth(analysis: Analysis, proposed: Segmentation) -> Array:
    """Proposed cuts are gains and other gaps are costs, so that limits change little."""
    evidence = analysis.evidence()
    is_peak = evidence >= sliding_window_view(np.pad(evidence, 2, "edge"), 5).max(axis=1)
    # Without ties, each count is the only best one for some bonus.
    jitter = np.random.default_rng(0).random(analysis.size)
    worth = 0.5 * _ranks(evidence) + 0.25 * is_peak + 1e-4 * jitter - 1.5
    worth[list(proposed.cuts)] += 2.5
    return worth


def limited(
    analysis: Analysis, limits: Limits, count: int | None, exact: bool = True
) -> Segmentation:
    proposed = analysis.split(count)
    count = count if exact else None
    if limits.allow(proposed):
        return proposed
    if not count and limits.sizes.sum() < limits.smallest:
        return Segmentation(analysis.size)
    worth = _worth(analysis, proposed)
    split = limits.best_with_count(worth, count) if count else limits.best(worth)
    if split is None:
        wanted = f"{count} segments" if count else "segments"
        raise TopicsegError(
            f"The text (size {limits.sizes.sum()}, in {analysis.size} units) cannot be cut into "
            f"{wanted} of size {limits.smallest:g} to {limits.largest:g}. Widen the limits"
            f"{' or drop the count' if count else ''}."
        )
    return split


def _subdivided(
    analysis: Analysis, limits: Limits, substance: Limits, coarse: Segmentation, count: int
) -> Segmentation:
    worth = _worth(analysis, analysis.split(count))
    cuts = list(coarse.cuts)
    for start, end in coarse.spans:
        inside = worth[start:end].copy()
        # A cut near a coarser one is the same cut, placed otherwise.
        margin = max(1, analysis.size // count // 8)
        inside[: margin + 1] = inside[-margin:] = -1
        weighty = substance.within(start, end).best(inside)
        inside[np.setdiff1d(np.arange(end - start), weighty.cuts if weighty else ())] = -np.inf
        if part := limits.within(start, end).best(inside):
            cuts += [start + cut for cut in part.cuts]
    return Segmentation.at(analysis.size, cuts)


def nested(
    analysis: Analysis,
    limits: Limits,
    count: int | None,
    levels: int,
    substance: Limits,
    exact: bool,
) -> list[Segmentation]:
    """Coarse to fine. The first level has `count` segments; the last, as many as come naturally.

    A count that is not `exact` gives way to the limits. `substance` keeps subtopics from being
    tiny.
    """
    if levels == 1:
        return [limited(analysis, limits, count, exact)]
    natural = analysis.split().count
    top = count or (max(2, round(natural ** (1 / levels))) if natural > 1 else 1)
    finest = min(analysis.size, max(natural, top * 2 ** (levels - 1) if top > 1 else 1))
    first = analysis.split(top)
    splits = [first if limits.allow(first) else limited(analysis, limits, count, exact)]
    for size in np.geomspace(top, finest, levels)[1:]:
        splits.append(_subdivided(analysis, limits, substance, splits[-1], round(size)))
    return splits
