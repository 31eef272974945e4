"""Themes where each text is a sentence or two, and there are many classes."""

from topicseg.study.report.comparison import THEME_METRICS, Comparison
from topicseg.study.report.experiment import Experiment

EXPERIMENT = Experiment(
    "Themes on short texts",
    "Short texts share few words, so embeddings matter here. k-means and BERTopic's recipe get "
    "the same vectors. Each method is told the number of classes, unless it says estimated. "
    "Micro precision rises with the number of themes, so those rows are not ranked.",
    task="themes",
    position=45,
)
_COMPARISON = Comparison("Themes on short texts.", THEME_METRICS, is_ranked=True)
tables = _COMPARISON.tables
