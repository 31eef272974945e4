"""summary.csv and scores.csv.gz: every headline score of the study, and every score behind them."""

from collections.abc import Iterator
from importlib import import_module
from math import isnan
from typing import NamedTuple

from topicseg.io.escaping import csv_text
from topicseg.io.storage import PathLike, atomic
from topicseg.metrics.intervals import Estimate
from topicseg.study.score.counts import CUT_COUNTS, WINDOW_COUNTS
from topicseg.study.score.results import CUT_RATIO, Results

_HEADER = "experiment corpus method metric mean ci_low ci_high n published"
_NOT_IN_SUMMARY = {*CUT_COUNTS, *WINDOW_COUNTS, "right", "paragraphs", "terms_per_concept"}


class SummaryRow(NamedTuple):
    corpus: str
    method: str
    metric: str
    estimate: Estimate
    published: float | None = None


def _usual_rows(results: Results) -> Iterator[SummaryRow]:
    for dataset in results.datasets:
        stored = results.parts[results.setup.experiment, dataset].frame["metric"].cat.categories
        for row in results.rows(dataset):
            for metric in (metric for metric in stored if metric not in _NOT_IN_SUMMARY):
                known = results.published.scores(dataset, metric).get(row.name)
                yield SummaryRow(dataset, row.name, metric, results.of(dataset, row, metric), known)
            if "cuts" in stored:
                yield SummaryRow(
                    dataset, row.name, CUT_RATIO.measure, results.of(dataset, row, CUT_RATIO)
                )


def summary_csv(whole: Results) -> str:
    rows: list[list[object]] = [[*_HEADER.split()]]
    for experiment in whole.setup.experiments:
        module = import_module(whole.setup.modules[experiment])
        summary_rows = getattr(module, "summary", _usual_rows)
        for *names, (*scores, n), published in summary_rows(whole.of_experiment(experiment)):
            figures = ("" if isnan(x) else f"{x:z.2f}" for x in scores)
            rows.append([experiment, *names, *figures, n, published])
    return csv_text(rows)


def save_scores(results: Results, path: PathLike) -> None:
    with atomic(path) as scratch, scratch.open("wb") as stream:
        compression = {"method": "gzip", "compresslevel": 1, "mtime": 0, "filename": ""}
        results.scores.round({"value": 4}).to_csv(stream, index=False, compression=compression)
