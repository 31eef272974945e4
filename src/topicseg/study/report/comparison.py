"""One table and one figure that set an experiment's methods side by side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pandas as pd

from topicseg.study.report.names import row_title, stand_ins, title
from topicseg.study.report.ranking import column, plain_column
from topicseg.study.report.style import BLACK, Picture, add_legend, dot_plot, panels
from topicseg.study.report.table import MARKS, Table
from topicseg.study.rows import Row, Variant
from topicseg.study.score.results import Results
from topicseg.study.setup import Setup

THEME_METRICS = ("micro_precision", "nmi", "themes")


def _rows(results: Results, *datasets: str) -> list[Row]:
    return [row for row in results.rows(*datasets) if row.variant != Variant.COUNT]


def _by_name(results: Results) -> dict[str, Row]:
    """Key the rows by name, so that one tuned for Pk here and for F1 there is still one line."""
    return {row.name: row for row in _rows(results)}


def _label(results: Results, row: Row) -> str:
    aims = {other.variant for other in _rows(results) if other.name == row.name}
    label = row_title(results.setup, row)
    return label if len(aims) == 1 else label.rpartition(" for ")[0]


@dataclass(frozen=True)
class Comparison:
    """A table and a figure of an experiment's methods. The figure shows the first metric."""

    caption: str
    metrics: Sequence[str]
    columns: int = 2
    is_ranked: bool = False  # its rows are ranked, and the report shows its table

    def _caption(self, results: Results) -> str:
        cuts = any(entry.kind != "collection" for entry in results.setup.datasets().values())
        note = f" {stand_ins(results.setup, *results.datasets)}" * cuts
        return f"{self.caption} Scores in percent outside dev, with 95% intervals.{note}"

    def table(self, results: Results) -> Table:
        made = column if self.is_ranked else plain_column
        cells = {
            f"{title(dataset)}: {title(metric)}": {
                row.name: cell for row, cell in made(results, dataset, metric).items()
            }
            for dataset in results.datasets
            for metric in self.metrics
        }
        rows = [
            [_label(results, row), *(found.get(name, "") for found in cells.values())]
            for name, row in _by_name(results).items()
        ]
        caption = self._caption(results) + f" {MARKS}" * self.is_ranked
        return Table(caption, ["Method", *cells], rows, folded=not self.is_ranked)

    def figure(self, results: Results) -> Picture:
        lines = {
            name: row for name, row in _by_name(results).items() if results.is_drawn(row.method)
        }
        labels, metric = {row: _label(results, row) for row in lines.values()}, self.metrics[0]
        height = 0.7 + 0.14 * len(lines)
        figure, axes = panels(results.datasets, height=height, columns=self.columns, sharey=True)
        points = []
        for axis, dataset in zip(axes, results.datasets, strict=True):
            ran = (row for row in _rows(results, dataset) if row.name in lines)
            estimates = {lines[row.name]: results.of(dataset, row, metric) for row in ran}
            dot_plot(axis, labels, estimates, results.setup.ours)
            known = results.published.scores(dataset, metric)
            for y, name in enumerate(lines):
                if name in known:
                    axis.plot(known[name], y, "x", color=BLACK, label="Published")
            axis.set(xlabel=f"{title(metric)}, %", xlim=(0, None))
            points += [
                {
                    "corpus": dataset,
                    "method": row.name,
                    **e._asdict(),
                    "published": known.get(row.name),
                }
                for row, e in estimates.items()
            ]
        add_legend(figure)
        return Picture(self._caption(results), figure, pd.DataFrame(points), folded=True)

    def tables(self, setup: Setup) -> dict[str, Callable[[Results], Table]]:
        return {setup.experiment: self.table}

    def figures(self, setup: Setup) -> dict[str, Callable[[Results], Picture]]:
        return {setup.experiment: self.figure}
