"""The experiments, one module each.

A module has `EXPERIMENT`, which declares what it needs, and any of:

- `tables(setup)` and `figures(setup)`: for each file name, the function that makes it from results
- `CLAIMS`: further claims that its scores test
- `summary(results)`: its rows of summary.csv, where the usual ones will not do
"""

from topicseg.study.report.experiment import Experiment

__all__ = ["Experiment"]
