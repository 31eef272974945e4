"""A page with an overview of the themes and, under each, its passages."""

from topicseg.pages.templates import render
from topicseg.results import ThemedTexts


def themes_page(found: ThemedTexts) -> str:
    """The passages travel as data, and the page shows a few at a time, so that it stays quick."""
    passages = [
        [[p.source, p.text, round(float(p.confidence), 2)] for p in group]
        for group in found._passages
    ]
    language = found.documents[0].language if found.documents else "en"
    total = sum(map(len, passages))
    return render(
        "themes.html", themes=found.themes, passages=passages, language=language, total=total
    )
