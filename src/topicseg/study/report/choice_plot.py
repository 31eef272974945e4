"""Figures of verdicts: a claim's effect under each of its choices, and a paper's claims at a
glance.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from topicseg.study.claims.claim import Claim
from topicseg.study.claims.verdict import OUTCOMES, Verdict, tally
from topicseg.study.report.style import GREEN, GREY, RED, add_legend, panels

_COLOURS = {"holds": GREEN, "undecided": GREY, "fails": RED}
_MARKERS = {"holds": "^", "undecided": "o", "fails": "v"}


def sorted_cases(verdict: Verdict) -> pd.DataFrame:
    rows = [
        {**j.case.labels, "effect": j.estimate.mean, "low": j.estimate.ci_low}
        | {"high": j.estimate.ci_high, "outcome": j.outcome}
        for j in verdict.cases
    ]
    return pd.DataFrame(rows).sort_values("effect", kind="stable", ignore_index=True)


def choice_plot(claim: Claim, verdict: Verdict) -> Any:
    """Above, each case's effect and interval, sorted. Below, the options that it was made with."""
    cases = sorted_cases(verdict)
    options = [(c, option) for c in verdict.choices for option in verdict.by_option(c)]
    lower = 0.15 * max(len(options), 1)
    figure, (unused,) = panels([""], height=2 + lower)
    unused.remove()
    top, bottom = figure.subplots(2, sharex=True, height_ratios=[2, lower])
    size = float(np.clip(400 / len(cases), 1.5, 5))
    for outcome, part in cases.groupby("outcome"):
        colour = _COLOURS[outcome]
        top.vlines(
            part.index, part["low"], part["high"], color=colour, alpha=0.45, linewidth=size / 3
        )
        top.plot(part["effect"], _MARKERS[outcome], color=colour, markersize=size, label=outcome)
        places = [(x, y) for y, (c, o) in enumerate(options) for x in part.index[part[c] == o]]
        if places:
            style = {"markersize": 5, "markeredgewidth": size / 1.5}
            bottom.plot(*np.transpose(places), "|", color=colour, **style)
    for y in range(1, len(options)):
        if options[y][0] != options[y - 1][0]:
            bottom.axhline(y - 0.5, color=GREY, linewidth=0.5)
    top.axhline(0, color="black", linewidth=0.8)
    top.set(title=f"{claim.statement}: {verdict.word}", ylabel="Effect")
    bottom.set_yticks(range(len(options)), [f"{choice}: {option}" for choice, option in options])
    bottom.set(ylim=(max(len(options), 1) - 0.5, -0.5), xticks=[], xlim=(-1, len(cases)))
    bottom.set_xlabel(f"{len(cases)} combinations of choices, sorted by effect")
    bottom.grid(False)
    add_legend(figure)
    return figure


def shares_plot(verdicts: Mapping[str, Verdict]) -> tuple[Any, pd.DataFrame]:
    counts = pd.DataFrame(
        [[tally(verdict.cases)[outcome] for outcome in OUTCOMES] for verdict in verdicts.values()],
        list(verdicts),
        list(OUTCOMES),
    )
    figure, (axis,) = panels([""], height=0.5 + 0.24 * len(counts))
    left = np.zeros(len(counts))
    for outcome in OUTCOMES:
        shares = (100 * counts[outcome] / counts.sum(axis=1)).to_numpy()
        colour = "#CCCCCC" if outcome == "undecided" else _COLOURS[outcome]
        bars = axis.barh(counts.index, shares, left=left, color=colour, label=outcome)
        labels = [
            str(n) * bool(share > 2.5) for n, share in zip(counts[outcome], shares, strict=True)
        ]
        axis.bar_label(bars, labels, label_type="center")
        left += shares
    axis.invert_yaxis()
    axis.set(xlim=(0, 100), xlabel="Share of the combinations of choices, %")
    axis.grid(False)
    add_legend(figure)
    return figure, counts.reset_index(names="claim")
