"""Precision–recall figures: a main one with a few named lines, and small multiples of the rest."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd

from topicseg.study.report.line_labels import Series, label_lines
from topicseg.study.report.names import is_users, short_title, title
from topicseg.study.report.style import BLACK, GREY, PALE, add_legend, look, panels
from topicseg.study.score.results import Results

_MOST_SERIES = 5
MEASURES = ["recall", "precision"]
Point = tuple[float, float]  # recall and precision


@dataclass(frozen=True)
class Curve:
    dataset: str
    method: str
    points: pd.DataFrame  # recall and precision, with its interval; only those `drawn` are
    in_use: Point  # what the tables report
    published: Point | None = None

    @property
    def line(self) -> pd.DataFrame:
        return self.points[self.points["drawn"]] if len(self.points) else self.points

    def records(self) -> list[dict[Any, Any]]:
        marks = {"in use": self.in_use, "published": self.published}
        found = self.points.assign(kind="curve").to_dict("records")
        found += [{"kind": k, **dict(zip(MEASURES, p, strict=True))} for k, p in marks.items() if p]
        return [{"corpus": self.dataset, "method": self.method, **record} for record in found]


def drawn_methods(results: Results, ran: Collection[str], preferred: Sequence[str]) -> list[str]:
    """Choose the methods of a main figure: those that the config names, or ours and the user's."""
    own = [method for method in ran if is_users(method)]
    wanted = dict.fromkeys(results.drawn_methods or [*preferred[:2], *own, *preferred[2:]])
    return [method for method in wanted if method in ran][:_MOST_SERIES]


def main_curves_of(
    results: Results, curves: Sequence[Curve], dataset: str, preferred: Sequence[str]
) -> list[Curve]:
    ran = {curve.method: curve for curve in curves if curve.dataset == dataset}
    return [ran[method] for method in drawn_methods(results, ran, preferred)]


def points_of(curves: Sequence[Curve]) -> pd.DataFrame:
    return pd.DataFrame([record for curve in curves for record in curve.records()])


def _draw(axis: Any, curve: Curve, with_band: bool) -> Series:
    style = look(curve.method)
    colour, line = style["color"], np.array([curve.in_use])
    if len(curve.line):
        swept = curve.line[MEASURES].to_numpy()
        # A method that makes next to no cut would otherwise lie apart from its own curve.
        line = np.vstack([line, swept]) if curve.in_use[0] < swept[0, 0] else swept
        axis.plot(*line.T, color=colour, linestyle=style["linestyle"])
    if len(curve.line) and with_band:
        band = (curve.line[name] for name in ("recall", "precision_low", "precision_high"))
        axis.fill_between(*band, color=colour, alpha=0.1, linewidth=0)
    marker = style | {"linestyle": "", "clip_on": False}
    axis.plot(*curve.in_use, **marker, markersize=5, zorder=4)
    if curve.published:
        axis.plot(*curve.published, **marker, markersize=6, markerfacecolor="white", zorder=5)
    return Series(short_title(curve.method), line, colour)


def main_figure(
    by_dataset: Mapping[str, Sequence[Curve]], *, height: float = 2.4, with_bands: bool = False
) -> Any:
    """Draw a panel for each dataset. A published figure gets its method's marker, hollow."""
    figure, axes = panels(list(by_dataset), height=height, sharey=True, narrowest=2.3)
    named = {}
    for axis, curves in zip(axes, by_dataset.values(), strict=True):
        axis.set(xlim=(0, 100), ylim=(0, 101), xlabel="Recall, %")
        axis.set_ylabel("Precision, %" * axis.get_subplotspec().is_first_col())
        axis.grid(False)
        named[axis] = [_draw(axis, curve, with_bands) for curve in curves]
        for curve in (curve for curve in curves if curve.published):
            name = short_title(curve.method).partition(",")[0]
            style = look(curve.method) | {"linestyle": "", "markerfacecolor": "white"}
            axis.plot([], [], **style, markersize=6, label=f"{name}, published")
    add_legend(figure)
    label_lines(named)
    return figure


def small_multiples(curves: Sequence[Curve]) -> Any:
    """Draw a square for each method and dataset, over the other methods' curves in grey.

    All squares share one pair of axes, since hundreds of separate ones would take a minute to draw.
    """
    datasets = list(dict.fromkeys(curve.dataset for curve in curves))
    methods = list(dict.fromkeys(curve.method for curve in curves))
    figure, (axis,) = panels([""])
    pitch = 110  # a square is 100 wide
    side = min(0.8, (figure.get_figwidth() - 1.5) / max(len(datasets), 1))
    figure.set_size_inches(side * len(datasets) + 1.5, side * len(methods) + 1.1)
    for curve in curves:
        corner = pitch * np.array([datasets.index(curve.dataset), -methods.index(curve.method)])
        behind = [np.array([(0, 100), (0, 0), (100, 0)])]
        behind += [c.line[MEASURES] for c in curves if c.dataset == curve.dataset and len(c.line)]
        broken = np.vstack([part for line in behind for part in (line, [(np.nan, np.nan)])])
        axis.plot(*(corner + broken).T, color=PALE, linewidth=0.4, zorder=1)
        if len(curve.line):
            axis.plot(*(corner + curve.line[MEASURES].to_numpy()).T, color=BLACK, linewidth=0.9)
        axis.plot(*(corner + curve.in_use), "o", color=BLACK, markersize=2.5)
    letters = ceil(side * 16)
    names = [fill(title(d), letters if letters > 9 else 16) for d in datasets]
    axis.set_xticks(pitch * np.arange(len(datasets)) + 50, names, rotation=0 if letters > 9 else 90)
    axis.set_yticks(50 - pitch * np.arange(len(methods)), [fill(title(m), 22) for m in methods])
    axis.tick_params(length=0, labeltop=True, labelbottom=False)
    axis.set(xlim=(-5, pitch * len(datasets)), ylim=(105 - pitch * len(methods), 105))
    axis.set_xlabel("Across: recall, 0 to 100\nUp: precision, 0 to 100", color=GREY)
    axis.spines[:].set_visible(False)
    axis.grid(False)
    return figure
