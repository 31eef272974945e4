"""A page with the text, its segments and the evidence for each cut."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from topicseg.formats.labels import heading, place, walk
from topicseg.pages.templates import render
from topicseg.pipeline.granularities import Choice, choices
from topicseg.pipeline.lines import SENTENCE_END
from topicseg.pipeline.places import Places
from topicseg.results import Segment, SegmentedText

_BARS = 400
_PARAGRAPH, _LONGEST_PARAGRAPH = 450, 900  # characters of speech


class Paragraph(NamedTuple):
    text: str
    speaker: str = ""
    kind: str = "prose"


class Piece(NamedTuple):
    start: int
    paragraph: Paragraph
    goes_on: bool  # where no cut falls before it, it is part of the paragraph before


def _bars(strengths: Sequence[float]) -> list[tuple[int, int, float]]:
    """The first unit, width and height of each bar; a long text shares one bar among many gaps."""
    step = len(strengths) // _BARS + 1
    return [(i, step, max(strengths[i : i + step])) for i in range(1, len(strengths), step)]


def _spoken(document: SegmentedText, edges: list[int], segment: Segment) -> list[Paragraph]:
    """Cues run together, up to a new speaker or the end of a sentence."""
    speakers, found = {turn.start: turn.speaker for turn in segment.turns}, list[Paragraph]()
    for start, end in pairwise(edges):
        said, before = (
            document._content.plain_text(start, end),
            found[-1].text if found else "",
        )
        is_full = len(before) > (_PARAGRAPH if SENTENCE_END.search(before) else _LONGEST_PARAGRAPH)
        if not found or start in speakers or is_full:
            found.append(Paragraph(said, speakers.get(start, "")))
        else:
            found[-1] = found[-1]._replace(text=f"{before} {said}")
    return found


def _paragraphs(document: SegmentedText, segment: Segment) -> list[Paragraph]:
    content, start = document._content, segment.start + segment.overlap
    first, stop = (bisect_left(content.block_starts, x) for x in (start + 1, segment.end))
    edges = [start, *content.block_starts[first:stop], segment.end]
    if content.times:
        return _spoken(document, edges, segment)
    kinds = [block.kind for block in content.blocks[max(first - 1, 0) : stop]]
    kinds = ["prose"] * (len(edges) - 1 - len(kinds)) + kinds
    texts = (content.text[a:b].strip("\r\n").rstrip() for a, b in pairwise(edges))
    return [Paragraph(text, kind=kind) for text, kind in zip(texts, kinds, strict=True) if text]


def _pieces(document: SegmentedText, found: Sequence[Choice]) -> Iterator[Piece]:
    """The text, cut wherever any choice cuts it."""
    starts = sorted({s.start + s.overlap for choice in found for s in choice.segments})
    content = document._content
    opened = {turn.start for turn in content.turns} if content.times else {*content.block_starts}
    places = Places(content)
    for start, end in pairwise([*starts, len(content.text)]):
        part = replace(document[0], **places.of(start, end), overlap=0)
        for number, paragraph in enumerate(_paragraphs(document, part)):
            yield Piece(start, paragraph, goes_on=not number and start not in opened)


def segments_page(documents: Sequence[SegmentedText]) -> str:
    helpers = {
        "walk": walk,
        "heading": heading,
        "place": place,
        "bars": _bars,
        "paragraphs": _paragraphs,
        "choices": choices,
        "pieces": _pieces,
    }
    return render("segments.html", documents=documents, **helpers)
