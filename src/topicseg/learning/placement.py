"""Fitting the weights of cohesion and of the cues, by the Brier score of the posterior.

The gradient of any loss on the posterior is the change in it when the scores are nudged along that
loss's own gradient (Domke 2010), so each step takes two passes and no derivative of the recursion.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

import numpy as np

from topicseg.arrays import Array
from topicseg.learning.adam import Adam
from topicseg.learning.examples import Example
from topicseg.segmenters._search.bands import at_starts
from topicseg.segmenters._search.optimal import segment_posteriors
from topicseg.segmenters.default.posterior import UNGUIDED_LENGTH, length_prior, next_step, weighed
from topicseg.segmenters.default.weights import Placement

Values = dict[tuple[str, str], float]  # by group and name
_SPREAD = ("log_spread", "")
_NEAR = np.array([0.35, 0.5, 1, 0.5, 0.35])  # a near miss is partly right
_NUDGE = 0.05
_BATCH = 8
_WIDE_RANGING = 4  # the penalties have further to go than the other weights


def _flat(placement: Placement) -> Values:
    groups = asdict(placement)
    spread = groups.pop("log_spread")
    return {(g, name): x for g in groups for name, x in groups[g].items()} | {_SPREAD: spread}


def _nested(values: Values) -> Placement:
    def group(wanted: str) -> dict[str, float]:
        return {name: float(x) for (found, name), x in values.items() if found == wanted}

    spread = float(values[_SPREAD])
    return Placement(group("bands"), group("cues"), group("tempering"), group("penalties"), spread)


def _loss_gradient(opens: Array, example: Example) -> Array:
    errors = opens.copy()
    errors[[0, *example.gold.cuts]] -= 1
    twice = np.convolve(_NEAR, _NEAR)
    slopes = np.convolve(errors, twice)[len(twice) // 2 :][: len(errors)]
    return slopes / example.gold.count


def _gradient(example: Example, p: Placement, penalty: float | None) -> tuple[Values, float]:
    """With a penalty the posterior is guided by the gold count. Also gives the expected count."""
    scores, evidence, gold = example.scores(p), example.evidence, example.gold
    length = UNGUIDED_LENGTH if penalty is None else gold.size / gold.count
    band = scores.band(length, scores.unguided_penalty if penalty is None else penalty)
    segments, opens = segment_posteriors(band)
    slopes = _loss_gradient(opens, example)
    if penalty is not None:  # the count is held, so its own gradient is taken out
        doubt = opens * (1 - opens) + 1e-9
        slopes -= slopes @ doubt / doubt.sum()
    scale, width = _NUDGE / (np.abs(slopes).max() + 1e-9), band.shape[1]
    nudged = segment_posteriors(band + at_starts((scale * slopes).astype(np.float32), width))
    by_segment, by_unit = (nudged[0] - segments) / scale, (nudged[1] - opens) / scale
    tempering = np.exp(weighed(p.tempering, evidence.traits))
    along = {name: tempering * float(np.vdot(by_segment, b)) for name, b in example.bands.items()}
    wider = length_prior(width, length, p.log_spread + _NUDGE) - length_prior(
        width, length, p.log_spread
    )
    found = {("bands", name): along.get(name, 0) for name in p.bands}
    found |= {("cues", name): by_unit @ evidence.cues[name] for name in p.cues}
    found |= {("tempering", n): weighed(p.bands, along) * evidence.traits[n] for n in p.tempering}
    if penalty is None:
        found |= {("penalties", n): -by_unit.sum() * evidence.traits[n] for n in p.penalties}
    found[_SPREAD] = by_segment.sum(axis=0) @ wider / _NUDGE
    return found, float(opens.sum())


def fit_placement(
    sets: Sequence[Sequence[Example]], start: Placement, *, steps: int, rate: float, pull: float = 0
) -> Placement:
    """Each set of examples counts the same. `pull` holds the weights near their start."""
    rng, origin = np.random.default_rng(0), _flat(start)
    values, penalties = dict(origin), dict[Example, float]()
    quick, slow = Adam(_WIDE_RANGING * rate, steps), Adam(rate, steps)
    for _ in range(steps):
        placement, total = _nested(values), Counter[tuple[str, str]]()
        for examples in (sets[i] for i in map(int, rng.integers(len(sets), size=_BATCH))):
            example = examples[int(rng.integers(len(examples)))]
            if example.is_clear:
                total.update(_gradient(example, placement, None)[0])
            if example.gold.count > 1:
                if example not in penalties:
                    penalties[example] = example.scores(placement).penalty_for(example.gold.count)
                gradient, count = _gradient(example, placement, penalties[example])
                penalties[example] += next_step(np.log(count / example.gold.count)) / 2
                total.update(gradient)
        slopes = {key: total[key] / _BATCH + pull * (values[key] - origin[key]) for key in values}
        quick.step(values, {k: x for k, x in slopes.items() if k[0] in ("penalties", "tempering")})
        slow.step(
            values, {k: x for k, x in slopes.items() if k[0] not in ("penalties", "tempering")}
        )
        values |= {key: max(x, 0) for key, x in values.items() if key[0] == "bands"}
    return _nested(values)
