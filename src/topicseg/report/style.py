"""One look for every figure."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from topicseg.metrics.intervals import Estimate
from topicseg.report.names import title

# Okabe and Ito's colours. Markers differ too, so that a grey print stays readable.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
SKY, PINK, GREY, BLACK = "#56B4E9", "#CC79A7", "#999999", "#000000"
_LOOKS = {
    "topicseg": (RED, "o"),
    "c99": (SKY, "s"),
    "c99_lsa": (BLUE, "D"),
    "transeg": (GREEN, "^"),
    "transeg_printed": (GREEN, "v"),
    "texttiling": (BLACK, "<"),
    "u00": (ORANGE, "P"),
    "bayesseg": (PINK, "X"),
    "cos_cem": (BLUE, "D"),
    "bow_cem": (ORANGE, "s"),
    "salton": (GREEN, "^"),
    "salton_collapsed": (GREEN, "v"),
}
_BASELINES = {"even": "|", "random": "x", "no_boundary": "_", "majority": "_"}
_WIDTH = 7.2

matplotlib.rcParams.update(
    {
        "font.size": 8,
        "axes.titlesize": 9,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.grid": True,
        "axes.axisbelow": True,
        "grid.color": "#E8E8E8",
        "legend.frameon": False,
        "lines.linewidth": 1.3,
        "lines.markersize": 4,
        "pdf.fonttype": 42,
        "savefig.dpi": 150,
        "text.parse_math": False,
    }
)


@dataclass(frozen=True)
class Picture:
    name: str
    caption: str
    figure: Figure


def look(method: str) -> dict[str, Any]:
    if method in _BASELINES:
        colour, marker = GREY, _BASELINES[method]
    else:
        colour, marker = _LOOKS.get(method, (BLACK, "hp>d"[zlib.crc32(method.encode()) % 4]))
    is_secondary = method in _BASELINES or marker == "v"
    return {
        "color": colour,
        "marker": marker,
        "linestyle": ":" if is_secondary else "-",
        "label": title(method),
    }


def panels(
    titles: Sequence[str], *, height: float = 2.6, columns: int = 3, sharey: bool = False
) -> tuple[Figure, list[Any]]:
    columns = min(columns, len(titles))
    rows = ceil(len(titles) / columns)
    figure = Figure((_WIDTH, rows * height + 0.4), layout="constrained")
    axes = list(figure.subplots(rows, columns, squeeze=False, sharey=sharey).flat)
    for axis, name in zip(axes, titles, strict=False):
        axis.set_title(title(name))
    for axis in axes[len(titles) :]:
        axis.remove()
    return figure, axes[: len(titles)]


def add_legend(figure: Figure) -> None:
    pairs = (zip(*axis.get_legend_handles_labels(), strict=True) for axis in figure.axes)
    handles = {label: handle for pair in pairs for handle, label in pair}
    if handles:
        figure.legend(
            handles.values(), handles, loc="outside lower center", ncols=min(5, len(handles))
        )


def dot_plot(axis: Any, rows: Sequence[str], estimates: Mapping[str, Estimate]) -> None:
    """One row for each method, with its interval."""
    for y, method in enumerate(rows):
        if estimate := estimates.get(method):
            colour = (
                RED if method.startswith("topicseg") else GREY if method in _BASELINES else BLUE
            )
            axis.plot([estimate.ci_low, estimate.ci_high], [y, y], color=colour)
            axis.plot(estimate.mean, y, "o", color=colour)
    axis.set_yticks(range(len(rows)), [title(method) for method in rows])
    axis.set_ylim(len(rows) - 0.5, -0.5)
