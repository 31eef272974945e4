"""A page with the text, its segments and the evidence for each cut."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from topicseg.document.labels import clock, credit, heading, place
from topicseg.document.locator import Locator, times_of
from topicseg.pages.templates import render
from topicseg.results import Alternative, CutText, Segment, walk
from topicseg.text.sentences import SENTENCE_END
from topicseg.text.spacing import unwrapped

_BARS = 400
_PARAGRAPH, _LONGEST_PARAGRAPH = 450, 900  # characters of speech
_WRAP_WIDTHS, _FULL_LINE = range(30, 140), 0.85  # in characters, and as a share of the widest
_OWN_LINE = re.compile(r"\s*([-*+•>|]|\d+[.)]|[A-Z][\w .]{0,30}:)\s")  # an item, or a speaker


class PageParagraph(NamedTuple):
    text: str
    speaker: str = ""
    kind: str = "prose"
    time: str = ""  # at which it is said


class Piece(NamedTuple):
    start: int
    paragraph: PageParagraph
    goes_on: bool  # where no cut falls before it, it is part of the paragraph before


def _bars(strengths: Sequence[float]) -> list[tuple[int, int, float]]:
    """Return each bar's first unit, width and height. In a long text, gaps share a bar."""
    step = len(strengths) // _BARS + 1
    return [(i, step, max(strengths[i : i + step])) for i in range(1, len(strengths), step)]


def _spoken(document: CutText, edges: list[int], segment: Segment) -> list[PageParagraph]:
    """Join cues into paragraphs, which end at a new speaker or, once long, at a full stop."""
    speakers, found = {turn.start: turn.speaker for turn in segment.turns}, list[PageParagraph]()
    for start, end in pairwise(edges):
        said = document._content.plain_text(start, end)
        before = found[-1].text if found else ""
        is_full = len(before) > (_PARAGRAPH if SENTENCE_END.search(before) else _LONGEST_PARAGRAPH)
        if not found or start in speakers or is_full:
            time = clock(times_of(document._content, start, end).start)
            found.append(PageParagraph(said, speakers.get(start, ""), time=time))
        else:
            found[-1] = found[-1]._replace(text=f"{before} {said}")
    return found


def reflowed(text: str, column: int = 0) -> str:
    """Join hard-wrapped lines: those that end where the next word would not have fitted.

    List items and speakers' lines keep their breaks. The text starts at `column` of its first line.
    """
    lines = [line.rstrip() for line in text.splitlines()]
    ends = [column + len(lines[0]), *map(len, lines[1:])]
    width, found = max(ends), lines[:1]
    for end_above, line in zip(ends, lines[1:], strict=False):
        is_full = end_above + 1 + len((line.split() or [""])[0]) > _FULL_LINE * width
        is_wrapped = is_full and width in _WRAP_WIDTHS and line and not _OWN_LINE.match(line)
        found.append(unwrapped(f"{found.pop()}\n{line}") if is_wrapped else line)
    return "\n".join(found)


def _paragraphs(document: CutText, segment: Segment) -> list[PageParagraph]:
    content, start = document._content, segment.start + segment.overlap
    first, stop = (bisect_left(content.block_starts, x) for x in (start + 1, segment.end))
    edges = [start, *content.block_starts[first:stop], segment.end]
    if content.times:
        return _spoken(document, edges, segment)
    kinds = [block.kind for block in content.blocks[max(first - 1, 0) : stop]]
    if first == 0:  # the segment starts before the first block
        kinds.insert(0, "prose")
    found = []
    for (start, end), kind in zip(pairwise(edges), kinds, strict=True):
        if text := content.text[start:end].strip("\r\n").rstrip():
            before = content.text[max(start - _WRAP_WIDTHS.stop, 0) : start].rpartition("\n")[2]
            shown = reflowed(text, column=len(before)) if kind == "prose" else text
            found.append(PageParagraph(shown, kind=kind))
    return found


def _pieces(document: CutText, found: Sequence[Alternative]) -> Iterator[Piece]:
    """Yield the text in pieces, cut wherever any position of the slider cuts it."""
    starts = sorted({s.start + s.overlap for choice in found for s in choice.segments})
    content = document._content
    opened = {turn.start for turn in content.turns} if content.times else {*content.block_starts}
    locator = Locator(content)
    for start, end in pairwise([*starts, len(content.text)]):
        part = replace(document[0], **locator.of(start, end), overlap=0)
        for number, paragraph in enumerate(_paragraphs(document, part)):
            yield Piece(start, paragraph, goes_on=not number and start not in opened)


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
        "paragraphs": _paragraphs,
        "alternatives": alternatives,
        "pieces": _pieces,
        "whose_titles": _whose_titles,
    }
    return render("segments.html", documents=documents, failures=failures, **helpers)
