"""A user's own settings for the default segmenter: how they are fitted, and their file."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from os import PathLike

import numpy as np

from topicseg.learning.examples import Example
from topicseg.segmenters.default.weights import Counting, Settings, shipped
from topicseg.storage import header_of, user_json

_KIND = "fitted"
_LARGEST_WEIGHT = 100
_STEPS, _RATE = 40, 0.02
_PULL = 0.3  # toward the shipped weights; it weakens as examples are added
_DOUBT = 0.3  # the shipped length counts as this many examples
_NEVER = {"one": -20.0}  # log odds


def _own_counting(cases: Sequence, start: Counting) -> Counting:
    """The user's topics are longer or shorter than the usual ones, by one factor."""
    # Where the examples' breaks are clear and rightly counted, they keep deciding.
    as_authored = replace(start, unrelated=_NEVER, undivided=_NEVER)
    candidates = []
    for base in (start, as_authored):
        for shift in np.arange(-4, 4.01, 0.05):
            counting = replace(
                base, length=start.length | {"one": start.length["one"] + float(shift)}
            )
            errors = [c.outlook.log_count(counting) - np.log(c.gold.count) for c in cases]
            candidates.append((float(np.square(errors).sum() + _DOUBT * shift**2), counting))
    return min(candidates, key=lambda candidate: candidate[0])[1]


def fit_own(examples: Sequence[Example]) -> dict[str, Settings]:
    """Settings for each reading that the examples have."""
    from topicseg.learning.counting import case_of  # scipy's optimisers are slow to import
    from topicseg.learning.placement import fit_placement

    found = {}
    for reading in dict.fromkeys(example.evidence.reading for example in examples):
        own = [example for example in examples if example.evidence.reading == reading]
        start, pull = shipped().settings[reading], _PULL / len(own)
        placement = fit_placement([own], start.placement, steps=_STEPS, rate=_RATE, pull=pull)
        counting = _own_counting([case_of(e, placement) for e in own], start.counting)
        found[str(reading)] = replace(start, placement=placement, counting=counting)
    return found


def fitted_json(settings: dict[str, Settings], examples: int) -> str:
    content = {"examples": examples, "settings": {name: asdict(s) for name, s in settings.items()}}
    return json.dumps({**header_of(_KIND), "content": content}, indent=1) + "\n"


def load_fitted(path: str | PathLike[str]) -> dict[str, Settings]:
    with user_json(path, _KIND) as stored:
        settings = {reading: Settings.of(found) for reading, found in stored["settings"].items()}
        groups = (
            g for s in settings.values() for part in asdict(s).values() for g in part.values()
        )
        numbers = [x + 0.0 for g in groups for x in (g.values() if isinstance(g, dict) else [g])]
        if not (np.abs(numbers) < _LARGEST_WEIGHT).all():
            raise ValueError("a weight is out of range")
    return settings
