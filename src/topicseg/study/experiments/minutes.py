"""The minutes' bullets against written summaries, beside the longest turns and TextRank."""

from collections.abc import Callable

from topicseg.study.report.experiment import Experiment
from topicseg.study.report.leads import leads_table
from topicseg.study.report.table import Table
from topicseg.study.score.results import Results
from topicseg.study.setup import Setup

EXPERIMENT = Experiment(
    "Minutes",
    "Each method picks two bullets from each gold topic of a meeting, and all lose the same "
    "hesitations. topicseg's choice rests on its ranker of titles, which saw none of these "
    "meetings, and its settings were chosen on their dev part.",
    details=("minutes",),
    folded=True,
    position=61,
)
_CAPTION = (
    "ROUGE F1 of a meeting's bullets against its written summary, in percent, on Porter stems, "
    "with 95% intervals over meetings. Leads are paired, and corrected for the comparisons. Long "
    "bullets lose precision, so two baselines are also cut to as many words as ours have. TextRank "
    "is by Mihalcea and Tarau (2004)."
)


def _table(results: Results) -> Table:
    return leads_table(_CAPTION, results.details["minutes"], counts=["words"])


def tables(setup: Setup) -> dict[str, Callable[[Results], Table]]:
    return {"minutes": _table} if setup.details["minutes"] else {}
