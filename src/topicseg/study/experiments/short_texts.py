"""Themes where each text is a sentence or two, and there are many classes."""

from topicseg.study.experiments import Experiment
from topicseg.study.report.comparison import THEME_METRICS, Comparison

EXPERIMENT = Experiment(
    "Themes on short texts",
    "Short texts share few words, so embeddings matter here. Plain k-means on the same vectors is "
    "the baseline. Each method is told the number of classes, except in the estimated rows.",
    task="themes",
    position=45,
)
_COMPARISON = Comparison("Themes on short texts.", THEME_METRICS)
tables = _COMPARISON.tables
