"""The default segmenter with a better cue: a probe on the states of a small language model.

The count, the cohesion and the search are the default's. See docs/model_card.md.
"""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from topicseg.core.errors import PROGRESS, warn
from topicseg.features.language_model import POOLS, Reading, load_reader
from topicseg.io.storage import PathLike, load_arrays, save_arrays
from topicseg.numeric.arrays import Array, unit_rows
from topicseg.segmenters import default
from topicseg.segmenters.base import Analysis, Passage
from topicseg.segmenters.default.features import standardised
from topicseg.segmenters.default.model import Model
from topicseg.segmenters.default.weights import shipped

# --- The probe: from a language model's states, each unit's log odds of opening a topic.

SHIPPED = Path(__file__).with_name("probe.npz")
OFFSETS = (-1, 0, 1)  # of the units that a gap is read from; 0 is the one after it
SCALES = (1, 2, 4, 8, 16, 32)  # the units on each side of a gap whose meanings are compared
MEANING = POOLS.index("mean")  # the states that those comparisons use
_BATCH = 256  # units


def centred(rows: Array) -> Array:
    """Subtract the text's own mean, which is its subject and its style."""
    return rows - rows.mean(axis=0)


def at_offset(rows: Array, offset: int) -> Array:
    """Return each unit's neighbour, or zeros past the end of the text."""
    padded = np.pad(rows, [(1, 1), *[(0, 0)] * (rows.ndim - 1)])
    return padded[1 + offset :][: len(rows)]


def contrasts(meanings: Array) -> Array:
    """Return units × SCALES: how alike the units before a gap are to those after it."""
    size, usual, reach = len(meanings), meanings.mean(axis=0, dtype=np.float32), max(SCALES)
    cosines = np.zeros((size, len(SCALES)))
    for start in range(0, size, _BATCH):
        first, batch = max(start - reach, 0), slice(start, start + _BATCH)
        near = meanings[first : batch.stop + reach] - usual
        totals, gaps = np.pad(near.cumsum(axis=0), ((1, 0), (0, 0))), np.arange(size)[batch] - first
        for column, scale in enumerate(SCALES):
            before = totals[gaps] - totals[(gaps - scale).clip(min=0)]
            after = totals[(gaps + scale).clip(max=len(near))] - totals[gaps]
            cosines[batch, column] = (unit_rows(before) * unit_rows(after)).sum(axis=1)
    return np.column_stack([standardised(column) for column in cosines.T])


@dataclass(frozen=True)
class Probe:
    """A logistic regression on the states around a gap, and on the contrasts across it."""

    centre: Array  # of the states, as POOLS × width
    spread: Array
    state_weights: Array  # a column for each of OFFSETS
    contrast_weights: Array
    weight: float = 1.5  # of its log odds in a segment's score
    cue_share: float = 0.5  # of the default's own cue, which stays beside it
    languages: list[str] = field(default_factory=lambda: ["en"])  # in which it beats that cue
    curves: dict[str, list[float]] = field(default_factory=dict)  # of strength
    provenance: dict[str, Any] = field(default_factory=dict)

    def log_odds(self, states: Iterable[Array]) -> Array:
        rest, scores, meanings = iter(states), [], []
        while batch := list(islice(rest, _BATCH)):
            standard = (np.array(batch, np.float32) - self.centre) / self.spread
            scores.append(standard.reshape(len(batch), -1) @ self.state_weights)
            meanings.append(standard[:, MEANING].astype(np.float16))
        odds = contrasts(np.vstack(meanings)) @ self.contrast_weights
        for column, offset in zip(centred(np.vstack(scores)).T, OFFSETS, strict=True):
            odds += at_offset(column, offset)
        return odds - odds[1:].mean()

    def save(self, path: PathLike) -> None:
        arrays = {k: v for k, v in vars(self).items() if isinstance(v, np.ndarray)}
        save_arrays(path, "probe", {k: v for k, v in vars(self).items() if k not in arrays}, arrays)

    @classmethod
    def load(cls, path: PathLike) -> "Probe":
        details, arrays = load_arrays(path, "probe")
        return cls(**details | arrays)


@cache
def shipped_probe() -> Probe:
    return Probe.load(SHIPPED)


# --- Adds the probe to the default's model.


def with_probe(model: Model, probe: Probe, odds: Array) -> Model:
    """Add the probe's odds to the layout's. They move the cuts, and not the predicted count."""
    given_up = (1 - probe.cue_share) * model.score_weights.cue * model.cue
    count_model = replace(model.count_model, curves=probe.curves)
    layout = model.layout + probe.weight * odds - given_up
    return replace(model, layout=layout, count_model=count_model, counted_as=model)


def _with_progress(states: Iterable[Array], size: int) -> Iterator[Array]:
    for number, unit in enumerate(states):
        if not number % 20:
            PROGRESS.info(f"reading unit {number + 1:,} of {size:,}")
        yield unit
    PROGRESS.info("")


@lru_cache(maxsize=4096)
def _kept_odds(digest: bytes) -> list[Array]:
    """Return the place for one text's odds. A page analyses its texts again, for the slider."""
    return []


def model_of(passage: Passage) -> Model:
    """In a language where the probe does not help, this is the default's model."""
    model, probe = default.model_of(passage, shipped()), shipped_probe()
    if passage.language not in probe.languages:
        return model
    if not (kept := _kept_odds(hashlib.sha256(ascii(passage.units).encode()).digest())):
        states = (by_layer[0] for by_layer in load_reader(Reading()).pooled(passage.units))
        kept.append(probe.log_odds(_with_progress(states, passage.size)))
    return with_probe(model, probe, kept[0])


def warn_if_unhelpful(language: str) -> None:
    if language not in shipped_probe().languages:
        warn(
            f"The method neural is no better than the default in the language {language!r}, so "
            "the default made these cuts."
        )


def analyse(passage: Passage, *, threshold: float = 0.0) -> Analysis:
    """Adding 5 to `threshold` about halves the count."""
    model = model_of(passage)
    return default.analysis_of(model, model.granularity, threshold)
