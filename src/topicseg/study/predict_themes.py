"""Running one theme finder over one collection."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from topicseg.arrays import Array
from topicseg.finders.base import Assignment, Collection


def predict(
    find: Callable[..., Assignment],
    collection: Collection,
    *,
    count: int | None,
    seeds: int,
    params: Mapping[str, Any],
    sweep: Mapping[str, Sequence[Any]],
    spaces: Sequence[Any] = (),
    orders: Sequence[Array] = (),
) -> tuple[list[str], dict[str, Array]]:
    """The suffix that names each setting, and arrays of settings × seeds × paragraphs."""
    settings = [dict(zip(sweep, values, strict=True)) for values in product(*sweep.values())]
    inputs = [
        replace(
            collection,
            concepts=spaces[seed] if spaces else None,
            runs=list(orders[seed : seed + 1]),
        )
        for seed in range(seeds)
    ]
    runs = [
        [find(inputs[seed], count, seed, **{**params, **setting}) for seed in range(seeds)]
        for setting in settings
    ]
    suffixes = ["".join(f"_{key}_{value}" for key, value in s.items()) for s in settings]
    return suffixes, {
        "labels": np.array([[run.labels for run in row] for row in runs], np.int32),
        "confidence": np.array([[run.confidence for run in row] for row in runs], np.float32),
    }
