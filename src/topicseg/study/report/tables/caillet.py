"""Caillet et al.'s own tables, with the published figures beside ours."""

import pandas as pd

from topicseg.study.report.names import title
from topicseg.study.report.tables.cells import means, number, table_of, with_intervals
from topicseg.study.score.frame import CLASS_COUNTS

_MOST_FINDERS = 3


def _whole(values: pd.Series) -> pd.Series:
    return values.map(lambda value: number(value, ".0f"))


def example_concepts(estimates: pd.DataFrame) -> pd.DataFrame:
    rows = estimates.query("metric == 'example_concept'")
    columns = {"Corpus": rows["corpus"].map(title), "Terms": _whole(rows["mean"])}
    return pd.DataFrame(columns | {"Most frequent terms": rows["condition"]})


def class_sizes(estimates: pd.DataFrame) -> pd.DataFrame:
    rows = estimates.query("experiment == 'themes' and metric == 'class_size'")
    columns = {"Corpus": rows["corpus"].map(title), "Class": rows["condition"]}
    sizes = {"Size": _whole(rows["mean"]), "Published": _whole(rows["published"])}
    return pd.DataFrame(columns | sizes)


def concept_counts(estimates: pd.DataFrame) -> pd.DataFrame:
    rows = estimates.query("experiment == 'concept_space'")
    rows, columns = rows.set_axis(rows["corpus"].map(title)), {}
    for metric in ("vocabulary", "concepts", "mean_length"):
        own = rows[rows["metric"] == metric]
        ours = with_intervals(own) if metric == "concepts" else _whole(own["mean"])
        columns[f"{title(metric)}: Ours"] = ours
        columns[f"{title(metric)}: Published"] = _whole(own["published"])
    columns["Largest concept, % of terms"] = means(rows.query("metric == 'largest_concept'"))
    return table_of(columns, "Corpus")


def by_class(estimates: pd.DataFrame, corpus: str) -> pd.DataFrame:
    rows = estimates.query("experiment == 'themes' and corpus == @corpus")
    rows = rows[rows["metric"].isin(CLASS_COUNTS)]
    finders = (
        rows.dropna(subset="published")["method"] if rows["published"].any() else rows["method"]
    )
    columns = {}
    for finder in finders.unique()[:_MOST_FINDERS]:
        own = rows[rows["method"] == finder]
        for heading, column in (("Ours", "mean"), ("Published", "published")):
            counts = _whole(own[column].dropna()).groupby(own["condition"], sort=False)
            columns[f"{title(finder)}: {heading}"] = counts.agg("/".join)
    return table_of(columns, "Class")
