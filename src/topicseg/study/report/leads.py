"""A table of one method's scores and its paired lead over each of the others."""

from collections.abc import Mapping, Sequence
from statistics import fmean

import numpy as np

from topicseg.metrics.intervals import Statistic, simultaneous
from topicseg.study.report.names import title
from topicseg.study.report.table import Cell, Table, plus_minus, with_bounds

Scores = Mapping[str, list[float]]  # by method, ours first; one for each document


def _lead_columns(label: str, by_method: Scores) -> dict[str, list[Cell]]:
    ours, *others = scores = [
        Statistic.mean_of(np.array(row)).within(0, 100) for row in by_method.values()
    ]
    leads = simultaneous([ours - other for other in others])
    return {
        label: [plus_minus(score.estimate()) for score in scores],
        f"{label}, topicseg's lead": [Cell(""), *map(with_bounds, leads)],
    }


def leads_table(
    caption: str, by_dataset: Mapping[str, Mapping[str, Scores]], counts: Sequence[str] = ()
) -> Table:
    """Tabulate each dataset's scores. Those named in `counts` come last, as plain means."""
    columns: dict[str, list[Cell]] = {}
    methods: list[str] = []
    for dataset, stored in by_dataset.items():
        for score, by_method in stored.items():
            methods = list(by_method)
            if score not in counts:
                columns |= _lead_columns(f"{title(dataset)}: {score}", by_method)
        for count in counts:
            means = map(fmean, stored[count].values())
            columns[f"{title(dataset)}: {count}"] = [Cell(f"{x:.0f}", {"": x}) for x in means]
    return Table(caption, ["Method", *columns], list(zip(methods, *columns.values(), strict=True)))
