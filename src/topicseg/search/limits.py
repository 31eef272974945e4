"""Finds the best split whose segments all lie between a smallest and a largest size."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from topicseg.arrays import Array, prefix_sums
from topicseg.search.optimal import traced_back
from topicseg.segmentation import Segmentation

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

    def best(self, cut_gains: Array) -> Segmentation | None:
        """Return the allowed split with the highest total gain, or None if no split is allowed."""
        sums, gains = prefix_sums(self.sizes), [*cut_gains.tolist(), 0.0]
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
        return None if totals[-1] == -np.inf else traced_back(starts)

    def best_with_count(self, cut_gains: Array, count: int) -> Segmentation | None:
        """Return the best split with `count` segments, by bisecting on a bonus for each cut."""
        low, high = -4.0 * len(cut_gains), 4.0 * len(cut_gains)
        for _ in range(_BISECTIONS):
            bonus = (low + high) / 2
            split = self.best(cut_gains + bonus)
            if split is None or split.count == count:
                return split
            low, high = (bonus, high) if split.count < count else (low, bonus)
        return None
