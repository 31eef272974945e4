"""A page with an overview of the themes and, under each, its subthemes and passages."""

from collections.abc import Sequence

from topicseg.document.labels import credit
from topicseg.document.shares import groups_of, titles_of
from topicseg.pages.templates import render
from topicseg.results import ThemedTexts


def themes_page(found: ThemedTexts, failures: Sequence[str] = ()) -> str:
    """Render the page. Its script shows a few passages at a time, so that it stays quick."""
    passages = [
        [[p.source, p.text, round(float(p.confidence), 2), int(p.subtheme)] for p in group]
        for group in found._passages
    ]
    groups = groups_of(found)
    return render(
        "themes.html",
        themes=found.themes,
        passages=passages,
        language=found.documents[0].language if found.documents else "en",
        total=sum(map(len, passages)),
        by=found.by,
        groups=groups,
        titles=titles_of(found, groups),
        credit=credit,
        failures=failures,
    )
