"""C99 with LSA and Transeg, with one thing changed at a time."""

from topicseg.study.report.comparison import Comparison
from topicseg.study.report.experiment import Experiment

EXPERIMENT = Experiment(
    "Ablations: segmenters",
    "Each row changes one thing: the LSA dimensions or the text that the space is fitted on, or "
    "Transeg's syntax (flat has none), concepts, distance, window or threshold.",
    task="cuts",
    folded=True,
    position=80,
)
_COMPARISON = Comparison(
    "Ablations of the segmenters. Tuned rows are tuned for Pk on a benchmark and for F1 on a cell.",
    ("f1", "pk"),
    columns=3,
)
tables, figures = _COMPARISON.tables, _COMPARISON.figures
