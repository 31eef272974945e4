"""Transeg's window and threshold, which its authors say need no tuning."""

from topicseg.study.report.comparison import Comparison
from topicseg.study.report.experiment import Experiment

EXPERIMENT = Experiment(
    "Transeg's window and threshold",
    "Labadié and Prince hold that any window would do, and that one threshold serves all corpora. "
    "Each row changes one of the two. The paper's window is 10 sentences.",
    task="cuts",
    as_paper=True,
    folded=True,
    position=25,
)
tables = Comparison("Transeg at other windows and thresholds.", ("f1", "f1_strict")).tables
