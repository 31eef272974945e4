"""Which method is on top, and which others a paired test cannot tell from it.

Every table ranks a corpus's rows within one of two groups, those that choose the number of
segments and those that are given it. So all tables agree, whichever rows they show.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from topicseg.metrics.intervals import Estimate, real_effects
from topicseg.study.report.names import row_title
from topicseg.study.report.table import Cell, Mark, plus_minus
from topicseg.study.rows import Row, Variant
from topicseg.study.score.effects import Metric, Score
from topicseg.study.score.results import CUT_RATIO, Results

_UNRANKED = ("themes", CUT_RATIO)


def lower_is_better(results: Results, metric: Metric) -> bool:
    own = results.setup.metrics.get(str(metric))
    return own.lower_is_better if own else str(metric).startswith(("pk", "windowdiff"))


def ranked_rows(results: Results, dataset: str, *, count_given: bool = False) -> list[Row]:
    """Return the rows that are ranked together, either with or without the count.

    A benchmark's tuned rows come twice, for Pk and for F1. The no-boundary row is in both groups.
    """
    rows = []
    for row in results.rows(dataset):
        if row.method == "no_boundary":
            rows += [row] * (row.variant == Variant.OWN)
        elif (row.variant == Variant.COUNT) == count_given:
            rows.append(row)
            if row.variant == Variant.TUNED_PK:
                rows.append(replace(row, variant=Variant.TUNED_F1))
    return rows


@dataclass(frozen=True)
class Ranking:
    """The order of a corpus's rows. The data choose the top, so all pairs are corrected for."""

    order: list[Row]  # the best first
    scores: dict[Row, Estimate]
    apart: dict[tuple[Row, Row], bool]  # for each row and each worse one

    @classmethod
    def of(
        cls, results: Results, dataset: str, metric: Metric, *, count_given: bool = False
    ) -> "Ranking":
        rows = ranked_rows(results, dataset, count_given=count_given)
        scores = {row: results.of(dataset, row, metric) for row in rows}
        sign = 1 if lower_is_better(results, metric) else -1
        ranked = (row for row in rows if row.method not in results.setup.unranked)
        order = sorted(ranked, key=lambda row: round(sign * scores[row].mean, 9))
        found = {r: results.statistic(Score(dataset, r.method, r.variant, metric)) for r in rows}
        pairs = [] if metric in _UNRANKED else list(combinations(order, 2))
        apart = real_effects([found[better] - found[worse] for better, worse in pairs])
        return cls(order, scores, dict(zip(pairs, apart, strict=True)))

    def is_ahead(self, row: Row, other: Row) -> bool:
        return self.apart.get((row, other), False)

    def mark(self, row: Row) -> Mark:
        if not self.apart or row not in self.order or self.is_ahead(self.order[0], row):
            return ""
        return "top" if row == self.order[0] else "tied"


def column(
    results: Results, dataset: str, metric: Metric, *, count_given: bool = False
) -> dict[Row, Cell]:
    ranking = Ranking.of(results, dataset, metric, count_given=count_given)
    digits = 2 if metric == CUT_RATIO else 1
    return {row: plus_minus(x, digits, ranking.mark(row)) for row, x in ranking.scores.items()}


def plain_column(results: Results, dataset: str, metric: Metric) -> dict[Row, Cell]:
    """Make a column with no ranking, as for an ablation."""
    return {row: plus_minus(results.of(dataset, row, metric)) for row in results.rows(dataset)}


def leaders(results: Results, dataset: str, metric: str, named: int = 3) -> Sequence[Cell]:
    """Return the top row, and the best rows of the other methods that are level with it."""
    ranking = Ranking.of(results, dataset, metric)

    def described(row: Row) -> str:
        return f"{row_title(results.setup, row)} ({ranking.scores[row].mean:.1f})"

    if not ranking.order:
        return Cell(""), Cell("")
    top, *others = ranking.order
    level: dict[str, Row] = {}
    for row in others:
        if row.method != top.method and ranking.mark(row) == "tied":
            level.setdefault(row.method, row)
    names = [described(row) for row in level.values()]
    more = [f"and {len(names) - named} more"] if names[named:] else []
    return Cell(described(top)), Cell("; ".join([*names[:named], *more]) or "no other method")
