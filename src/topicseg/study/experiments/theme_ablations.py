"""Caillet et al.'s methods and ours, with one thing changed at a time."""

from topicseg.study.report.comparison import THEME_METRICS, Comparison
from topicseg.study.report.experiment import Experiment

EXPERIMENT = Experiment(
    "Ablations: themes",
    "Each row changes one thing: ε, how terms are clustered or represented, restarts, Salton's "
    "thresholds, or the number of themes. The ordered row reads the paragraphs in same-class "
    "runs, so it has more to go on than the others.",
    task="themes",
    folded=True,
    position=81,
)
_COMPARISON = Comparison("Ablations of the theme finders.", THEME_METRICS)
tables, figures = _COMPARISON.tables, _COMPARISON.figures
