"""The evidence for a cut, in words."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from topicseg.features.naming import Namer
from topicseg.pipeline.request import Request
from topicseg.pipeline.units import LONG_PAUSE, Units

_BLIND = {"even": "the method cuts at even steps", "random": "the method cuts at random"}
_SHOWN_TERMS, _REACH = 3, 25  # units on each side
_WEAK = 0.25


@dataclass(frozen=True)
class Explainer:
    units: Units
    namer: Namer
    request: Request
    strengths: list[float]
    unforced: Collection[int]  # the cuts that the method makes with no limit on size

    def _changes(self, before: int, cut: int, after: int) -> list[str]:
        """The terms that one side keeps using and the other never does."""
        left = self.namer.spread(max(before, cut - _REACH), cut)
        right = self.namer.spread(cut, min(after, cut + _REACH))
        whole_left, whole_right = self.namer.spread(before, cut), self.namer.spread(cut, after)
        found = []
        for verb, near, other in (("end", left, whole_right), ("begin", right, whole_left)):
            own = [term for term, n in near.most_common() if n > 1 and term not in other]
            if own:
                found.append(
                    f"words that {verb} here: {', '.join(map(self.namer.form, own[:_SHOWN_TERMS]))}"
                )
        return found

    def of(self, before: int, cut: int, after: int) -> tuple[str, ...]:
        request, units = self.request, self.units
        is_forced = cut not in self.unforced and bool(request.max_size or request.min_size)
        found = ["the size limit"] if is_forced else []
        if request.method in _BLIND or request.method == "no_boundary":
            return (*found, _BLIND.get(request.method, "the count that was asked for"))
        found += ["a heading"] if units.at_heading[cut] else []
        found += [f"a pause of {np.ceil(units.pauses[cut]):.0f} s"] * bool(
            units.pauses[cut] >= LONG_PAUSE / 2
        )
        found += ["a new speaker"] if units.at_new_speaker[cut] and request.unit != "turn" else []
        if not is_forced or self.strengths[cut] >= _WEAK:
            found += self._changes(before, cut, after)
        return tuple(found or ["the likeliest place for a topic of the usual length to end"])
