"""Which method is on top, and which others a paired test cannot tell from it."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from topicseg.metrics.intervals import simultaneous
from topicseg.study.effects import Metric, Score
from topicseg.study.report.names import method_title, row_title
from topicseg.study.report.table import Cell, Mark, plus_minus
from topicseg.study.results import Results
from topicseg.study.rows import Row
from topicseg.study.tallies import Pooled

CUT_RATIO = Pooled("cuts_per_gold_cut")
_UNRANKED = ("themes", CUT_RATIO)


def lower_is_better(results: Results, metric: Metric) -> bool:
    own = results.setup.metrics.get(str(metric))
    return own.lower_is_better if own else str(metric).startswith(("pk", "windowdiff"))


def marks(results: Results, dataset: str, rows: Sequence[Row], metric: Metric) -> dict[Row, Mark]:
    """The top row is chosen by the data, so the test is corrected for every pair of rows."""
    if metric in _UNRANKED or len(rows) < 2:
        return dict.fromkeys(rows, "")
    scores = [Score(dataset, row.method, row.variant, metric) for row in rows]
    merit = np.array([results.replicates(score) for score in scores])
    merit = -merit if lower_is_better(results, metric) else merit
    top, pairs = int(merit[:, 0].argmax()), list(combinations(range(len(rows)), 2))
    gaps = simultaneous(np.array([merit[a] - merit[b] for a, b in pairs]))
    found: dict[Row, Mark] = dict.fromkeys(rows, "")
    for (a, b), gap in zip(pairs, gaps, strict=True):
        if top in (a, b) and gap.ci_low <= 0 <= gap.ci_high:
            found[rows[a + b - top]] = "tied"
    return found | {rows[top]: "top"}


def column(results: Results, dataset: str, rows: Sequence[Row], metric: Metric) -> dict[Row, Cell]:
    """A ranked column of a table."""
    digits = 2 if metric == CUT_RATIO else 1
    return {
        row: plus_minus(results.of(dataset, row, metric), digits, mark)
        for row, mark in marks(results, dataset, rows, metric).items()
    }


def leaders(results: Results, dataset: str, rows: Sequence[Row], metric: str) -> Cell:
    """In words. "Best" is kept for a method that the test sets apart from every other."""
    found = marks(results, dataset, rows, metric)
    top = next((row for row in rows if found[row] == "top"), rows[0])
    tied = dict.fromkeys(r.method for r in rows if found[r] == "tied" and r.method != top.method)
    lead = f"{row_title(results.setup, top)} ({results.of(dataset, top, metric).mean:.1f})"
    others = "; ".join(method_title(results.setup, method) for method in tied)
    return Cell(f"{lead}, level with {others}" if tied else f"{lead} is best")
