"""Tables that set methods side by side."""

from collections.abc import Sequence

import pandas as pd

from topicseg.study.report.names import short_title, title
from topicseg.study.report.tables.cells import (
    as_printed,
    by_method,
    means,
    table_of,
    with_intervals,
)


def side_by_side(
    estimates: pd.DataFrame,
    experiment: str,
    metrics: Sequence[str],
    own_metrics: Sequence[str] = (),
) -> pd.DataFrame:
    """Show one experiment's methods on each of its corpora. The first metric gets intervals."""
    rows = estimates.query("experiment == @experiment and row != '' and variant != 'count'")
    rows = rows.assign(variant=rows["variant"].str.replace(r"tuned_.*", "tuned_both", regex=True))
    columns = {}
    for corpus, own in by_method(rows, with_variants=True).groupby("corpus", sort=False):
        for metric in (*metrics, *own_metrics):
            found = own[own["metric"] == metric]
            show = with_intervals if metric == metrics[0] else means
            columns[f"{title(corpus)}: {short_title(metric)}"] = show(found)
            if (experiment, metric) == ("themes", metrics[0]):
                columns[f"{title(corpus)}: Published"] = as_printed(found)
    return table_of(columns)


def starred(rows: pd.DataFrame, leads: pd.DataFrame) -> pd.Series:
    """Return a star for each row that differs significantly from the method under test."""
    differing = leads.loc[leads["answer"] == "significant", "method"]
    return rows["method"].isin(differing).map({True: "*", False: ""})


def theme_rivals(estimates: pd.DataFrame, effects: pd.DataFrame) -> pd.DataFrame:
    experiments = ("themes", "theme_rivals", "paragraphs", "short_texts")
    rows = estimates.query("metric == 'micro_precision' and row != ''")
    columns = {}
    for corpus, own in by_method(rows[rows["experiment"].isin(experiments)]).groupby(
        "corpus", sort=False
    ):
        leads = effects.query("experiment == 'theme_rivals' and case == @corpus")
        columns[title(corpus)] = with_intervals(own) + starred(own, leads)
    table = table_of(columns)
    return table[(table != "").all(axis=1)]
