"""Precision–recall figures."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import pandas as pd

from topicseg.study.effects import Score
from topicseg.study.report.names import method_title, stand_ins
from topicseg.study.report.style import GREY, Picture, add_legend, look, panels
from topicseg.study.results import Results
from topicseg.study.rows import OWN_METHOD, Variant
from topicseg.study.tallies import Pooled

PAPERS_SEGMENTERS = ("c99_lsa", "c99_lsa_unrepaired", "transeg")
_PUBLISHED = ("c99_lsa", "transeg")
_FAINT = 0.4
_WIDEST_BAND = 60  # points; a wider one rests on a cut or two


def draw_iso_f1(axis: Any) -> None:
    for f1 in (20, 40, 60, 80):
        recall = np.linspace(f1 * 100 / (200 - f1), 100, 100)
        precision = f1 * recall / (2 * recall - f1)
        label = "F1 of 20, 40, 60 and 80"
        axis.plot(
            recall, precision, color=GREY, linewidth=0.5, dashes=(5, 3), label=label, zorder=1
        )
    axis.set(xlim=(0, 100), ylim=(0, 101), xlabel="Recall, %")
    axis.grid(False)
    if axis.get_subplotspec().is_first_col():
        axis.set_ylabel("Precision, %")


def draw_curve(
    axis: Any, curve: pd.DataFrame, point: Sequence[float], style: dict[str, Any], strong: bool
) -> None:
    """A line with its band, and a marker at the (recall, precision) that the tables report."""
    line = {"color": style["color"], "linestyle": style["linestyle"], "zorder": 3 if strong else 2}
    line |= {"linewidth": 1.6} if strong else {"linewidth": 0.8, "alpha": _FAINT}
    if len(curve):
        axis.plot(curve["recall"], curve["precision"], **line)
    if len(curve) and strong:
        band = curve["recall"], curve["precision_low"], curve["precision_high"]
        axis.fill_between(*band, color=style["color"], alpha=0.15, linewidth=0)
    marker = {"marker": style["marker"], "markersize": 6 if strong else 4, "clip_on": False}
    axis.plot(*point, **line | {"zorder": 4}, **marker, label=style["label"])


def draw_published(axis: Any, method: str, point: Sequence[float]) -> None:
    style: dict[str, Any] = look(method) | {
        "marker": "*",
        "linestyle": "",
        "markersize": 11,
        "clip_on": False,
    }
    style["label"] += ", published"
    axis.plot(*point, **style, markeredgecolor="white", markeredgewidth=0.4, zorder=5)


def rising_branch(curve: pd.DataFrame) -> pd.Series:
    """From the strictest threshold down, the points at which recall reaches a new height."""
    recall = curve.sort_values("threshold", ascending=False)["recall"]
    return (recall > recall.cummax().shift(fill_value=-1)).sort_index()


def _panel(axis: Any, results: Results, dataset: str, strong: Collection[str], first: bool) -> list:
    stored = pd.DataFrame(results.facts(dataset)["curves"])
    measures = ("recall", "precision")
    points = []
    draw_iso_f1(axis)
    for row in results.rows(dataset):
        is_main = row.name.removesuffix(OWN_METHOD) == row.method
        if not is_main or row.method == "no_boundary" or not results.is_drawn(row.method):
            continue
        # A baseline that is tuned for Pk makes almost no cut, which is no use to look at.
        variant = Variant.OWN if row.variant == Variant.OWN else Variant.TUNED_F1
        scores = (
            Score(dataset, row.method, variant, Pooled(m, with_first=first)) for m in measures
        )
        used = [results.replicates(score)[0] for score in scores]
        curve = stored[stored["method"] == row.method] if len(stored) else stored
        if len(curve):
            is_placed = curve["precision_high"] - curve["precision_low"] < _WIDEST_BAND
            curve = curve.assign(kind="curve", drawn=rising_branch(curve) & is_placed)
            points += curve.to_dict("records")
            curve = curve[curve["drawn"]].sort_values("recall")
        style = look(row.method) | {"label": method_title(results.setup, row.method)}
        draw_curve(axis, curve, used, style, row.method in strong)
        points.append(
            {"method": row.method, "kind": "in use", **dict(zip(measures, used, strict=True))}
        )
    known = [results.published.scores(dataset, f"{m}_with_first") for m in measures]
    for method in (m for m in _PUBLISHED if first and m in known[0] and results.is_drawn(m)):
        point = [figures[method] for figures in known]
        draw_published(axis, method, point)
        points.append(
            {"method": method, "kind": "published", **dict(zip(measures, point, strict=True))}
        )
    return [{"corpus": dataset, **point} for point in points]


def cut_curves(results: Results, strong: Collection[str], *, with_first: bool) -> Picture:
    figure, axes = panels(results.datasets, sharey=True)
    points = [
        point
        for axis, dataset in zip(axes, results.datasets, strict=True)
        for point in _panel(axis, results, dataset, strong, with_first)
    ]
    add_legend(figure)
    caption = (
        "Precision and recall within 2 sentences as each method's threshold moves, with cuts "
        "pooled over documents. Markers show a method's own threshold or, for Transeg and the "
        "baselines, the one tuned for F1. Bands are 95% intervals of precision over source "
        f"documents; a point whose band would pass {_WIDEST_BAND} points is left out. A curve "
        "ends where recall stops rising: past that, Transeg's zones merge and it cuts less. "
    )
    if with_first:
        caption += "The first sentence counts as a correct cut, as in the paper's figures (stars). "
    return Picture(
        caption + stand_ins(results.setup, *results.datasets), figure, pd.DataFrame(points)
    )
