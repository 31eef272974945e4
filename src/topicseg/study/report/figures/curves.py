"""Precision–recall curves."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from topicseg.core.errors import TopicsegError
from topicseg.study.report.figures import Series, label_lines
from topicseg.study.report.names import short_title, title
from topicseg.study.report.style import Figure, add_legend, looks, panels
from topicseg.study.score.frame import SWEEP

_MOST_NAMED_PANELS = 2  # more are too small for a name beside each line
THEME_FINDERS = ("cos_cem", "bow_cem", "salton", "topicseg", "cos_cem_random")


def _points(rows: pd.DataFrame, variant: str, column: str = "mean") -> pd.DataFrame:
    """Return recall and precision, in the order of recall."""
    own = rows[rows["variant"] == variant]
    found = {m: own.loc[own["metric"] == f"point_{m}", column] for m in ("recall", "precision")}
    return pd.DataFrame({measure: values.to_numpy() for measure, values in found.items()})


def _draw(
    axis: Any, rows: pd.DataFrame, method: str, style: dict[str, Any], published: Sequence[str]
) -> Series:
    """Draw one method. `published` names the metrics that give the paper's recall and precision."""
    swept = _points(rows, SWEEP)
    # A baseline that is tuned for Pk makes almost no cut, which is no use to look at.
    is_own = (rows.loc[rows["row"] == method, "variant"] == "own").any()
    line = in_use = _points(rows, "own" if is_own else "tuned_f1").to_numpy()
    if len(swept):
        # A method that makes next to no cut would otherwise lie apart from its own curve.
        starts_apart = in_use[0, 0] < swept["recall"].min()
        line = np.vstack([in_use, swept]) if starts_apart else swept.to_numpy()
        axis.plot(*line.T, **style | {"marker": ""})
        band = (_points(rows, SWEEP, end)["precision"] for end in ("ci_low", "ci_high"))
        axis.fill_between(swept["recall"], *band, color=style["color"], alpha=0.1, linewidth=0)
    marker = style | {"linestyle": "", "clip_on": False}
    axis.plot(*in_use.T, **marker, markersize=5, zorder=4)
    known = rows.query("variant == 'own'").set_index("metric")["published"].dropna()
    if published and set(published) <= set(known.index):
        label = f"{short_title(method).partition(',')[0]}, published"
        hollow = {"markersize": 6, "markerfacecolor": "white", "zorder": 5, "label": label}
        axis.plot(*known[list(published)], **marker, **hollow)
    return Series(short_title(method), line, style["color"])


def curves(
    rows: pd.DataFrame, methods: Sequence[str], published: Sequence[str], height: float
) -> Figure:
    if absent := [method for method in methods if method not in set(rows["method"])]:
        known = ", ".join(rows.loc[rows["row"] != "", "method"].unique())
        raise TopicsegError(f"There are no scores of {absent[0]!r} to draw. Choose from {known}.")
    by_corpus = dict(iter(rows[rows["method"].isin(methods)].groupby("corpus", sort=False)))
    narrowest = 2.1 if len(by_corpus) <= _MOST_NAMED_PANELS else 1.6
    figure, axes = panels(list(by_corpus), height=height, sharey=True, narrowest=narrowest)
    styles, columns = looks(methods), axes[0].get_gridspec().ncols
    named: dict[Any, list[Series]] = {axis: [] for axis in axes}
    for axis, own in zip(axes, by_corpus.values(), strict=True):
        is_lowest = axis in axes[-columns:]
        axis.set(xlim=(0, 100), ylim=(0, 101), xlabel="Recall, %" if is_lowest else "")
        axis.tick_params(labelbottom=is_lowest)
        if axis.get_subplotspec().is_first_col():
            axis.set_ylabel("Precision, %")
        axis.grid(False)
        for method in (method for method in methods if method in set(own["method"])):
            points = own[own["method"] == method]
            drawn = _draw(axis, points, method, styles[method], published)
            named[axis] += [drawn] if len(drawn.points) else []  # it may have had no dev to tune on
    if len(axes) <= _MOST_NAMED_PANELS:
        add_legend(figure)
        label_lines(named)
        return figure
    for method in methods:
        axes[-1].plot([], [], **styles[method], label=title(method))
    add_legend(figure)
    return figure


def caillet_figure_3(estimates: pd.DataFrame, methods: Sequence[str] | None = None) -> Figure:
    """Caillet's Figure 3. The paper does not define its curve; here paragraphs are assigned in
    order of confidence. A filled marker has all of them assigned, and any hollow one is the
    paper's. Bands are 95% intervals over seeds.
    """
    rows = estimates.query("experiment == 'themes' and corpus != ''")
    drawn = methods or [method for method in THEME_FINDERS if method in set(rows["method"])]
    return curves(rows, drawn, ("micro_precision", "micro_precision"), height=2.5)
