"""Caillet et al.'s comparison of theme finders."""

import pandas as pd

from topicseg.study.report.figures.curves import THEME_FINDERS, caillet_figure_3
from topicseg.study.report.names import title
from topicseg.study.report.tables import THEME_METRICS, side_by_side, table_of, whole
from topicseg.study.score.frame import CLASS_COUNTS

TASK = "themes"
CURVES = RANKS = True
PART_OF = ("reproduce",)
DRAWN = THEME_FINDERS
_MOST_FINDERS = 3


def themes(estimates: pd.DataFrame, own_metrics: list[str]) -> pd.DataFrame:
    """Themes, in percent outside dev, with 95% intervals over seeds and paragraphs. COS counts a
    paragraph's concepts and BOW its words. Salton's method is rebuilt from a summary, and dev
    chooses its thresholds.
    """
    return side_by_side(estimates, "themes", [*THEME_METRICS, *own_metrics], published=True)


def scores(estimates: pd.DataFrame, corpus: str) -> pd.DataFrame:
    """{corpus} by class, as in Caillet's Tables 4 and 5: the paragraphs rightly given, wrongly
    given and wrongly withheld (α/β/γ). Ours are means over seeds, on the whole collection.
    """
    rows = estimates.query("experiment == 'themes' and corpus == @corpus")
    rows = rows[rows["metric"].isin(CLASS_COUNTS)]
    finders = (
        rows.dropna(subset="published")["method"] if rows["published"].any() else rows["method"]
    )
    columns = {}
    for finder in finders.unique()[:_MOST_FINDERS]:
        own = rows[rows["method"] == finder]
        for heading, column in (("Ours", "mean"), ("Published", "published")):
            counts = whole(own[column].dropna()).groupby(own["condition"], sort=False)
            columns[f"{title(finder)}: {heading}"] = counts.agg("/".join)
    return table_of(columns, "Class")


TABLES = [themes, scores]
FIGURES = [caillet_figure_3]
