"""topicseg's titles against real headings, beside keywords and a keyphrase library."""

from collections.abc import Callable

import numpy as np

from topicseg.metrics.intervals import Statistic, simultaneous
from topicseg.study.experiments import Experiment
from topicseg.study.report.names import title
from topicseg.study.report.table import Cell, Table, plus_minus, with_bounds
from topicseg.study.results import Results
from topicseg.study.setup import Setup

EXPERIMENT = Experiment(
    "Titles",
    "Each method titles the gold segments, without their headings. Many headings, such as History "
    "or Introduction, name no word of their text, so every score is low.",
    details=("titles",),
    folded=True,
    position=60,
)


def _table(results: Results) -> Table:
    header, columns = ["Method"], []
    for dataset, stored in results.details["titles"].items():
        ours, *others = scores = [
            Statistic.mean_of(np.array(row)).within(0, 100) for row in stored.values()
        ]
        leads = simultaneous([ours - other for other in others])
        header += [f"{title(dataset)}: F1", f"{title(dataset)}: topicseg's lead"]
        columns += [
            [plus_minus(score.estimate()) for score in scores],
            [Cell(""), *map(with_bounds, leads)],
        ]
    caption = (
        "F1 of the stems that a title shares with the real heading, in percent, with 95% intervals "
        "over documents. Leads are paired, and corrected for the comparisons. The keywords are "
        "single words under the long stop list; YAKE is by Campos et al. (2020)."
    )
    return Table(
        caption, header, [[name, *cells] for name, *cells in zip(stored, *columns, strict=True)]
    )


def tables(setup: Setup) -> dict[str, Callable[[Results], Table]]:
    return {"titles": _table} if setup.details["titles"] else {}
