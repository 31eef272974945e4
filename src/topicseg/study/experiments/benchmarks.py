"""Every segmenter on the public benchmarks."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from topicseg.study.experiments import Experiment
from topicseg.study.report.comparison import Comparison
from topicseg.study.report.curves import cut_curves
from topicseg.study.report.names import method_title, row_title, stand_ins, title
from topicseg.study.report.ranking import CUT_RATIO, column, leaders, lower_is_better
from topicseg.study.report.style import Picture
from topicseg.study.report.table import MARKS, Cell, Table, beside_published, number
from topicseg.study.results import Results
from topicseg.study.rows import TUNED, Row, Variant
from topicseg.study.setup import Setup

EXPERIMENT = Experiment(
    "Benchmarks",
    "Each segmenter runs with its own threshold, with the thresholds that do best on each corpus's "
    "dev documents, and with the number of segments given. Pk rewards too few cuts and F1 too "
    "many, so read them together with the cuts per gold cut. Choi's documents share their "
    "sentences, so no split of them is independent. No LSA space has seen the scored text.",
    task="cuts",
    curves=True,
    position=40,
)
_METRICS = ("pk", "windowdiff", "boundary_similarity")


def _free_rows(results: Results, dataset: str) -> list[Row]:
    """Every row in which a method chooses the count, those tuned for F1 included."""
    rows = []
    for row in results.rows(dataset):
        if row.variant != Variant.COUNT:
            rows.append(row)
        if row.variant == Variant.TUNED_PK:
            rows.append(replace(row, variant=Variant.TUNED_F1))
    return rows


def _corpus_table(results: Results, dataset: str) -> Table:
    free = _free_rows(results, dataset)
    counted = (row for row in results.rows(dataset) if row.variant == Variant.COUNT)
    given = {row.method: row for row in counted if row.method != "no_boundary"}
    chosen = [column(results, dataset, free, metric) for metric in ("pk", "f1", CUT_RATIO)]
    told = [column(results, dataset, list(given.values()), metric) for metric in ("pk", "f1")]
    rows = []
    for row in free:
        counted_row = given.pop(row.method, None)
        extra = [cells[counted_row] if counted_row else "" for cells in told]
        rows.append([row_title(results.setup, row), *(cells[row] for cells in chosen), *extra])
    sizes = ", ".join(f"{name}: {n:,}" for name, n in results.facts(dataset)["sizes"][""].items())
    caption = (
        f"{title(dataset)}, outside dev ({sizes}). Means over documents in percent, with 95% "
        f"intervals; cuts per gold cut are pooled. F1 is within 2 units. {MARKS} "
    )
    header = ["Method", "Pk", "F1", "Cuts per gold cut", "Pk, count given", "F1, count given"]
    return Table(caption + stand_ins(results.setup, dataset), header, rows, folded=True)


def _metric_table(results: Results, metric: str, given: bool) -> Table:
    def is_shown(row: Row) -> bool:
        if row.method == "no_boundary":
            return row.variant == Variant.OWN
        return (row.variant == Variant.COUNT) == given

    labels = {
        row.name: method_title(results.setup, row.method)
        if given
        else row_title(results.setup, row)
        for row in filter(is_shown, results.rows())
    }
    columns = []
    for dataset in results.datasets:
        ran = column(results, dataset, list(filter(is_shown, results.rows(dataset))), metric)
        cells = {row.name: cell for row, cell in ran.items()}
        for name, value in results.published.scores(dataset, metric).items():
            if name.endswith("_k") == given:
                cells[name] = beside_published(cells.get(name, Cell("")), value)
                labels.setdefault(name, title(name.removesuffix("_k")))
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
    rows = [[label, *(cells.get(name, "") for cells in columns)] for name, label in labels.items()]
    return Table(caption, ["Method", *map(title, results.datasets)], rows, folded=True)


def _leaders_table(results: Results) -> Table:
    rows: list[list[str | Cell]] = [
        [
            Cell(title(dataset), link=entry.table),
            entry.description,
            *(
                leaders(results, dataset, _free_rows(results, dataset), metric)
                for metric in ("pk", "f1")
            ),
        ]
        for dataset, entry in results.setup.datasets().items()
    ]
    caption = (
        "The leading method for each kind of text, when the number of segments is not given. A "
        "method is called best only where a paired test, corrected for all pairs, sets it apart "
        "from every other. Tuned methods need labelled documents of the same kind."
    )
    return Table(caption, ["Corpus", "Kind of text", "By Pk (lower is better)", "By F1"], rows)


def _thresholds(results: Results) -> Table:
    rows: list[list[str | Cell]] = []
    for dataset in results.datasets:
        facts = results.facts(dataset)
        for method, choices in facts["thresholds"].items():
            settings = ", ".join(f"{k} {v}" for k, v in facts["chosen"].get(method, {}).items())
            at_end = any(choices[aim]["at_end"] for aim in TUNED)
            levels = (number(choices[aim]["level"], ".3g") for aim in TUNED)
            rows.append([title(dataset), title(method), *levels, settings, "yes" * at_end])
    caption = "What dev chose. A value at the end of its grid may not be the best there is."
    header = ["Corpus", "Method", "For Pk", "For F1", "Other settings", "At the grid's end"]
    return Table(caption, header, rows, folded=True)


def tables(setup: Setup) -> dict[str, Callable[[Results], Table]]:
    metrics = [*_METRICS, *(name for name, m in setup.metrics.items() if m.task == "cuts")]
    return {
        "which_method": _leaders_table,
        **{entry.table: partial(_corpus_table, dataset=d) for d, entry in setup.datasets().items()},
        **{
            f"benchmark_{metric}{suffix}": partial(_metric_table, metric=metric, given=bool(suffix))
            for metric in metrics
            for suffix in ("", "_k")
        },
        "benchmark_thresholds": _thresholds,
    }


def figures(setup: Setup) -> dict[str, Callable[[Results], Picture]]:
    methods = {method for entry in setup.datasets().values() for method in entry.variants}
    own = {method for method in methods if title(method) == method}
    caption = "Pk when each method chooses the number of segments. Lower is better."
    return {
        "benchmark_pk": Comparison(caption, ["pk"], columns=4).figure,
        "benchmark_curves": partial(
            cut_curves, strong={"c99_lsa", "transeg", *own}, with_first=False
        ),
    }
