"""Today's theme finders."""

import pandas as pd

from topicseg.study.analysis.effects import theme_leads
from topicseg.study.report.names import title
from topicseg.study.report.tables import by_method, starred, table_of, with_intervals

TASK = "themes"
RANKS = True
READS = ("themes", "paragraphs", "short_texts")
analyse = theme_leads


def theme_rivals(estimates: pd.DataFrame, effects: pd.DataFrame) -> pd.DataFrame:
    """Micro precision in percent outside dev, with 95% intervals. Every finder is told the number
    of classes. A star marks a significant difference from topicseg (paired, 5% for each column).
    """
    rows = estimates[estimates["experiment"].isin(["theme_rivals", *READS])]
    rows = by_method(rows.query("metric == 'micro_precision' and row != ''"))
    columns = {}
    for corpus, own in rows.groupby("corpus", sort=False):
        leads = effects.query("experiment == 'theme_rivals' and case == @corpus")
        columns[title(corpus)] = with_intervals(own) + starred(own, leads)
    table = table_of(columns)
    return table[(table != "").all(axis=1)]


TABLES = [theme_rivals]
