"""The default segmenter beside the best rival on each corpus, its losses with its wins."""

from topicseg.methods import DEFAULT
from topicseg.study.report.names import row_title, stand_ins, title
from topicseg.study.report.ranking import Ranking
from topicseg.study.report.table import Cell, Table
from topicseg.study.results import CUT_RATIO, Results
from topicseg.study.rows import Row, Variant
from topicseg.study.setup import Setup

_OURS = Row(DEFAULT, Variant.OWN, DEFAULT)
_WITH_EMBEDDINGS = Row("topicseg_embeddings", Variant.OWN, "topicseg_embeddings")
_BASELINES = {
    "pk": Row("no_boundary", Variant.OWN, "no_boundary"),
    "f1": Row("even", Variant.TUNED_F1, "even"),
}
_BLIND = ("no_boundary", "even", "random")


def _is_rival(row: Row) -> bool:
    return not row.method.startswith(DEFAULT) and row.method not in _BLIND


def best_rival(ranking: Ranking) -> Row | None:
    return next(filter(_is_rival, ranking.order), None)


def contested(setup: Setup) -> list[str]:
    """The corpora on which the default meets a rival."""
    rows = {dataset: entry.rows for dataset, entry in setup.datasets().items()}
    return [d for d in rows if _OURS in rows[d] and any(map(_is_rival, rows[d]))]


def _standing(ranking: Ranking, rival: Row) -> str:
    if ranking.order.index(_OURS) < ranking.order.index(rival):
        return "clearly ahead" if ranking.is_ahead(_OURS, rival) else "ahead"
    return "clearly behind" if ranking.is_ahead(rival, _OURS) else "behind"


def _row(results: Results, dataset: str, metric: str) -> list[str | Cell]:
    ranking = Ranking.of(results, dataset, metric)
    rival = best_rival(ranking) or _OURS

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
        *(scores(_OURS), scores(_WITH_EMBEDDINGS), row_title(results.setup, rival), scores(rival)),
        *(scores(_BASELINES[metric]), _standing(ranking, rival)),
    ]


def best_rivals(results: Results, metric: str) -> Table:
    datasets, baseline = contested(results.setup), _BASELINES[metric]
    caption = (
        f"topicseg beside the best rival by {title(metric)}. Each cell is Pk (lower is better) / "
        "F1 within 2 units / exact F1 / cuts per gold cut, with the count chosen by the method. "
        "topicseg is trained, and has one setting for all corpora. The rival is the best of all "
        "rivals and thresholds on the scored documents, which favours it. “Clearly” means that a "
        "paired test, corrected for all pairs, sets the two apart. "
    )
    header = ["Corpus", "topicseg", "With embeddings", f"Best rival by {title(metric)}"]
    header += ["Its scores", row_title(results.setup, baseline), "topicseg is"]
    rows = [_row(results, dataset, metric) for dataset in datasets]
    return Table(caption + stand_ins(results.setup, *datasets), header, rows)
