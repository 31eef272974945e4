"""Every segmenter on the public benchmarks."""

from collections.abc import Callable
from functools import partial

from topicseg.study.report.best_rivals import best_rival, best_rivals, corpora_with_rivals
from topicseg.study.report.comparison import Comparison
from topicseg.study.report.cut_curves import all_curves, main_curves
from topicseg.study.report.experiment import Experiment
from topicseg.study.report.names import method_title, row_title, stand_ins, title
from topicseg.study.report.ranking import Ranking, column, leaders, lower_is_better, ranked_rows
from topicseg.study.report.style import Picture
from topicseg.study.report.table import MARKS, Cell, Table, beside_published, number
from topicseg.study.rows import TUNED
from topicseg.study.score.results import CUT_RATIO, Results
from topicseg.study.setup import Setup

EXPERIMENT = Experiment(
    "Benchmarks",
    "Each segmenter runs with its own threshold, with the thresholds that do best on each corpus's "
    "dev documents, and with the number of segments given. Pk rewards too few cuts and F1 too "
    "many, so read them together with exact F1, even cuts and the cuts per gold cut. Choi's "
    "documents share their "
    "sentences, so no split of them is independent. No LSA space has seen the scored text.",
    task="cuts",
    curves=True,
    position=40,
)
_METRICS = ("pk", "windowdiff", "boundary_similarity")


def _corpus_table(results: Results, dataset: str) -> Table:
    free = ranked_rows(results, dataset)
    given = {row.method: row for row in ranked_rows(results, dataset, count_given=True)}
    chosen = [column(results, dataset, metric) for metric in ("pk", "f1", "f1_strict", CUT_RATIO)]
    told = [column(results, dataset, metric, count_given=True) for metric in ("pk", "f1")]
    rows = []
    for row in free:
        counted_row = given.pop(row.method, None)
        extra = [cells[counted_row] if counted_row else "" for cells in told]
        rows.append([row_title(results.setup, row), *(cells[row] for cells in chosen), *extra])
    sizes = ", ".join(
        f"{name}: {n:,}" for name, n in results.metadata(dataset)["sizes"][""].items()
    )
    caption = (
        f"{title(dataset)}, outside dev ({sizes}). Means over documents in percent, with 95% "
        f"intervals; cuts per gold cut are pooled. F1 is within 2 units. {MARKS} "
    )
    header = ["Method", "Pk", "F1", "Exact F1", "Cuts per gold cut"]
    header += ["Pk, count given", "F1, count given"]
    return Table(caption + stand_ins(results.setup, dataset), header, rows, folded=True)


def _metric_table(results: Results, metric: str, given: bool) -> Table:
    labels: dict[str, None] = {}  # of all rows, in order
    columns = []
    for dataset in results.datasets:
        known, cells = dict(results.published.scores(dataset, metric)), {}
        for row, cell in column(results, dataset, metric, count_given=given).items():
            label = (
                method_title(results.setup, row.method) if given else row_title(results.setup, row)
            )
            cells[label] = beside_published(cell, known.pop(row.name, None))
        for name, value in known.items():
            if name.endswith("_k") == given:
                cells[title(name.removesuffix("_k"))] = beside_published(Cell(""), value)
        labels |= dict.fromkeys(cells)
        columns.append(cells)
    caption = (
        f"{title(metric)}, with the number of segments "
        f"{'given' if given else 'chosen by the method'}. "
        f"{'Lower' if lower_is_better(results, metric) else 'Higher'} is better. Means outside "
        f"dev, with 95% intervals over documents. {MARKS} "
        f"{stand_ins(results.setup, *results.datasets)}"
    )
    if sources := results.published.sources(metric):
        caption += f" In brackets, published figures on all documents: {sources}."
    rows = [[label, *(cells.get(label, "") for cells in columns)] for label in labels]
    return Table(caption, ["Method", *map(title, results.datasets)], rows, folded=True)


def _leaders_table(results: Results) -> Table:
    rows: list[list[str | Cell]] = [
        [
            Cell(title(dataset), link=entry.table),
            entry.description,
            *leaders(results, dataset, "pk"),
            *leaders(results, dataset, "f1"),
        ]
        for dataset, entry in results.setup.datasets().items()
    ]
    caption = (
        "The leading method for each kind of text, when the number of segments is not given, and "
        "the methods that a paired test, corrected for all pairs, cannot tell from it. Lower Pk "
        "is better. Tuned methods need labelled documents of the same kind."
    )
    header = ["Corpus", "Kind of text", "Top by Pk", "Level by Pk", "Top by F1", "Level by F1"]
    return Table(caption, header, rows, folded=True)


def _thresholds(results: Results) -> Table:
    rows: list[list[str | Cell]] = []
    for dataset in results.datasets:
        metadata = results.metadata(dataset)
        for method, choices in metadata["thresholds"].items():
            settings = ", ".join(f"{k} {v}" for k, v in metadata["chosen"].get(method, {}).items())
            at_end = any(choices[aim]["at_end"] for aim in TUNED)
            levels = (number(choices[aim]["level"], ".3g") for aim in TUNED)
            rows.append([title(dataset), title(method), *levels, settings, "yes" * at_end])
    caption = "What dev chose. A value at the end of its grid may not be the best there is."
    header = ["Corpus", "Method", "For Pk", "For F1", "Other settings", "At the grid's end"]
    return Table(caption, header, rows, folded=True)


def tables(setup: Setup) -> dict[str, Callable[[Results], Table]]:
    metrics = [*_METRICS, *(name for name, m in setup.metrics.items() if m.task == "cuts")]
    rivalled = ("pk", "f1") if corpora_with_rivals(setup) else ()
    return {
        **{f"best_rival_{metric}": partial(best_rivals, metric=metric) for metric in rivalled},
        "which_method": _leaders_table,
        **{entry.table: partial(_corpus_table, dataset=d) for d, entry in setup.datasets().items()},
        **{
            f"benchmark_{metric}{suffix}": partial(_metric_table, metric=metric, given=bool(suffix))
            for metric in metrics
            for suffix in ("", "_k")
        },
        "benchmark_thresholds": _thresholds,
    }


def _curves(results: Results) -> Picture:
    def preferred(dataset: str) -> list[str]:
        rival = best_rival(results.setup, Ranking.of(results, dataset, "f1"))
        ranked = [*results.setup.proposed[:1], *([rival.method] if rival else [])]
        return [*ranked, "c99_lsa", "transeg", "even"]

    about = "topicseg, the best rival by F1, the second paper's two methods, and even cuts."
    return main_curves(results, preferred, about, with_first=False)


def figures(setup: Setup) -> dict[str, Callable[[Results], Picture]]:
    caption = "Pk when each method chooses the number of segments. Lower is better."
    return {
        "benchmark_curves": _curves,
        "benchmark_curves_all": partial(all_curves, with_first=False),
        "benchmark_pk": Comparison(caption, ["pk"], columns=3).figure,
    }
