"""The kinds of figure that several experiments draw. `curves.py` has the largest."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from topicseg.numeric.arrays import Array
from topicseg.study.analysis.tidy import Record
from topicseg.study.report.names import short_title
from topicseg.study.report.style import BLACK, BLUE, Figure, panels

# --- Names written beside their lines, so that a figure needs no legend and survives a grey print.

_DIRECTIONS = np.array([(x, y) for y in (1, -1, 0) for x in (0, 1, -1) if x or y])
_STEPS = 80
_GAPS = (0.35, 1.6, 3.2)  # in heights of the text; past the first, a label gets a pointer
_COVERING, _NEARER_ANOTHER, _POINTER = 4, 3, 2  # what each fault costs a place


@dataclass(frozen=True)
class Series:
    name: str
    points: Array  # rows of (x, y); one row for a lone marker
    colour: str


def _traced(axis: Any, points: Array) -> Array:
    """Return evenly spaced points along a line, in pixels."""
    pixels = axis.transData.transform(np.asarray(points, float))
    along = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(pixels, axis=0), axis=1))])
    places = np.linspace(0, along[-1], _STEPS)
    return np.column_stack([np.interp(places, along, pixels[:, i]) for i in (0, 1)])


def _distances(centres: Array, half: Array, points: Array) -> Array:
    return np.linalg.norm(np.maximum(np.abs(centres[:, None] - points) - half, 0), axis=2)


def _best_place(axis: Any, half: Array, own: Array, others: Array) -> tuple[Array, Array, bool]:
    """Return the label's centre, the point that it names, and whether it needs a pointer."""
    height, costs, places = 2 * half[1], [], []
    low, high = axis.bbox.get_points()
    anchors = np.repeat(own[:: _STEPS // 20], len(_DIRECTIONS), axis=0)
    sides = np.tile(_DIRECTIONS, (len(anchors) // len(_DIRECTIONS), 1))
    for rank, gap in enumerate(_GAPS):
        centres = anchors + sides * (half + gap * height)
        to_own, to_others = (_distances(centres, half, points) for points in (own, others))
        outside = np.maximum(np.maximum(low - centres + half, centres + half - high), 0).sum(axis=1)
        covered = (to_own < height / 5).sum(axis=1) + (to_others < height / 3).sum(axis=1)
        room = np.minimum(to_others.min(axis=1) / height, 2)
        is_unclear = (room * height < 1.5 * to_own.min(axis=1)) & (rank == 0)
        crowd = (np.linalg.norm(anchors[:, None] - others, axis=2) < height / 2).any(axis=1)
        cost = _COVERING * (covered > 0) + covered + 10 * outside - room / 2 + crowd
        costs += list(cost + _NEARER_ANOTHER * is_unclear + _POINTER * np.sqrt(rank))
        places += [(c, a, rank > 0) for c, a in zip(centres, anchors, strict=True)]
    return places[int(np.argmin(costs))]


def label_lines(panels: dict[Any, list[Series]]) -> None:
    """Call it last: it fixes the layout, and puts each name where it covers the least."""
    figure = next(iter(panels)).figure
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    for axis, series in panels.items():
        traces = [_traced(axis, one.points) for one in series]
        marked = [line.get_xydata() for line in axis.lines if line.get_marker() != "None"]
        taken = [np.full((1, 2), -1e6), *map(axis.transData.transform, marked)]
        to_data = axis.transData.inverted().transform
        for i, one in enumerate(series):
            style = {"color": one.colour, "ha": "center", "va": "center", "fontsize": "small"}
            text = axis.text(0, 0, one.name, zorder=6, **style)
            text.set_bbox({"facecolor": "white", "alpha": 0.7, "linewidth": 0, "pad": 0})
            half = text.get_window_extent().size / 2
            others = np.vstack([*traces[:i], *traces[i + 1 :], *taken])
            others = others[np.linalg.norm(others[:, None] - traces[i], axis=2).min(axis=1) > 1]
            centre, anchor, has_pointer = _best_place(axis, half, traces[i], others)
            text.set_position(to_data(centre))
            if has_pointer:
                ends = to_data([anchor, np.clip(anchor, centre - half, centre + half)])
                axis.plot(*ends.T, color=one.colour, linewidth=0.4, scalex=False, scaley=False)
            grid = np.mgrid[-1:1:15j, -1:1:3j].reshape(2, -1).T
            taken.append(centre + grid * half)


# --- A line of estimates against an amount, such as of noise, with the band of its interval.


def line(
    axis: Any, rows: pd.DataFrame, across: str, method: str, style: Mapping[str, Any]
) -> Series:
    axis.plot(rows[across], rows["mean"], **style)
    band = rows[across], *(rows[end].fillna(rows["mean"]) for end in ("ci_low", "ci_high"))
    axis.fill_between(*band, color=style["color"], alpha=0.1, linewidth=0)
    axis.axhline(0, color=BLACK, linewidth=0.5)
    axis.grid(False)
    return Series(short_title(method), rows[[across, "mean"]].to_numpy(), style["color"])


# --- How many paragraphs have each value of something.

_BINS = 40


def binned(metric: str, values: Array) -> Iterator[Record]:
    """Count the paragraphs in bins of a whole width, which leave out the far tail."""
    width = max(1, round(np.quantile(values, 0.98) / _BINS))
    heights, edges = np.histogram(values, np.arange(_BINS + 1) * width)
    for edge, height in zip(edges.tolist(), heights.tolist(), strict=False):
        yield {"metric": metric, "level": edge, "mean": height}


def histogram(estimates: pd.DataFrame, metric: str, label: str) -> Figure:
    by_corpus = dict(iter(estimates[estimates["metric"] == metric].groupby("corpus", sort=False)))
    figure, axes = panels(list(by_corpus), height=1.9)
    for axis, rows in zip(axes, by_corpus.values(), strict=True):
        width = rows["level"].diff().max()
        axis.bar(rows["level"], rows["mean"], 0.9 * width, align="edge", color=BLUE)
        axis.set(xlabel=label, ylabel="Paragraphs")
    return figure
