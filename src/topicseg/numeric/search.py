"""Finds the best split of a text, with or without limits on its segments' sizes."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from math import log

import numpy as np

from topicseg.core.segmentation import Segmentation
from topicseg.numeric.arrays import Array, prefix_sums
from topicseg.numeric.bands import at_starts

# --- Finds the best split, and the probability of each cut, from a band of segment scores.

# Past this many table cells, an exact count is reached through the penalty instead.
_EXACT_COUNT_CELLS = 200_000_000
_SEARCH_ROUNDS, _LEVELS_A_ROUND = 4, 7


def _best_prefixes(scores: Array, penalty: float) -> tuple[Array, list[int]]:
    """Return the best total for each prefix, and the start of that prefix's last segment."""
    size, width = scores.shape
    # Stored backwards, so that the prefixes before a unit line up with its row of the band.
    totals = np.full(size + width, -np.inf)
    totals[size] = 0
    starts = [0]
    for last, row in enumerate(scores):
        options = totals[size - last : size - last + width] + row
        back = int(options.argmax())
        totals[size - last - 1] = options[back] - penalty
        starts.append(last - back)
    return totals[size::-1], starts


def traced_back(starts: Sequence[int]) -> Segmentation:
    """Follow the back pointers. `starts[n]` opens the last segment of the first n units."""
    cuts = [starts[-1]]
    while cuts[-1]:
        cuts.append(starts[cuts[-1]])
    return Segmentation.at(len(starts) - 1, cuts[:-1])


def best_split(scores: Array, penalty: float = 0.0) -> Segmentation:
    """Return the split with the highest total score, less `penalty` for each segment."""
    return traced_back(_best_prefixes(scores, penalty)[1])


def best_splits(scores: Array, penalties: Sequence[float]) -> list[Segmentation]:
    """Return `best_split` at each penalty, in one pass over the text."""
    size, width = scores.shape
    costs, each = np.array(penalties), np.arange(len(penalties))
    totals = np.full((len(costs), size + width), -np.inf)
    totals[:, size] = 0
    starts = np.zeros((size + 1, len(costs)), int)
    for last, row in enumerate(scores):
        options = totals[:, size - last : size - last + width] + row
        back = options.argmax(axis=1)
        totals[:, size - last - 1] = options[each, back] - costs
        starts[last + 1] = last - back
    return [traced_back(column) for column in starts.T.tolist()]


def cut_margins(scores: Array, penalty: float = 0.0) -> Array:
    """For each gap, return the best total with a cut there, minus the best total overall."""
    size, width = scores.shape
    before = _best_prefixes(scores, penalty)[0]
    after = np.full(size + 1, -np.inf)
    after[size] = 0
    for last in range(size - 1, -1, -1):
        first = max(0, last - width + 1)
        options = scores[last, last - first :: -1] + (after[last + 1] - penalty)
        np.maximum(after[first : last + 1], options, out=after[first : last + 1])
    return (before + after - before[size])[:size]


def _count_by_penalty(scores: Array, count: int) -> Segmentation:
    low, high = -20.0, 20.0  # on an arcsinh scale, which spans every penalty that matters
    finer = best_split(scores, np.sinh(low))
    for _ in range(_SEARCH_ROUNDS):
        levels = np.linspace(low, high, _LEVELS_A_ROUND + 2)[1:-1]
        for level, split in zip(levels, best_splits(scores, np.sinh(levels).tolist()), strict=True):
            if split.count == count:
                return split
            if split.count < count:
                high = level
                break
            low, finer = level, split
    return strongest(cut_margins(scores, np.sinh(high)), count, finer.cuts)


def best_with_count(scores: Array, count: int) -> Segmentation:
    """Return the highest-scoring split into exactly `count` segments."""
    size, width = scores.shape
    if count * width < size or count * scores.size > _EXACT_COUNT_CELLS:
        return _count_by_penalty(scores, count)
    totals = np.concatenate([[0.0], np.full(size, -np.inf)])
    backs = []
    for _ in range(count):
        options = at_starts(totals[:-1], width, -np.inf) + scores
        backs.append(options.argmax(axis=1))
        totals = np.concatenate([[-np.inf], options[np.arange(size), backs[-1]]])
    cuts = [size]
    for back in backs[:0:-1]:
        cuts.append(cuts[-1] - 1 - back[cuts[-1] - 1])
    return Segmentation.at(size, cuts[1:])


def segment_posteriors(scores: Array) -> tuple[Array, Array]:
    """Read scores as log weights. Returns P(segment) as a band, and P(a segment opens) by unit."""
    size, width = scores.shape
    totals = np.full(size + width, -np.inf)
    totals[size] = 0
    shares, ones = np.empty(scores.shape, np.float32), np.ones(width, np.float32)
    for last, row in enumerate(scores):
        options = totals[size - last : size - last + width] + row
        top = options[options.argmax()]
        # The floor keeps the shares out of the subnormal range, where arithmetic is slow.
        np.exp(np.maximum(options - top, -30, out=shares[last]), out=shares[last])
        totals[size - last - 1] = top + log(shares[last].dot(ones))
    shares /= shares.sum(axis=1, keepdims=True)
    opens = np.zeros(size + width, np.float32)
    opens[0] = 1
    for last in range(size - 1, -1, -1):
        row = shares[last]
        row *= opens[size - last - 1]
        opens[size - last : size - last + width] += row
    return shares, opens[size:0:-1].astype(float)


def even_split(size: int, count: int) -> Segmentation:
    return Segmentation.at(size, np.arange(1, count) * size // count)


def strongest(evidence: Array, count: int, preferred: Sequence[int] | Array) -> Segmentation:
    """Make `count` segments, from the best `preferred` cuts and then the best other gaps."""
    gaps = np.arange(1, len(evidence))
    order = np.lexsort((-evidence[gaps], ~np.isin(gaps, preferred)))
    return Segmentation.at(len(evidence), gaps[order[: count - 1]])


# --- Finds the best split whose segments all lie between a smallest and a largest size.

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
