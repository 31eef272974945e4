"""Labadié and Prince's six tables."""

import pandas as pd

from topicseg.study.analysis import claims
from topicseg.study.report.figures.curves import curves
from topicseg.study.report.names import short_title, title
from topicseg.study.report.style import Figure
from topicseg.study.report.tables import as_printed, by_method, means, table_of, with_intervals
from topicseg.study.score.frame import AT_RANDOM

TASK = "cuts"
AS_PAPER = CURVES = RANKS = True
PART_OF = ("reproduce",)
DRAWN = ("c99_lsa_unrepaired", "transeg_printed", "c99_lsa", "transeg", "random")
_AS_PRINTED = {"c99_lsa_unrepaired": "C99", "transeg_printed": "Transeg"}


def _papers_methods_first(estimates: pd.DataFrame) -> pd.DataFrame:
    """Return the rows that the config shows, after the paper's two methods and their controls."""
    rows = estimates.query("experiment == 'corpus_quality' and variant not in ('', 'count')")
    first = [name for method in _AS_PRINTED for name in (method, method + AT_RANDOM)]
    printed = [rows.query("method == @name and variant == 'own'") for name in first]
    return pd.concat([*printed, rows.query("row != '' and method not in @first")])


def corpus_quality(estimates: pd.DataFrame) -> pd.DataFrame:
    """F1 in percent, with each text's first sentence counted as a correct cut, as Labadié and
    Prince score it. Intervals are 95%, over source documents and seeds. The paper gives no F1, so
    each is computed from the mean precision and recall. † marks a trained method. {stand_ins}
    """
    rows = _papers_methods_first(estimates).query("metric == 'f1_with_first'")
    rows = by_method(rows[~rows["row"].str.endswith("_tuned")], with_variants=True)
    columns = {}
    for cell, own in rows.groupby("corpus", sort=False):
        ours, known, shown = with_intervals(own), means(own, "published"), {}
        for label, method in own["method"].items():
            if method in _AS_PRINTED and known[label]:
                shown[f"{_AS_PRINTED[method]}, published"] = known[label]
            shown[label] = ours[label]
        group = f"Table {claims.NUMERALS[cell]}: " if cell in claims.NUMERALS else ""
        columns[group + title(cell)] = pd.Series(shown)
    return table_of(columns)


def scores(estimates: pd.DataFrame, corpus: str) -> pd.DataFrame:
    """{corpus}, as in Labadié and Prince's tables, in percent with 95% intervals. Exact is F1
    with no tolerance, Cuts is cuts per gold cut, and † marks a trained method. {stand_ins}
    """
    rows = _papers_methods_first(estimates[estimates["corpus"] == corpus])
    by_metric = dict(iter(by_method(rows, with_variants=True).groupby("metric")))
    columns = {}
    for measure in ("precision", "recall"):
        own = by_metric[f"{measure}_with_first"]
        columns[f"{title(measure)}, with first: Ours"] = with_intervals(own)
        columns[f"{title(measure)}, with first: Published"] = as_printed(own)
    for metric in ("f1", "f1_strict", "pk", "cuts_per_gold_cut"):
        columns[f"Without the first sentence: {short_title(metric)}"] = means(by_metric[metric])
    return table_of(columns)


def labadie_curves(estimates: pd.DataFrame, methods: list[str]) -> Figure:
    """Precision and recall as each threshold moves, with the first sentence counted. Any hollow
    marker is the paper's figure. A filled one is the method's own threshold or, where it has none,
    the best on dev. A curve ends where recall stops rising. {stand_ins}
    """
    rows = estimates.query("experiment == 'corpus_quality'")
    return curves(rows, methods, ("recall_with_first", "precision_with_first"), height=2.3)


TABLES = [corpus_quality, scores]
FIGURES = [labadie_curves]
