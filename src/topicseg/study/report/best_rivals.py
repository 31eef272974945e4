"""The proposed segmenter beside the best rival on each corpus, its losses with its wins."""

from collections.abc import Iterable

from topicseg.study.report.names import row_title, stand_ins, title
from topicseg.study.report.ranking import Ranking
from topicseg.study.report.table import Cell, Table
from topicseg.study.rows import Row, Variant
from topicseg.study.score.results import CUT_RATIO, Results
from topicseg.study.setup import Setup

_BASELINES = {
    "pk": Row("no_boundary", Variant.OWN, "no_boundary"),
    "f1": Row("even", Variant.TUNED_F1, "even"),
}
_BLIND = ("no_boundary", "even", "random")


def _proposed(setup: Setup) -> list[Row]:
    return [Row(name, Variant.OWN, name) for name in setup.proposed]


def _rivals(setup: Setup, rows: Iterable[Row]) -> list[Row]:
    return [r for r in rows if r.method not in (*setup.proposed, *setup.ours, *_BLIND)]


def best_rival(setup: Setup, ranking: Ranking) -> Row | None:
    return next(iter(_rivals(setup, ranking.order)), None)


def corpora_with_rivals(setup: Setup) -> list[str]:
    """Return the corpora on which the main proposed segmenter meets a rival."""
    rows = {dataset: entry.rows for dataset, entry in setup.datasets().items()}
    main = _proposed(setup)[:1]
    return [d for d in rows for ours in main if ours in rows[d] and _rivals(setup, rows[d])]


def _standing(ranking: Ranking, ours: Row, rival: Row) -> str:
    if ranking.order.index(ours) < ranking.order.index(rival):
        return "clearly ahead" if ranking.is_ahead(ours, rival) else "ahead"
    return "clearly behind" if ranking.is_ahead(rival, ours) else "behind"


def _row(results: Results, dataset: str, metric: str) -> list[str | Cell]:
    ranking = Ranking.of(results, dataset, metric)
    ours = _proposed(results.setup)
    rival = best_rival(results.setup, ranking) or ours[0]

    def scores(row: Row) -> Cell:
        if row not in ranking.scores:
            return Cell("")
        shown = {m: results.of(dataset, row, m).mean for m in ("pk", "f1", "f1_strict")}
        ratio = results.of(dataset, row, CUT_RATIO).mean
        text = " / ".join([*(f"{value:.1f}" for value in shown.values()), f"{ratio:.2f}"])
        numbers = shown | {CUT_RATIO.measure: ratio}
        if row.method == "no_boundary":
            text, numbers = f"{shown['pk']:.1f}", {"pk": shown["pk"]}
        return Cell(text, {title(name): value for name, value in numbers.items()})

    return [
        Cell(title(dataset), link=results.setup.datasets()[dataset].table),
        *map(scores, ours),
        row_title(results.setup, rival),
        scores(rival),
        scores(_BASELINES[metric]),
        _standing(ranking, ours[0], rival),
    ]


def best_rivals(results: Results, metric: str) -> Table:
    datasets, baseline = corpora_with_rivals(results.setup), _BASELINES[metric]
    main, *others = map(title, results.setup.proposed)
    is_trained = "is trained, and " * (results.setup.proposed[0] in results.setup.learned)
    caption = (
        f"{main} beside the best rival by {title(metric)}. Each cell is Pk (lower is better) / "
        "F1 within 2 units / exact F1 / cuts per gold cut, with the count chosen by the method. "
        f"{main} {is_trained}has one setting for all corpora. The rival is the best of all "
        "rivals and thresholds on the scored documents, which favours it. “Clearly” means that a "
        "paired test, corrected for all pairs, sets the two apart. "
    )
    header = ["Corpus", main, *others, f"Best rival by {title(metric)}"]
    header += ["Its scores", row_title(results.setup, baseline), f"{main} is"]
    rows = [_row(results, dataset, metric) for dataset in datasets]
    return Table(caption + stand_ins(results.setup, *datasets), header, rows)
