"""topicseg's titles against real headings, beside keywords and a keyphrase library."""

from collections.abc import Callable

from topicseg.study.report.experiment import Experiment
from topicseg.study.report.leads import leads_table
from topicseg.study.report.table import Table
from topicseg.study.score.results import Results
from topicseg.study.setup import Setup

EXPERIMENT = Experiment(
    "Titles",
    "Each method titles the gold segments, without their headings. Many headings, such as History "
    "or Introduction, name no word of their text, so every score is low. topicseg's ranker learned "
    "from the headings of other articles and talks, and the rest learned nothing.",
    details=("titles",),
    folded=True,
    position=60,
)
_CAPTION = (
    "F1 of the stems that a title shares with the real heading, and the cosine of their MiniLM "
    "embeddings, in percent, with 95% intervals over documents. Leads are paired, and corrected "
    "for the comparisons. The keywords are single words under the long stop list; YAKE is by "
    "Campos et al. (2020)."
)


def _table(results: Results) -> Table:
    return leads_table(_CAPTION, results.details["titles"])


def tables(setup: Setup) -> dict[str, Callable[[Results], Table]]:
    return {"titles": _table} if setup.details["titles"] else {}
