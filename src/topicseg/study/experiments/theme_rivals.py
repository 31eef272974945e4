"""The default theme finder and the first paper's methods, beside today's."""

from collections.abc import Callable

from topicseg.study.report.comparison import THEME_METRICS, Comparison
from topicseg.study.report.experiment import Experiment
from topicseg.study.report.names import title
from topicseg.study.report.ranking import leaders
from topicseg.study.report.style import Picture
from topicseg.study.report.table import Cell, Table
from topicseg.study.report.theme_curves import all_curves
from topicseg.study.score.results import Results
from topicseg.study.setup import Setup

EXPERIMENT = Experiment(
    "Themes, against today's methods",
    "Each method is told the number of classes, and none sees a label. topicseg's design was "
    "chosen on these collections, which favours it. The rivals keep one setting for all.",
    task="themes",
    reads=("themes", "short_texts"),
    position=42,
)
_COMPARISON = Comparison("Themes of long texts.", THEME_METRICS, is_ranked=True)


def _leaders(results: Results) -> Table:
    """List each collection's leaders, from the last of these experiments that includes it."""
    rankings = ("themes", "theme_rivals", "short_texts")
    rows: dict[str, list[str | Cell]] = {}
    for ranked in map(results.of_experiment, rankings):
        for dataset, entry in ranked.setup.datasets().items():
            name = Cell(title(dataset), link=ranked.setup.experiment)
            rows[dataset] = [name, entry.description, *leaders(ranked, dataset, "micro_precision")]
    caption = (
        "The leading theme finder for each collection by micro precision, and the methods that a "
        "paired test, corrected for all pairs, cannot tell from it."
    )
    return Table(
        caption, ["Collection", "Kind of text", "Top", "Level"], [*rows.values()], folded=True
    )


def tables(setup: Setup) -> dict[str, Callable[[Results], Table]]:
    return {**(_COMPARISON.tables(setup) if setup.datasets() else {}), "which_finder": _leaders}


def figures(setup: Setup) -> dict[str, Callable[[Results], Picture]]:
    return {"theme_rivals_curves": all_curves} if setup.datasets() else {}
