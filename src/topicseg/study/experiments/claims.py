"""The verdicts on each claim."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from topicseg.study.analysis.claims import CLAIMS
from topicseg.study.analysis.verdicts import (
    APART,
    ELSEWHERE,
    MEAN,
    PUBLISHED,
    claim_effects,
    overall,
    shown_by,
)
from topicseg.study.report.names import title
from topicseg.study.report.style import BLACK, BLUE, GREY, RED, Figure, add_legend, panels
from topicseg.study.report.tables import means, table_of, with_intervals

READS = (
    *("themes", "theme_ablations", "corpus_filters", "paragraphs", "short_texts"),
    *("corpus_quality", "texts_apart", "controlled", "real_noise", "benchmarks"),
)
analyse = claim_effects

_CONTROLS = {"no_cut": "No cut", "random": "Random"}
_SHOWN_BY = {
    "no_cut": "no cut shows it too",
    "random": "chance shows it too",
    "no_cut and random": "both controls show it too",
}
_STATEMENTS = {key: claim.statement for key, claim in CLAIMS.items()}
_BESIDE: dict[str, dict[str, Any]] = {
    "published": {"label": "The paper", "marker": "D", "color": BLACK, "markerfacecolor": "white"},
    "no_cut": {"label": "No cut, or one theme", "marker": "s", "color": RED, "markersize": 3},
    "random": {"label": "At random", "marker": "x", "color": GREY},
}


def _remarks(effects: pd.DataFrame, key: str) -> Iterator[str]:
    for question in (PUBLISHED, ELSEWHERE):
        if key not in (main := overall(effects, question)).index:
            continue
        controls = " and ".join(shown_by(main.loc[key]))
        said = [_SHOWN_BY[controls]] if controls else []
        rows = effects[effects["case"] == MEAN].query("effect == @key and question == @question")
        rows = rows[rows["choice"] != APART]
        for answer in ("yes", "no"):
            choices = rows.loc[rows["answer"] == answer, "choice"]
            if len(choices) and answer != main.loc[key, "answer"]:
                said.append(f"{answer} with {' or '.join(choices)}")
        if said:
            yield f"{question.capitalize()}: {'; '.join(said)}."


def verdicts(effects: pd.DataFrame) -> pd.DataFrame:
    """The verdicts. An effect is in points, is the mean of the claim's cases, and is above 0 if the
    claim holds. {if Salton: For Salton against one theme, it is then near 0.} {if mixed: Mixed
    means that the cases disagree.} {if Elsewhere: Elsewhere is with sound methods on other corpora
    than the paper's.} {if No cut: No cut replaces the first method that the effect names (C99, if
    it names both) by making no cut, or by one theme.} {if Random: Random gives each method as many
    cuts, or themes of the same sizes, by chance.} {if Texts apart: As published, the raw natural
    texts of Tables II and V are joined into one, and Texts apart is the answer if each has its own
    first sentence.} {if Controls: The last column names each control that gives at least half of an
    effect that holds (only chance, where two methods are compared), and each other choice that
    gives another clear answer.} {stand_ins}
    """
    published, elsewhere = overall(effects, PUBLISHED), overall(effects, ELSEWHERE)
    claims = [key for key in CLAIMS if key in published.index or key in elsewhere.index]
    apart = effects.query("case == @MEAN and choice == @APART").set_index("effect")
    columns = {
        "As published: Answer": published["answer"],
        "As published: Paper": means(published, "published", "+"),
        "As published: Ours": with_intervals(published, "+"),
        **{f"As published: {c}": means(published, name, "+") for name, c in _CONTROLS.items()},
        "As published: Texts apart": apart["answer"],
        "Elsewhere: Answer": elsewhere["answer"],
        "Elsewhere: Effect": with_intervals(elsewhere, "+"),
        "Controls and other choices": pd.Series(
            {key: " ".join(_remarks(effects, key)) for key in claims}, dtype=object
        ),
    }
    return table_of(columns, "Claim").reindex(claims).rename(index=_STATEMENTS)


def cases(effects: pd.DataFrame, question: str) -> pd.DataFrame:
    rows = effects[effects["case"] != MEAN].query("question == @question and choice == ''")
    is_published = question == PUBLISHED
    apart = effects.query("question == @question and choice == @APART")
    if_apart = apart.set_index(["effect", "case"])["answer"].to_dict()
    columns = {
        "Claim": rows["effect"].map(_STATEMENTS),
        "Section": rows["effect"].map(lambda key: CLAIMS[key].section if is_published else ""),
        "Tables" if is_published else "Corpus": rows["case"].map(title),
        "Paper": means(rows, "published", "+"),
        "Ours": with_intervals(rows, "+"),
        **{heading: means(rows, name, "+") for name, heading in _CONTROLS.items()},
        "Answer": rows["answer"],
        "Texts apart": pd.Series(
            [if_apart.get(key, "") for key in zip(rows["effect"], rows["case"], strict=True)],
            rows.index,
        ),
    }
    return pd.DataFrame(
        {k: column for k, column in columns.items() if column.any() or k == "Claim"}
    )


def _under_other_choices(effects: pd.DataFrame, question: str) -> pd.DataFrame:
    rows = effects[effects["case"] == MEAN].query("question == @question and choice != ''")
    columns = {"Claim": rows["effect"].map(_STATEMENTS), "With": rows["choice"]}
    return pd.DataFrame(columns | {"Effect": with_intervals(rows, "+"), "Answer": rows["answer"]})


def claims_elsewhere(effects: pd.DataFrame) -> pd.DataFrame:
    """Each claim with sound methods on other corpora. Effects are in points, with 95% intervals.
    {if Physics: Physics is real noise: a speech recogniser's words against the typed ones, in the
    same units.} {stand_ins}
    """
    return cases(effects, ELSEWHERE)


def choices(effects: pd.DataFrame) -> pd.DataFrame:
    """The claims on their papers' corpora under other reasonable choices: the mean effect in
    points, with its 95% interval. {stand_ins}
    """
    return _under_other_choices(effects, PUBLISHED)


def choices_elsewhere(effects: pd.DataFrame) -> pd.DataFrame:
    """The claims on other corpora under other reasonable choices: the mean effect in points, with
    its 95% interval. {stand_ins}
    """
    return _under_other_choices(effects, ELSEWHERE)


def claims_overview(effects: pd.DataFrame) -> Figure:
    """Each claim's mean effect with its 95% interval, beside the paper's and the controls'. A claim
    holds if its effect is above 0 (near 0, for Salton against one theme). {stand_ins}
    """
    questions = [q for q in (PUBLISHED, ELSEWHERE) if len(overall(effects, q))] or [ELSEWHERE]
    tested = [key for key in CLAIMS if key in set(effects["effect"])] or list(CLAIMS)
    titles = [question.capitalize() for question in questions]
    figure, axes = panels(titles, height=3.1, sharey=True)
    places = pd.Series(range(len(tested)), tested)
    for axis, question in zip(axes, questions, strict=True):
        rows = overall(effects, question).reindex(places.index)
        axis.axvline(0, color=BLACK, linewidth=0.5)
        axis.hlines(places - 0.15, rows["ci_low"], rows["ci_high"], color=BLUE)
        axis.plot(rows["mean"], places - 0.15, "o", color=BLUE, label="Ours")
        for column, style in _BESIDE.items():
            if rows[column].notna().any():
                axis.plot(rows[column], places + 0.2, linestyle="", **style)
        axis.set_yticks(places, [_STATEMENTS[key] for key in tested])
        axis.set(xlabel="Effect, points", ylim=(len(places) - 0.4, -0.6))
        answers = axis.secondary_yaxis("right")
        answers.set_yticks(places, rows["answer"].fillna(""), fontweight="bold")
        answers.spines["right"].set_visible(False)
        for side in (axis, answers):
            side.tick_params(axis="y", length=0)
    add_legend(figure)
    return figure


TABLES = [verdicts, claims_elsewhere, choices, choices_elsewhere]
FIGURES = [claims_overview]
