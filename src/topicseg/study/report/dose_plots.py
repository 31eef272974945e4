"""Figures of the controlled experiment: scores and effects against each factor's dose."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import pandas as pd

from topicseg.study.data.variants.controlled import (
    ARTIFICIAL,
    LENGTHS,
    MIXED_SHARES,
    NATURAL,
    Condition,
)
from topicseg.study.report.curves import drawn_methods
from topicseg.study.report.line_labels import Series, label_lines
from topicseg.study.report.names import short_title, stand_ins, title
from topicseg.study.report.style import BLACK, Picture, look, panels
from topicseg.study.rows import Row, Variant
from topicseg.study.score.contrasts import CONTROL, Contrast, level
from topicseg.study.score.counts import Pooled
from topicseg.study.score.effects import Effect, Score
from topicseg.study.score.results import Results

_METHODS = ("c99_lsa_unrepaired", "transeg", "c99_lsa", "topicseg")
_KINDS = {"natural": NATURAL, "artificial": ARTIFICIAL}
_NOTE = "Each method sets its own threshold. Both C99s use LSA. Bands are 95% intervals."


@dataclass(frozen=True)
class Panel:
    title: str
    dataset: str
    dose: str  # the name of the axis across
    effects: Mapping[float, Callable[[Score], Effect]]  # by dose
    is_logarithmic: bool = False


def main_rows(results: Results, dataset: str) -> list[Row]:
    """Return the rows with each method at its own threshold, except the baselines, which have none.

    A threshold from dev is fixed across conditions, and would hide a change of scale.
    """
    rows = results.rows(dataset)
    return [r if r.method in (CONTROL, "even") else replace(r, variant=Variant.OWN) for r in rows]


def _noise(results: Results, base: Condition) -> dict[float, Condition]:
    noisy = {100 * rate: replace(base, quality="noisy", rate=rate) for rate in results.setup.rates}
    return {0: base} | noisy


def _mixing() -> dict[float, Condition]:
    return {0: NATURAL} | {100 * x: Condition(mixed=x, redrawn=True) for x in MIXED_SHARES}


def _length(results: Results, dataset: str, base: Condition) -> dict[float, Condition]:
    sizes, along = results.metadata(dataset)["sizes"], [replace(base, length=n) for n in LENGTHS]
    return {sizes[c.name]["words"] / sizes[c.name]["texts"] / 1000: c for c in along}


def _draw(axis: Any, results: Results, panel: Panel, row: Row) -> tuple[Series, pd.DataFrame]:
    score, style = Score(panel.dataset, row.method, row.variant, Pooled("f1")), look(row.method)
    found = (results.estimate(effect(score))._asdict() for effect in panel.effects.values())
    points = pd.DataFrame(found).assign(
        dose=list(panel.effects), method=row.method, panel=panel.title
    )
    axis.plot(points["dose"], points["mean"], **style)
    band = points["dose"], *(points[end].fillna(0) for end in ("ci_low", "ci_high"))  # 0 at no dose
    axis.fill_between(*band, color=style["color"], alpha=0.1, linewidth=0)
    return Series(
        short_title(row.method), points[["dose", "mean"]].to_numpy(), style["color"]
    ), points


def _figure(
    results: Results, drawn: Sequence[Panel], methods: Sequence[str], measure: str, caption: str
) -> Picture:
    columns = len(drawn) // len(results.datasets)
    figure, axes = panels([p.title for p in drawn], height=2.3, columns=columns, narrowest=2.3)
    named, points = {}, [pd.DataFrame()]
    for axis, panel in zip(axes, drawn, strict=True):
        rows = {row.method: row for row in main_rows(results, panel.dataset)}
        lines = [
            _draw(axis, results, panel, rows[m]) for m in drawn_methods(results, rows, methods)
        ]
        named[axis] = [series for series, _ in lines]
        points += [frame for _, frame in lines]
        axis.set(xlabel=panel.dose, ylabel=measure * axis.get_subplotspec().is_first_col())
        axis.axhline(0, color=BLACK, linewidth=0.5)
        axis.set_xscale("log" if panel.is_logarithmic else "linear")
        axis.set_xticks(list(panel.effects), [f"{float(f'{x:.2g}'):g}" for x in panel.effects])
        axis.minorticks_off()
        axis.grid(False)
    label_lines(named)
    note = stand_ins(results.setup, *results.datasets)
    return Picture(f"{caption} {_NOTE} {note}", figure, pd.concat(points))


def _levels(doses: Mapping[float, Condition]) -> dict[float, Callable[[Score], Effect]]:
    return {dose: partial(level, conditions=[condition]) for dose, condition in doses.items()}


def _changes(doses: Mapping[float, Condition]) -> dict[float, Callable[[Score], Effect]]:
    return {dose: Contrast([c], [NATURAL]).beyond_control for dose, c in doses.items()}


_NOISE, _MIXING, _LENGTH = "Words mistyped, %", "Sections mixed, %", "Thousands of words in a text"


def moderators(results: Results) -> Picture:
    drawn = []
    for dataset in results.datasets:
        name, lengths = title(dataset), _length(results, dataset, NATURAL)
        drawn += [
            Panel(f"{name}: noise", dataset, _NOISE, _changes(_noise(results, NATURAL))),
            Panel(f"{name}: mixing", dataset, _MIXING, _changes(_mixing())),
            Panel(f"{name}: length", dataset, _LENGTH, _changes(lengths), is_logarithmic=True),
        ]
    caption = "What each dose does to F1 on natural text, less what it does to random cuts."
    return _figure(results, drawn, _METHODS, "Change in F1, points", caption)


def by_noise(results: Results) -> Picture:
    drawn = [
        Panel(f"{title(dataset)}, {kind}", dataset, _NOISE, _levels(_noise(results, base)))
        for dataset in results.datasets
        for kind, base in _KINDS.items()
    ]
    picture = _figure(results, drawn, (*_METHODS, "even"), "F1, %", "F1 against noise.")
    return replace(picture, folded=True)


def by_length(results: Results) -> Picture:
    drawn = [
        Panel(f"{title(d)}, {kind}", d, _LENGTH, _levels(_length(results, d, base)), True)
        for d in results.datasets
        for kind, base in _KINDS.items()
    ]
    caption = "F1 as the same clean documents are joined into ever longer texts."
    return _figure(results, drawn, (*_METHODS, "even"), "F1, %", caption)
