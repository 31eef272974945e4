from topicseg.study.report.table import Table
from topicseg.study.results import Results


def findings_table(results: Results) -> Table:
    return Table("", ["Paper", "Finding"], [])
