"""The default theme finder with embeddings. Long documents make this slow, so it is optional."""

from topicseg.study.report.comparison import THEME_METRICS, Comparison
from topicseg.study.report.experiment import Experiment

EXPERIMENT = Experiment(
    "Themes with embeddings",
    "The default finder, with and without MiniLM vectors of each paragraph, beside the rivals that "
    "use the same vectors.",
    task="themes",
    optional=True,
    position=83,
)
_COMPARISON = Comparison("Themes with and without embeddings.", THEME_METRICS)
tables, figures = _COMPARISON.tables, _COMPARISON.figures
