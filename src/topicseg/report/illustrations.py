"""What C99 and Transeg see in one document."""

from collections.abc import Mapping
from typing import Any

from topicseg.report.names import title
from topicseg.report.results import Results
from topicseg.report.section import Section
from topicseg.report.style import BLACK, GREEN, RED, SKY, Picture, add_legend, panels


def _mark_cuts(axis: Any, stored: Mapping[str, Any], method: str) -> None:
    edge = axis.get_xaxis_transform()
    gold, found = ([cut - 0.5 for cut in stored[key]] for key in ("gold", method))
    axis.vlines(gold, 0, 1, transform=edge, color=RED, linewidth=0.9, label="Gold cut")
    axis.plot(
        found,
        [1.02] * len(found),
        "v",
        color=BLACK,
        transform=edge,
        clip_on=False,
        label="Predicted cut",
    )
    axis.set_xlabel("Sentence")


def build(results: Results, experiment: str) -> Section:
    ((dataset, stored),) = results.scores[experiment].items()
    matrix, (axis,) = panels([""], height=4)
    matrix.colorbar(
        axis.imshow(stored["ranks"], cmap="Greys", interpolation="nearest"), label="Rank"
    )
    matrix.set_figwidth(5)
    axis.set_ylabel("Sentence")
    axis.grid(False)
    _mark_cuts(axis, stored, "c99")
    add_legend(matrix)

    curve, (axis,) = panels([""], height=2.4)
    gaps = [gap - 0.5 for gap in range(1, len(stored["transition"]))]
    axis.plot(gaps, stored["transition"][1:], color=GREEN, label="Transition score")
    axis.axhline(stored["threshold"], color=SKY, linestyle="--", label="Threshold")
    axis.set_ylabel("Thematic distance")
    _mark_cuts(axis, stored, "transeg")
    add_legend(curve)

    items = [
        Picture("c99_rank_matrix", "C99's rank matrix. Topics show as dark squares.", matrix),
        Picture("transeg_curve", f"Transeg's repaired score. {results.stand_ins()}", curve),
    ]
    return Section("Inside the methods", f"The first scored document of {title(dataset)}.", items)
