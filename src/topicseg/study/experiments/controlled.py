"""The controlled experiment: what order, mixing, noise and length each do to a method."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from topicseg.metrics.intervals import detectable, simultaneous
from topicseg.study.claims import labadie
from topicseg.study.contrasts import CONTROL, contrasts, level
from topicseg.study.effects import Effect, Score
from topicseg.study.experiments import Experiment
from topicseg.study.report.names import row_title, stand_ins, title
from topicseg.study.report.style import GREY, Picture, add_legend, look, panels
from topicseg.study.report.summary import Headline
from topicseg.study.report.table import Cell, Table, number, plus_minus, with_bounds
from topicseg.study.results import Results
from topicseg.study.rows import Row, Variant
from topicseg.study.setup import Setup
from topicseg.study.tallies import Pooled
from topicseg.study.variants.controlled import ARTIFICIAL, LENGTHS, NATURAL, Condition, cleaned

EXPERIMENT = Experiment(
    "Corpus quality, controlled",
    "The same documents are segmented with their sections in order or shuffled, and in their own "
    "document or mixed among others; clean, noisy and cleaned; and apart or joined into "
    "long texts. Every method that reads the text sets its own threshold on each text.",
    task="cuts",
    controlled=True,
    position=30,
)
CLAIMS = labadie.FACTOR_CLAIMS
_BASES = {"natural": NATURAL, "shuffled and mixed": ARTIFICIAL}


def main_rows(results: Results, dataset: str) -> list[Row]:
    """A frozen threshold would hide a change of scale, except in a baseline, which has none."""
    rows = results.rows(dataset)
    return [r if r.method in (CONTROL, "even") else replace(r, variant=Variant.OWN) for r in rows]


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
            found = simultaneous(np.array([results.replicates(effect) for effect in effects]))
            base = plus_minus(results.estimate(level(_score(dataset, row), [NATURAL])))
            rows.append(
                [title(dataset), row_title(results.setup, row), base, *map(with_bounds, found)]
            )
    caption = (
        "Pooled F1 within 2 sentences on the untouched documents, and each factor's effect on it "
        f"in points{', less its effect on random cuts' * against_control}. Shuffling reorders "
        "sections within a document; mixing deals them across documents. Paired 95% intervals "
        "over documents, corrected for the comparisons in a row. Joins between documents are not "
        "scored. "
    )
    header = ["Corpus", "Method", "F1", *_header(results)]
    caption += stand_ins(results.setup, *results.datasets)
    return Table(caption, header, rows, folded=not against_control)


def _power_table(results: Results, against_control: bool) -> Table:
    rows: list[list[str | Cell]] = [
        [
            *(
                title(dataset),
                number(results.facts(dataset)["sources"]),
                row_title(results.setup, row),
            ),
            *(
                number(detectable(results.replicates(effect)), ".1f")
                for effect in _effects(results, dataset, row, against_control)
            ),
        ]
        for dataset in results.datasets
        for row in main_rows(results, dataset)
        if row.method not in (CONTROL, "even", "no_boundary")
    ]
    caption = (
        "The smallest effect on F1, in points, that one uncorrected 95% interval would show four "
        "times in five."
    )
    return Table(caption, ["Corpus", "Documents", "Method", *_header(results)], rows, folded=True)


def _line(
    axis: Any, results: Results, score: Score, along: dict[float, Condition], **style: Any
) -> pd.DataFrame:
    found = [results.estimate(level(score, [condition]))._asdict() for condition in along.values()]
    points = pd.DataFrame(found).assign(x=list(along), condition=[c.name for c in along.values()])
    axis.plot(points["x"], points["mean"], **style)
    if "marker" in style:
        band = points["x"], points["ci_low"], points["ci_high"]
        axis.fill_between(*band, color=style["color"], alpha=0.12, linewidth=0)
    return points.assign(corpus=score.dataset, method=score.method)


def _by_noise(base: Condition, rates: Sequence[float]) -> dict[float, Condition]:
    return {0: base} | {100 * rate: replace(base, quality="noisy", rate=rate) for rate in rates}


def _by_length(results: Results, dataset: str, base: Condition) -> dict[float, Condition]:
    sizes, along = results.facts(dataset)["sizes"], [replace(base, length=n) for n in LENGTHS]
    return {sizes[c.name]["words"] / sizes[c.name]["texts"] / 1000: c for c in along}


def _figure(results: Results, factor: str, caption: str) -> Picture:
    cases = [(dataset, kind) for dataset in results.datasets for kind in _BASES]
    figure, axes = panels([f"{title(d)}, {kind}" for d, kind in cases], columns=2, sharey=True)
    points, rates = [pd.DataFrame()], results.setup.rates
    for axis, (dataset, kind) in zip(axes, cases, strict=True):
        base, is_noise = _BASES[kind], factor == "noise"
        along = _by_noise(base, rates) if is_noise else _by_length(results, dataset, base)
        for row in main_rows(results, dataset):
            if row.method != "no_boundary" and results.is_drawn(row.method):
                style = look(row.method) | {"label": row_title(results.setup, row)}
                points.append(_line(axis, results, _score(dataset, row), along, **style))
                if is_noise and base == NATURAL:
                    hollow = {"color": style["color"], "marker": "o", "markerfacecolor": "white"}
                    mended = {100 * cleaned(rates).rate + 1: cleaned(rates)}
                    points.append(_line(axis, results, _score(dataset, row), mended, **hollow))
        if is_noise:
            axis.plot([], [], "o", color=GREY, markerfacecolor="white", label="After cleaning")
            axis.set_xlabel("Noise rate, %")
        else:
            axis.set(xscale="log", xlabel="Thousands of words in a text")
            axis.set_xticks(list(along), [f"{float(f'{size:.2g}'):g}" for size in along])
            axis.minorticks_off()
        axis.set_ylabel("F1, %" * axis.get_subplotspec().is_first_col())
    add_legend(figure)
    note = stand_ins(results.setup, *results.datasets)
    return Picture(f"{caption} Bands are 95% intervals. {note}", figure, pd.concat(points))


def summary(results: Results) -> Iterator[Headline]:
    for dataset in results.datasets:
        for row in main_rows(results, dataset):
            for measure in ("precision", "recall", "f1"):
                score = _score(dataset, row, measure)
                found = {measure: level(score, [NATURAL])}
                for name, contrast in contrasts(results.setup.rates).items():
                    found[f"{measure}_effect_{name}"] = contrast.on(score)
                for metric, effect in found.items():
                    corpus = dataset.removesuffix(".controlled")
                    yield Headline(corpus, row.name, metric, results.estimate(effect))


def tables(setup: Setup) -> dict[str, Callable[[Results], Table]]:
    has_control = not any(setup.lacks(d, CONTROL, Variant.TUNED_F1) for d in setup.datasets())
    net = {"controlled_net_effects": partial(_effects_table, against_control=True)}
    return {
        **(net if has_control else {}),
        "controlled_effects": partial(_effects_table, against_control=False),
        "controlled_power": partial(_power_table, against_control=has_control),
    }


def figures(setup: Setup) -> dict[str, Callable[[Results], Picture]]:
    length = "F1 as the same clean documents are joined into ever longer texts."
    return {
        "controlled_noise": partial(_figure, factor="noise", caption="F1 against noise."),
        "controlled_length": partial(_figure, factor="length", caption=length),
    }
