"""Columns for one method's scores and its paired lead over each of the others."""

from collections.abc import Mapping

import numpy as np

from topicseg.metrics.intervals import Statistic, simultaneous
from topicseg.study.report.table import Cell, plus_minus, with_bounds

Scores = Mapping[str, list[float]]  # by method, ours first; one for each document


def lead_columns(label: str, by_method: Scores) -> dict[str, list[Cell]]:
    """The scores are in percent."""
    ours, *others = scores = [
        Statistic.mean_of(np.array(row)).within(0, 100) for row in by_method.values()
    ]
    leads = simultaneous([ours - other for other in others])
    return {
        label: [plus_minus(score.estimate()) for score in scores],
        f"{label}, topicseg's lead": [Cell(""), *map(with_bounds, leads)],
    }
