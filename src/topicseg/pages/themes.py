"""A page with an overview of the themes and, under each, its subthemes and passages."""

from collections.abc import Sequence
from math import ceil

from topicseg.document.labels import credit
from topicseg.document.shares import Group, groups_of, titles_of
from topicseg.pages.templates import render
from topicseg.results import FoundThemes

_MOST_COLUMNS, _LETTERS_ACROSS = 6, 48  # of a chart's headings, on paper


def _columns(groups: Sequence[Group]) -> int:
    """Return how many values each table of the chart holds, so that no heading breaks in a word."""
    longest = max(len(word) for group in groups for word in group.value.split())
    fitting = max(1, min(_MOST_COLUMNS, _LETTERS_ACROSS // longest))
    tables = ceil(len(groups) / fitting)
    return ceil(len(groups) / tables)


def themes_page(found: FoundThemes, failures: Sequence[str] = ()) -> str:
    """Render the page. Its script shows a few passages at a time, so that it stays quick."""
    groups = groups_of(found)
    return render(
        "themes.html",
        themes=found.themes,
        passages=found._passages,
        language=found.documents[0].language if found.documents else "en",
        total=sum(map(len, found._passages)),
        by=found.by,
        groups=groups,
        columns=_columns(groups) if groups else 0,
        titles=titles_of(found, groups),
        credit=credit,
        failures=failures,
    )
