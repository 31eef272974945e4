"""Order, mixing, noise, length and the user's own factors, one at a time."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from topicseg.study.analysis.effects import change, factors
from topicseg.study.analysis.scores import Score, Scores
from topicseg.study.analysis.tidy import Record
from topicseg.study.data.controlled import NATURAL, Condition, middle_rate
from topicseg.study.report.figures import Series, label_lines, line
from topicseg.study.report.names import title
from topicseg.study.report.style import Figure, looks, panels
from topicseg.study.report.tables import by_method, means, with_intervals
from topicseg.study.setup import Setup

TASK = "cuts"
UNDER_CONTROL = True
DRAWN = ("c99_lsa", "transeg", "topicseg")
CAPTION_PARTS = {
    "changes": "on the untouched documents, and what each change alone does to it, with paired 95% "
    "intervals. Cleaning is measured from the noisy text, and doubling from the joined one. A "
    "method that reads the text sets its own threshold, if it has one. † marks a trained method."
}
_DOSES = {
    "noise": "Words mistyped, %",
    "mixing": "Sections mixed, %",
    "joining": "Length, 1,000 words",
}


def analyse_corpus(
    corpus: str, scores: Scores, setup: Setup, estimates: list[Record]
) -> Iterator[Record]:
    """Yield each factor's effect. Ours have a dose: in percent, or in thousands of words."""
    sizes = {(e["condition"], e["metric"]): e["mean"] for e in estimates if "method" not in e}
    metrics = dict.fromkeys(e["metric"] for e in estimates if e.get("row"))
    own = {name: (NATURAL, Condition(factor=name)) for name in setup.factors}
    for name, (before, after) in (factors(setup.rates) | own).items():
        dose = None if after.factor else 100 * (after.rate or after.mixed or 1)
        if after.length != NATURAL.length:
            dose = sizes[after.name, "words"] / sizes[after.name, "texts"] / 1000
        for method, variant, _ in setup.rows[corpus]:
            for metric in metrics:
                pair = (Score(corpus, method, variant, metric, c.name) for c in (before, after))
                yield from (effect | {"dose": dose} for effect in change(scores, name, *pair))


def _changes(estimates: pd.DataFrame, effects: pd.DataFrame, metric: str) -> pd.DataFrame:
    rows = estimates.query("experiment == 'controlled' and metric == @metric and row != ''")
    rows = rows[(rows["condition"] == NATURAL.name) & (rows["method"] != "no_boundary")]
    changes = effects.query("experiment == 'controlled' and metric == @metric")
    doses = changes.loc[changes["effect"].str.startswith("noise"), "dose"].dropna()
    rate, own = middle_rate(doses.tolist()) / 100, changes.query("dose.isna()")["effect"].unique()
    shown = ("cleaning", "shuffling", "mixing", "joining", "doubling", *own)
    headings = {f"noise_{rate:g}": f"Noise, {100 * rate:g}%"}
    headings |= {name: name.replace("_", " ").capitalize() for name in shown}
    table = pd.DataFrame({"Corpus": rows["corpus"].map(title), "Method": by_method(rows).index})
    table[title(metric)] = means(rows)
    keys = pd.MultiIndex.from_frame(rows[["corpus", "method"]])
    for factor, heading in headings.items():
        found = changes[changes["effect"] == factor].set_index(["case", "method"])
        table[f"Change in {title(metric)}: {heading}"] = with_intervals(found, "+")[keys].to_numpy()
    return table


def controlled_effects(estimates: pd.DataFrame, effects: pd.DataFrame) -> pd.DataFrame:
    """F1 {changes} {stand_ins}"""
    return _changes(estimates, effects, "f1")


def controlled_pk(estimates: pd.DataFrame, effects: pd.DataFrame) -> pd.DataFrame:
    """Pk {changes} A joined text is scored within each of its documents. {stand_ins}"""
    return _changes(estimates, effects, "pk")


def controlled(estimates: pd.DataFrame, effects: pd.DataFrame, metric: str) -> pd.DataFrame:
    """The metric {metric} {changes} A joined text is scored within each of its documents."""
    return _changes(estimates, effects, metric)


def controlled_moderators(
    estimates: pd.DataFrame, effects: pd.DataFrame, methods: list[str]
) -> Figure:
    """The change in F1 from the untouched documents, at each amount of noise, mixing and joining.
    Bands are 95% intervals. {stand_ins}
    """
    changes = effects.query("experiment == 'controlled' and metric == 'f1' and dose.notna()")
    rows = estimates.query("experiment == 'controlled'")
    sizes = rows[rows["condition"] == NATURAL.name].groupby(["corpus", "metric"])["mean"].first()
    places = [(corpus, factor) for corpus in changes["case"].unique() for factor in _DOSES]
    titles = [f"{title(corpus)}: {factor}" for corpus, factor in places]
    figure, axes = panels(titles, height=2.0, sharey=True, narrowest=1.6)
    named: dict[Any, list[Series]] = {axis: [] for axis in axes}
    for axis, (corpus, factor) in zip(axes, places, strict=True):
        own = changes[(changes["case"] == corpus) & changes["effect"].str.startswith(factor)]
        is_length = factor == "joining"
        start = sizes[corpus, "words"] / sizes[corpus, "texts"] / 1000 if is_length else 0
        for method, style in looks(methods).items():
            untouched = pd.DataFrame({"dose": [start], "mean": [0.0]})
            points = pd.concat([untouched, own[own["method"] == method]]).sort_values("dose")
            if len(points) > 1:
                named[axis].append(line(axis, points, "dose", method, style))
        axis.set(xlabel=_DOSES[factor], xscale="log" if is_length else "linear")
        if axis.get_subplotspec().is_first_col():
            axis.set_ylabel("Change in F1, points")
        doses = [start, *own["dose"].unique()]
        axis.set_xticks(doses, [f"{float(f'{dose:.2g}'):g}" for dose in doses])
        axis.minorticks_off()
    label_lines(named)
    return figure


TABLES = [controlled_effects, controlled_pk, controlled]
FIGURES = [controlled_moderators]
