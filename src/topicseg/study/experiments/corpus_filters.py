"""Caillet et al.'s collections under the other reading of their filters."""

from topicseg.study.report.comparison import THEME_METRICS, Comparison
from topicseg.study.report.experiment import Experiment

EXPERIMENT = Experiment(
    "Ablations: corpus filters",
    "The paper leaves its 7sectors filter unstated, and its text and its Table 5 disagree on "
    "cross-posts. Both readings are run.",
    task="themes",
    folded=True,
    position=82,
)
_COMPARISON = Comparison("Each collection with and without its filter.", THEME_METRICS)
tables, figures = _COMPARISON.tables, _COMPARISON.figures
