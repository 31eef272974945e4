"""The learned cue: a small dilated convolution that gives each unit's log odds of
opening a topic.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from topicseg.arrays import Array, Sparse

DILATIONS = (1, 2, 4, 8, 1)


class Layer(NamedTuple):
    inputs: Array
    outputs: Array


def shifted(rows: Array, steps: int) -> Array:
    """Row i holds row i - steps, or zeros past the ends."""
    moved = np.zeros_like(rows)
    if steps > 0:
        moved[steps:] = rows[:-steps]
    else:
        moved[:steps] = rows[-steps:]
    return moved


def forward(
    weights: Mapping[str, Array], features: Array, wording: Sparse, trace: list[Layer] | None = None
) -> tuple[Array, Array]:
    """The log odds, and the last hidden rows. Training passes a `trace` to keep each layer in."""
    hidden = features @ weights["features"] + weights["bias"]
    if wording is not None:
        hidden += wording @ weights["words"] @ weights["wording"]
    for depth, step in enumerate(DILATIONS):
        around = np.hstack([shifted(hidden, step), hidden, shifted(hidden, -step)])
        added = np.maximum(around @ weights[f"layer{depth}"] + weights[f"bias{depth}"], 0)
        if trace is not None:
            trace.append(Layer(around, added))
        hidden = hidden + added
    return hidden @ weights["output"] + weights["offset"], hidden
