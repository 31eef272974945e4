"""What C99 and Transeg see in one document."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from topicseg.study.report.experiment import Experiment
from topicseg.study.report.names import stand_ins, title
from topicseg.study.report.style import BLACK, GREEN, RED, SKY, Picture, add_legend, panels
from topicseg.study.score.results import Results
from topicseg.study.setup import Setup

EXPERIMENT = Experiment(
    "Inside the methods",
    "What the second paper's two methods see in one document.",
    details=("illustrations",),
    folded=True,
    position=70,
)


def _mark_cuts(axis: Any, stored: Mapping[str, Any], method: str) -> None:
    edge = axis.get_xaxis_transform()
    gold, found = ([cut - 0.5 for cut in stored[key]] for key in ("gold", method))
    axis.vlines(gold, 0, 1, transform=edge, color=RED, linewidth=0.9, label="Gold cut")
    style = {"color": BLACK, "transform": edge, "clip_on": False, "label": "Predicted cut"}
    axis.plot(found, [1.02] * len(found), "v", **style)
    axis.set_xlabel("Sentence")
    add_legend(axis.figure)


def _rank_matrix(results: Results) -> Picture:
    ((dataset, stored),) = results.details["illustrations"].items()
    figure, (axis,) = panels([""], height=4)
    figure.colorbar(
        axis.imshow(stored["ranks"], cmap="Greys", interpolation="nearest"), label="Rank"
    )
    figure.set_figwidth(min(5, figure.get_figwidth()))
    axis.set_ylabel("Sentence")
    axis.grid(False)
    _mark_cuts(axis, stored, "c99")
    caption = f"C99's rank matrix for the first scored document of {title(dataset)}. "
    return Picture(caption + "Topics show as dark squares.", figure, pd.DataFrame(stored["ranks"]))


def _transition_curve(results: Results) -> Picture:
    (stored,) = results.details["illustrations"].values()
    figure, (axis,) = panels([""], height=2.4)
    points = pd.DataFrame({"transition": stored["transition"]}).reset_index(names="sentence")[1:]
    axis.plot(points["sentence"] - 0.5, points["transition"], color=GREEN, label="Transition score")
    axis.axhline(stored["threshold"], color=SKY, linestyle="--", label="Threshold, tuned for F1")
    axis.set_ylabel("Thematic distance")
    _mark_cuts(axis, stored, "transeg")
    caption = f"Transeg's repaired score on the same document. {stand_ins(results.setup)}"
    return Picture(caption, figure, points)


def figures(setup: Setup) -> dict[str, Callable[[Results], Picture]]:
    if not setup.details["illustrations"]:
        return {}
    return {"c99_rank_matrix": _rank_matrix, "transeg_curve": _transition_curve}
