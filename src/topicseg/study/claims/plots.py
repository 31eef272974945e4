"""Figures of claims. Outcomes differ in lightness and in shape, so they survive a grey print."""

from collections.abc import Mapping, Sequence
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd

from topicseg.study.claims.claim import CORPUS, Claim, Question
from topicseg.study.claims.verdict import BOUND, Answer, Outcome, Verdict, count
from topicseg.study.report.style import BLACK, GREY, PALE, add_legend, is_narrow, panels

_NAVY, _AMBER = "#12355B", "#D98600"
_MARKERS: dict[Outcome, dict[str, Any]] = {
    Outcome.HOLDS: {"color": _NAVY, "marker": "o"},
    Outcome.UNDECIDED: {"color": "#AAAAAA", "marker": "s", "markerfacecolor": "white"},
    Outcome.FAILS: {"color": _AMBER, "marker": "x"},
}
_FILLS: dict[Outcome, dict[str, Any]] = {
    Outcome.HOLDS: {"color": _NAVY, "edgecolor": _NAVY},
    Outcome.UNDECIDED: {"color": "white", "edgecolor": "#AAAAAA"},
    Outcome.FAILS: {"color": "#F2B84B", "edgecolor": _AMBER, "hatch": "////"},
}
_VERDICTS: dict[Verdict, dict[str, Any]] = {
    Verdict.YES: {"s": "yes", "color": "white", "bbox": {"color": _NAVY, "pad": 1.5}},
    Verdict.NO: {"s": "no", "color": BLACK, "bbox": {"color": "#F2B84B", "pad": 1.5}},
    Verdict.UNDECIDED: {"s": "?", "color": BLACK},
    Verdict.NOT_TESTED: {"s": "–", "color": GREY},
}
Answers = Mapping[Claim, Mapping[Question, Answer]]


def cases_of(answers: Sequence[Answer]) -> pd.DataFrame:
    """Return a row for each case, by question and then by effect."""
    return pd.DataFrame(
        {"question": answer.question, "effect": result.estimate.mean, "low": result.estimate.ci_low}
        | {"high": result.estimate.ci_high, "outcome": result.outcome, **result.case.labels}
        for answer in answers
        for result in sorted(answer.cases, key=lambda result: result.estimate.mean)
    )


def _mark_zero(axis: Any, *, across: bool) -> None:
    span, line = (axis.axhspan, axis.axhline) if across else (axis.axvspan, axis.axvline)
    span(-BOUND, BOUND, color="#EEEEEE", zorder=0)
    line(0, color=BLACK, linewidth=0.6)


def _specification_curve(top: Any, bottom: Any, answer: Answer) -> None:
    cases = cases_of([answer])
    options = [(choice, option) for choice in answer.choices for option in answer.by_option(choice)]
    size = float(np.clip(250 / len(cases), 2.5, 4.5))
    for outcome, style in _MARKERS.items():
        part = cases[cases["outcome"] == outcome]
        top.vlines(part.index, part["low"], part["high"], color=style["color"], linewidth=0.5)
        top.plot(part["effect"], linestyle="", markersize=size, label=outcome, **style)
    places = [
        (x, y) for y, (c, option) in enumerate(options) for x in cases.index[cases[c] == option]
    ]
    if places:
        bottom.plot(*np.transpose(places), "|", color=BLACK, markersize=4.5)
    for y in range(1, len(options)):
        if options[y][0] != options[y - 1][0]:
            bottom.axhline(y - 0.5, color=PALE, linewidth=0.6)
    _mark_zero(top, across=True)
    top.set(title=f"{answer.question}: {answer.verdict}", ylabel="Effect", xticks=[])
    labels = [o if is_narrow() or c == CORPUS else f"{c}: {o}" for c, o in options]
    bottom.set_yticks(range(len(options)), labels, fontsize="small")
    bottom.set(ylim=(max(len(options), 1) - 0.5, -0.5), xticks=[])
    for axis in (top, bottom):
        axis.set_xlim(-1, len(cases))
        axis.grid(False)


def choice_plot(answers: Sequence[Answer]) -> Any:
    """Draw a specification curve for each question: the sorted effects, above their options."""
    heights = []
    for answer in answers:
        heights += [1.4, 0.13 * max(1, sum(len(answer.by_option(c)) for c in answer.choices))]
    figure, (unused,) = panels([""], height=sum(heights) + 0.4 * len(answers))
    unused.remove()
    axes = figure.subplots(len(heights), height_ratios=heights)
    for answer, top, bottom in zip(answers, axes[::2], axes[1::2], strict=True):
        _specification_curve(top, bottom, answer)
    add_legend(figure)
    return figure


def _name_claims(axis: Any, claims: Sequence[Claim]) -> None:
    names = [
        fill(claim.statement + "*" * claim.says_no_effect, 24 if is_narrow() else 60)
        for claim in claims
    ]
    axis.set_yticks(range(len(claims)), names, fontsize="small" if is_narrow() else "medium")
    axis.set_ylim(len(claims) - 0.5, -0.5)
    axis.tick_params(axis="y", length=0)


def shares_plot(answers: Answers) -> tuple[Any, pd.DataFrame]:
    questions = (Question.ROBUST, Question.GENERALISES)
    height = 0.6 + (0.3 if is_narrow() else 0.22) * len(answers)
    figure, axes = panels(questions, height=height, columns=2, sharey=True, narrowest=1)
    counts = pd.DataFrame(
        {"claim": claim.statement, "question": question}
        | {str(outcome): count(found[question].cases, outcome) for outcome in Outcome}
        for question in questions
        for claim, found in answers.items()
    )
    for axis, question in zip(axes, questions, strict=True):
        part = counts[counts["question"] == question][list(map(str, Outcome))].to_numpy()
        shares = 100 * part / np.maximum(part.sum(axis=1, keepdims=True), 1)
        for i, (outcome, style) in enumerate(_FILLS.items()):
            left = shares[:, :i].sum(axis=1)
            axis.barh(
                range(len(part)), shares[:, i], 0.7, left, label=outcome, linewidth=0.4, **style
            )
        axis.set(xlim=(0, 100), xlabel="Cases, %")
        axis.grid(False)
    _name_claims(axes[0], list(answers))
    add_legend(figure)
    return figure, counts


def overview_plot(effects: pd.DataFrame, answers: Answers) -> Any:
    """Draw each claim's published and reproduced effect, beside its three answers."""
    claims = list(answers)
    figure, (unused,) = panels([""], height=0.9 + (0.27 if is_narrow() else 0.2) * len(claims))
    unused.remove()
    ratios = (1.5, 1) if is_narrow() else (4, 1)
    axis, words = figure.subplots(1, 2, width_ratios=ratios, sharey=True)
    rows = range(len(claims))
    _mark_zero(axis, across=False)
    axis.hlines(rows, effects["low"], effects["high"], color=_NAVY)
    axis.plot(effects["ours"], rows, "o", color=_NAVY, label="Reproduced, with its 95% interval")
    hollow = {"color": BLACK, "markerfacecolor": "none", "markersize": 5.5}
    axis.plot(effects["published"], rows, "D", label="Published", **hollow)
    axis.set_xlabel("Effect, in points")
    for y, claim in enumerate(claims):
        for x, question in enumerate(Question):
            style = _VERDICTS[answers[claim][question].verdict]
            words.text(x, y, ha="center", va="center", fontsize="small", **style)
        if y and claim.paper != claims[y - 1].paper:
            for part in (axis, words):
                part.axhline(y - 0.5, color=BLACK, linewidth=0.8)
    words.set_xticks(range(len(Question)), list(Question), rotation=90, fontsize="small")
    words.tick_params(length=0, labeltop=True, labelbottom=False)
    words.set_xlim(-0.5, len(Question) - 0.5)
    words.spines[:].set_visible(False)
    words.grid(False)
    _name_claims(axis, claims)
    add_legend(figure)
    return figure
