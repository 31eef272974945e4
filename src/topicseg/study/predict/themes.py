"""Runs one theme finder on one collection."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from topicseg.finders.base import Assignment, Collection
from topicseg.numeric.arrays import Array
from topicseg.study.setup import settings_of, suffix_of


def predict(
    find: Callable[..., Assignment],
    collection: Collection,
    *,
    count: int | None,
    seeds: int,
    params: Mapping[str, Any],
    sweep: Mapping[str, Sequence[Any]],
    tune: Mapping[str, Sequence[Any]],
    spaces: Sequence[Any] = (),
    orders: Sequence[Array] = (),
) -> tuple[Any, dict[str, Array]]:
    """Run a finder. Return its settings, and arrays of settings × seeds × paragraphs.

    Each setting of `sweep` becomes a row, and is returned as the suffix of that row's name. All
    settings of `tune` run too, unless `params` fixes the value, and dev chooses one in scoring.
    """
    open_grid = {} if sweep else {key: values for key, values in tune.items() if key not in params}
    settings = settings_of(sweep or open_grid)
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
    arrays = {
        "labels": np.array([[run.labels for run in row] for row in runs], np.int32),
        "confidence": np.array([[run.confidence for run in row] for row in runs], np.float32),
    }
    if spaces:
        arrays["terms_per_concept"] = np.array([len(s.vocabulary) / s.size for s in spaces[:seeds]])
    return {"tune": settings} if open_grid else list(map(suffix_of, settings)), arrays
