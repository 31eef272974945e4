"""A page with the text, its segments and the evidence for each cut."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from topicseg.document.labels import clock, credit, heading, place
from topicseg.document.paragraphs import Paragraph, Paragraphs
from topicseg.pages.templates import render
from topicseg.results import Alternative, CutText, Segment, walk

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


def _whose_titles(document: CutText, segments: Sequence[Segment]) -> str:
    """Say how many titles are not the writer's, where a writer was asked for them."""
    model = document._writer.model if document._writer else None
    ours = sum(segment.title_by != model for segment in segments) if model else 0
    return f"{ours} titled by topicseg, not by {model}" if ours else ""


def segments_page(
    documents: Sequence[CutText],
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
