"""How many paragraphs have each value of something."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from topicseg.numeric.arrays import Array
from topicseg.study.analysis.tidy import Record
from topicseg.study.report.style import BLUE, Figure, panels

_BINS = 40


def binned(metric: str, values: Array) -> Iterator[Record]:
    """Count the paragraphs in bins of a whole width, which leave out the far tail."""
    width = max(1, round(np.quantile(values, 0.98) / _BINS))
    heights, edges = np.histogram(values, np.arange(_BINS + 1) * width)
    for edge, height in zip(edges.tolist(), heights.tolist(), strict=False):
        yield {"metric": metric, "level": edge, "mean": height}


def histogram(estimates: pd.DataFrame, metric: str, label: str) -> Figure:
    by_corpus = dict(iter(estimates[estimates["metric"] == metric].groupby("corpus", sort=False)))
    figure, axes = panels(list(by_corpus), height=1.9)
    for axis, rows in zip(axes, by_corpus.values(), strict=True):
        width = rows["level"].diff().max()
        axis.bar(rows["level"], rows["mean"], 0.9 * width, align="edge", color=BLUE)
        axis.set(xlabel=label, ylabel="Paragraphs")
    return figure
