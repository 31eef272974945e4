"""Labadié and Prince's tables, and a precision–recall curve for each of their corpora."""

from collections.abc import Callable
from functools import partial

from topicseg.study.report.cut_curves import all_curves, main_curves
from topicseg.study.report.experiment import Experiment
from topicseg.study.report.names import row_title, stand_ins, title
from topicseg.study.report.ranking import column
from topicseg.study.report.style import Picture
from topicseg.study.report.table import MARKS, Cell, Table, number
from topicseg.study.score.results import CUT_RATIO, Results
from topicseg.study.setup import Setup

EXPERIMENT = Experiment(
    "Corpus quality",
    "Labadié and Prince compare C99 with LSA and Transeg on cells: clean and raw, natural and "
    "artificial corpora. Theirs are not public, so others take their place, and the raw ones get "
    "synthetic noise. As in the paper, the cells also differ in genre and length.",
    task="cuts",
    as_paper=True,
    curves=True,
    position=20,
)
_DRAWN = ("c99_lsa_unrepaired", "transeg", "c99_lsa", "topicseg", "even")
_COLUMNS = {
    "precision": "P",
    "recall": "R",
    "f1": "F1",
    "f1_within_1": "F1 ±1",
    "f1_strict": "Exact F1",
    "pk": "Pk",
    "windowdiff": "WindowDiff",
}


def _cell_table(results: Results, cell: str) -> Table:
    ran, columns = results.rows(cell), []
    for metric in ("precision_with_first", "recall_with_first"):
        known = results.published.scores(cell, metric)
        columns += [column(results, cell, metric), {r: number(known.get(r.name)) for r in ran}]
    columns += [column(results, cell, metric) for metric in _COLUMNS]
    rows: list[list[str | Cell]] = [
        [row_title(results.setup, row), *(cells[row] for cells in columns)] for row in ran
    ]
    sizes = ", ".join(f"{name}: {n:,}" for name, n in results.metadata(cell)["sizes"][""].items())
    caption = (
        f"{title(cell)} ({sizes}). Percent, with 95% intervals over source documents and seeds. "
        "Cuts match within 2 sentences unless stated. P* and R* count the first sentence as a "
        f"boundary, as the paper does. {MARKS} {stand_ins(results.setup, cell)}"
    )
    header = ["Method", "P*", "Published", "R*", "Published", *_COLUMNS.values()]
    return Table(caption, header, rows, folded=True)


def _overview(results: Results, metric: str, caption: str) -> Table:
    cells, measured = results.datasets, CUT_RATIO if metric == CUT_RATIO.measure else metric
    columns = [column(results, cell, measured) for cell in cells]
    rows: list[list[str | Cell]] = [
        [row_title(results.setup, row), *(found.get(row, "") for found in columns)]
        for row in results.rows()
    ]
    caption += f", with 95% intervals over source documents and seeds. {MARKS} "
    header = ["Method", *map(title, cells)]
    return Table(caption + stand_ins(results.setup, *cells), header, rows, folded=metric != "f1")


def tables(setup: Setup) -> dict[str, Callable[[Results], Table]]:
    ratio = partial(_overview, metric=CUT_RATIO.measure, caption="Cuts per gold cut")
    return {
        "corpus_quality": partial(
            _overview, metric="f1", caption="F1 within 2 sentences, in percent"
        ),
        "corpus_quality_exact": partial(
            _overview, metric="f1_strict", caption="Exact F1, in percent"
        ),
        "corpus_quality_pk": partial(_overview, metric="pk", caption="Pk, in percent"),
        "corpus_quality_cuts": ratio,
        **{entry.table: partial(_cell_table, cell=c) for c, entry in setup.datasets().items()},
    }


def figures(setup: Setup) -> dict[str, Callable[[Results], Picture]]:
    about = (
        "Labadié and Prince's two methods, C99 with its stopping rule repaired, our default and "
        "even cuts. Both C99s use LSA. Hollow markers are the paper's figures."
    )
    return {
        "labadie_curves": partial(
            main_curves, preferred=lambda _: _DRAWN, about=about, with_first=True
        ),
        "labadie_curves_all": partial(all_curves, with_first=True),
    }
