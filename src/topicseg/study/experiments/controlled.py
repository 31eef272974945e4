"""The controlled experiment: what order, mixing, noise and length each do to a method."""

from collections.abc import Callable, Iterator
from functools import partial

from topicseg.metrics.intervals import detectable
from topicseg.study.data.variants.controlled import NATURAL
from topicseg.study.report.dose_plots import by_length, by_noise, main_rows, moderators
from topicseg.study.report.experiment import Experiment
from topicseg.study.report.names import row_title, stand_ins, title
from topicseg.study.report.style import Picture
from topicseg.study.report.summary import SummaryRow
from topicseg.study.report.table import Cell, Table, number, plus_minus, with_bounds
from topicseg.study.rows import Row, Variant
from topicseg.study.score.contrasts import CONTROL, contrasts, level
from topicseg.study.score.counts import Pooled
from topicseg.study.score.effects import Effect, Score
from topicseg.study.score.results import Results
from topicseg.study.setup import Setup

EXPERIMENT = Experiment(
    "Corpus quality, controlled",
    "The same documents are segmented with their sections in order or shuffled, and in their own "
    "document or mixed among others; clean, noisy and cleaned; and apart or joined into "
    "long texts. Every method that reads the text sets its own threshold on each text.",
    task="cuts",
    controlled=True,
    position=30,
)


def _score(dataset: str, row: Row, measure: str = "f1") -> Score:
    return Score(dataset, row.method, row.variant, Pooled(measure))


def _effects(results: Results, dataset: str, row: Row, against_control: bool) -> list[Effect]:
    factors, score = contrasts(results.setup.rates).values(), _score(dataset, row)
    return [c.beyond_control(score) if against_control else c.on(score) for c in factors]


def _header(results: Results) -> list[str]:
    return [name.replace("_", " ").capitalize() for name in contrasts(results.setup.rates)]


def _effects_table(results: Results, against_control: bool) -> Table:
    rows: list[list[str | Cell]] = []
    for dataset in results.datasets:
        for row in main_rows(results, dataset):
            if against_control and row.method in (CONTROL, "no_boundary"):
                continue
            effects = _effects(results, dataset, row, against_control)
            found = map(results.estimate, effects)
            base = plus_minus(results.estimate(level(_score(dataset, row), [NATURAL])))
            rows.append(
                [title(dataset), row_title(results.setup, row), base, *map(with_bounds, found)]
            )
    caption = (
        "Pooled F1 within 2 sentences on the untouched documents, and each factor's effect on it "
        f"in points{', less its effect on random cuts' * against_control}. Shuffling reorders "
        "sections within a document; mixing deals them across documents. Paired 95% intervals "
        "over documents and seeds, each on its own. Joins between documents are not scored. "
    )
    header = ["Corpus", "Method", "F1", *_header(results)]
    caption += stand_ins(results.setup, *results.datasets)
    return Table(caption, header, rows, folded=True)


def _power_table(results: Results, against_control: bool) -> Table:
    rows: list[list[str | Cell]] = [
        [
            *(
                title(dataset),
                number(results.metadata(dataset)["sources"]),
                row_title(results.setup, row),
            ),
            *(
                number(detectable(results.statistic(effect)), ".1f")
                for effect in _effects(results, dataset, row, against_control)
            ),
        ]
        for dataset in results.datasets
        for row in main_rows(results, dataset)
        if row.method not in (CONTROL, "even", "no_boundary")
    ]
    caption = (
        "The smallest effect on F1, in points, that a 95% interval would show four times in five."
    )
    return Table(caption, ["Corpus", "Documents", "Method", *_header(results)], rows, folded=True)


def summary(results: Results) -> Iterator[SummaryRow]:
    for dataset in results.datasets:
        for row in main_rows(results, dataset):
            for measure in ("precision", "recall", "f1"):
                score = _score(dataset, row, measure)
                found = {measure: level(score, [NATURAL])}
                for name, contrast in contrasts(results.setup.rates).items():
                    found[f"{measure}_effect_{name}"] = contrast.on(score)
                for metric, effect in found.items():
                    corpus = dataset.removesuffix(".controlled")
                    yield SummaryRow(corpus, row.name, metric, results.estimate(effect))


def _has_control(setup: Setup) -> bool:
    return not any(setup.missing_for(d, CONTROL, Variant.TUNED_F1) for d in setup.datasets())


def tables(setup: Setup) -> dict[str, Callable[[Results], Table]]:
    net = {"controlled_net_effects": partial(_effects_table, against_control=True)}
    return {
        **(net if _has_control(setup) else {}),
        "controlled_effects": partial(_effects_table, against_control=False),
        "controlled_power": partial(_power_table, against_control=_has_control(setup)),
    }


def figures(setup: Setup) -> dict[str, Callable[[Results], Picture]]:
    net = {"controlled_moderators": moderators} if _has_control(setup) else {}
    return {**net, "controlled_length": by_length, "controlled_noise": by_noise}
