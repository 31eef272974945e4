"""Tabulates the user's scores beside each committed row, with paired intervals."""

from collections.abc import Iterator, Sequence

from topicseg.metrics.intervals import simultaneous
from topicseg.study.compare.committed import Committed
from topicseg.study.compare.user_method import YOURS
from topicseg.study.report.names import VARIANTS, title
from topicseg.study.report.ranking import lower_is_better
from topicseg.study.report.table import Cell, Table, number, with_bounds
from topicseg.study.rows import Variant
from topicseg.study.score.effects import Metric, Score
from topicseg.study.score.frame import DatasetScores, frame_of
from topicseg.study.score.published import Published
from topicseg.study.score.results import CUT_RATIO, Results
from topicseg.study.setup import Setup

_CORPUS = "corpus"
_PAIRED = {"cuts": ("pk", "f1"), "themes": ("micro_precision",)}
_BESIDE: dict[str, tuple[Metric, ...]] = {
    "cuts": ("f1_strict", CUT_RATIO),
    "themes": ("nmi", "themes"),
}


def _score(method: str, variant: Variant, metric: Metric) -> Score:
    return Score(_CORPUS, method, variant, metric)


def _gaps(results: Results, own: Variant, rivals: Sequence[str], metric: str) -> dict[str, Cell]:
    yours = results.statistic(_score(YOURS, own, metric))
    gaps = simultaneous([yours - results.statistic(_score(r, Variant.OWN, metric)) for r in rivals])
    below, above = ("better", "worse") if lower_is_better(results, metric) else ("worse", "better")
    cells = {}
    for rival, gap in zip(rivals, gaps, strict=True):
        word = above if gap.ci_low > 0 else below if gap.ci_high < 0 else ""
        cells[rival] = Cell(f"{with_bounds(gap).text} {word}".strip(), with_bounds(gap).numbers)
    return cells


def _table(results: Results, task: str, own: Variant, rivals: Sequence[str], caption: str) -> Table:
    def mean(method: str, metric: Metric) -> float:
        return results.estimate(
            _score(method, own if method == YOURS else Variant.OWN, metric)
        ).mean

    first = _PAIRED[task][0]
    order = [YOURS, *sorted(rivals, key=lambda m: mean(m, first), reverse=task == "themes")]
    names = [Cell(f"> {YOURS}{VARIANTS[own]}" if method == YOURS else method) for method in order]
    columns = {"Method": names}
    for metric in _PAIRED[task]:
        gaps = _gaps(results, own, rivals, metric)
        columns[title(metric)] = [number(mean(method, metric), ".1f") for method in order]
        columns[f"{title(metric)}, yours less its"] = [gaps.get(m, Cell("")) for m in order]
    for other in _BESIDE[task]:
        name, form = (
            ("Cuts per gold cut", ".2f") if other == CUT_RATIO else (title(str(other)), ".1f")
        )
        columns[name] = [number(mean(method, other), form) for method in order]
    return Table(caption, list(columns), list(zip(*columns.values(), strict=True)))


def comparison_tables(yours: DatasetScores, committed: Committed, task: str) -> Iterator[Table]:
    """Yield a table for each way in which the user's method ran, such as with the count given."""
    parts = {
        ("yours", _CORPUS): yours,
        ("committed", _CORPUS): DatasetScores(frame_of(committed.blocks())),
    }
    results = Results(Setup(experiment="", experiments={}), parts, Published({}))
    for variant in map(Variant, yours.frame["variant"].cat.categories):
        is_given = variant == Variant.COUNT
        how = "given" if is_given or task == "themes" else "chosen by each method"
        caption = f"With the number of {'segments' if task == 'cuts' else 'themes'} {how}:"
        yield _table(results, task, variant, committed.titles(is_given), caption)


def as_csv(tables: Sequence[Table]) -> str:
    """Join all the tables into one, with each number in a column of its own."""
    rows = [[str(place), *row] for place, table in enumerate(tables, 1) for row in table.rows]
    return Table("", ["Table", *tables[0].header], rows).numbers_csv()
