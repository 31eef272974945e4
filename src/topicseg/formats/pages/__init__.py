"""Self-contained web pages of results. Their templates are beside this file."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil
from typing import Any, NamedTuple

from topicseg.core.results import Alternative, Segment, SegmentedText, ThemedTexts, walk
from topicseg.document.labels import clock, credit, heading, place
from topicseg.document.paragraphs import Paragraph, Paragraphs
from topicseg.document.shares import Group, groups_of, titles_of
from topicseg.io.escaping import printable

# --- The pages' templates. Everything that they are given is escaped.


def render(name: str, **values: Any) -> str:
    from jinja2 import Environment, PackageLoader

    loader = PackageLoader(__name__, ".")
    environment = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return printable(environment.get_template(name).render(**values))


# --- A page with the text, its segments and the evidence for each cut.

_BARS = 400


class Piece(NamedTuple):
    start: int
    paragraph: Paragraph
    gap: str | None  # that joins it to the paragraph before, where no cut falls between them


def _bars(strengths: Sequence[float]) -> list[tuple[int, int, float]]:
    """Return each bar's first unit, width and height. In a long text, gaps share a bar."""
    step = len(strengths) // _BARS + 1
    return [(i, step, max(strengths[i : i + step])) for i in range(1, len(strengths), step)]


def _pieces(text: Paragraphs, found: Sequence[Alternative]) -> Iterator[Piece]:
    """Yield the text in pieces, cut wherever any position of the slider cuts it."""
    starts = sorted({s.start + s.overlap for choice in found for s in choice.segments})
    for start, end in pairwise([*starts, len(text.content.text)]):
        for number, paragraph in enumerate(text.between(start, end)):
            yield Piece(start, paragraph, None if number else text.gap_before(start))


def _whose_titles(document: SegmentedText, segments: Sequence[Segment]) -> str:
    """Say how many titles are not the writer's, where a writer was asked for them."""
    model = document._writer.model if document._writer else None
    ours = sum(segment.title_by != model for segment in segments) if model else 0
    return f"{ours} titled by topicseg, not by {model}" if ours else ""


def segments_page(
    documents: Sequence[SegmentedText],
    alternatives: Sequence[Sequence[Alternative]],
    failures: Sequence[str],
) -> str:
    helpers = {
        "walk": walk,
        "heading": heading,
        "place": place,
        "credit": credit,
        "bars": _bars,
        "clock": clock,
        "texts": [Paragraphs(document._content) for document in documents],
        "alternatives": alternatives,
        "pieces": _pieces,
        "whose_titles": _whose_titles,
    }
    return render("segments.html", documents=documents, failures=failures, **helpers)


# --- A page with an overview of the themes and, under each, its subthemes and passages.

_MOST_COLUMNS, _LETTERS_ACROSS = 6, 48  # of a chart's headings, on paper


def _columns(groups: Sequence[Group]) -> int:
    """Return how many values each table of the chart holds, so that no heading breaks in a word."""
    longest = max(len(word) for group in groups for word in group.value.split())
    fitting = max(1, min(_MOST_COLUMNS, _LETTERS_ACROSS // longest))
    tables = ceil(len(groups) / fitting)
    return ceil(len(groups) / tables)


def themes_page(found: ThemedTexts, failures: Sequence[str] = ()) -> str:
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
