"""Labadié and Prince's tables, and a precision–recall curve for each of their corpora."""

import numpy as np

from topicseg.report.names import title
from topicseg.report.results import Results
from topicseg.report.section import Section
from topicseg.report.style import Picture, add_legend, look, panels
from topicseg.report.table import Table, number, plus_minus

_EXPERIMENT = "corpus_quality"
_COLUMNS = {
    "precision": "P",
    "recall": "R",
    "f1": "F1",
    "f1_within_1": "F1 ±1",
    "f1_strict": "F1 strict",
    "pk": "Pk",
    "windowdiff": "WindowDiff",
}


def _cell_table(results: Results, cell: str) -> Table:
    stored = results.scores[_EXPERIMENT][cell]
    rows = []
    for method in stored["samples"]:
        row = [title(method)]
        for metric in ("precision", "recall"):
            row.append(
                plus_minus(results.estimate(_EXPERIMENT, cell, method, f"{metric}_with_first"))
            )
            row.append(number(results.published_scores(cell, metric).get(method)))
        row += [plus_minus(results.estimate(_EXPERIMENT, cell, method, m)) for m in _COLUMNS]
        rows.append(row)
    facts = ", ".join(f"{name}: {value:,}" for name, value in stored["facts"].items())
    caption = (
        f"{title(cell)} ({facts}). Percent, with 95% intervals over {stored['over']}. Cuts match "
        "within 2 sentences unless stated. P* and R* count the first sentence as a boundary, as "
        f"the paper does. {results.stand_ins(cell)}"
    )
    header = ["Method", "P*", "Published", "R*", "Published", *_COLUMNS.values()]
    return Table(results.datasets[cell]["table"], caption, header, rows)


def _overview(results: Results) -> Table:
    cells = list(results.scores[_EXPERIMENT])
    rows = [
        [title(m), *(plus_minus(results.estimate(_EXPERIMENT, cell, m, "f1")) for cell in cells)]
        for m in results.methods(_EXPERIMENT)
        if all(m in results.methods(_EXPERIMENT, cell) for cell in cells)
    ]
    caption = (
        "F1 within 2 sentences, in percent, with 95% intervals. Transeg, the baselines and the "
        f"tuned rows take their threshold from each corpus's dev text. {results.stand_ins(*cells)}"
    )
    return Table(_EXPERIMENT, caption, ["Method", *map(title, cells)], rows)


def _curves(results: Results) -> Picture:
    cells = results.scores[_EXPERIMENT]
    figure, axes = panels(list(cells), sharey=True)
    for axis, (cell, stored) in zip(axes, cells.items(), strict=True):
        for method, points in stored["curves"].items():
            style = look(method)
            label, marker = style.pop("label"), style.pop("marker")
            axis.plot(
                *np.transpose([p for p in points if p[1] > 0] or [(0, 0)]), **style, linewidth=0.9
            )
            used = (
                results.samples(_EXPERIMENT, cell, method, m).mean()
                for m in ("recall", "precision")
            )
            axis.plot(*used, **style, marker=marker, markersize=5, label=label, clip_on=False)
        precision, recall = (results.published_scores(cell, m) for m in ("precision", "recall"))
        for method in sorted(precision.keys() - {"transeg_printed"}):
            style = look(method) | {
                "marker": "*",
                "linestyle": "",
                "markersize": 10,
                "clip_on": False,
            }
            style["label"] += ", published"
            axis.plot(
                recall[method],
                precision[method],
                **style,
                markeredgecolor="white",
                markeredgewidth=0.4,
            )
        axis.set(xlim=(0, 100), ylim=(0, 100), xlabel="Recall, %")
    for axis in axes[::3]:
        axis.set_ylabel("Precision, %")
    add_legend(figure)
    caption = (
        "Precision and recall within 2 sentences as each method's threshold moves. A marker shows "
        f"the threshold in use; stars are the paper's figures. {results.stand_ins(*cells)}"
    )
    return Picture("labadie_curves", caption, figure)


def build(results: Results, experiment: str) -> Section:
    tables = [_cell_table(results, cell) for cell in results.scores[experiment]]
    introduction = (
        "Labadié and Prince compare C99 with LSA and Transeg on clean and raw, natural and "
        "artificial corpora. Their corpora are not public, so others take their place, and the "
        "raw ones get synthetic noise. As in the paper, they also differ in genre and length."
    )
    items: list[Table | Picture] = [_overview(results), _curves(results), *tables]
    return Section("Corpus quality", introduction, items, [*results.summary(experiment)])
