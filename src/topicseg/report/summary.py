"""summary.csv: every headline score of the study."""

from collections.abc import Mapping
from math import isnan
from typing import Any

from topicseg.text.escaping import csv_text

_HEADER = (
    "experiment",
    "corpus",
    "method",
    "metric",
    "mean",
    "ci_low",
    "ci_high",
    "n",
    "published",
)


def summary_csv(sections: Mapping[str, Any]) -> str:
    rows = [
        [experiment, *names, *("" if isnan(x) else f"{x:z.2f}" for x in scores), n, published]
        for experiment, section in sections.items()
        for *names, (*scores, n), published in section["summary"]
    ]
    return csv_text([_HEADER, *rows])
