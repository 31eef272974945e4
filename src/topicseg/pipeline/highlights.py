"""The sentences that stand for each segment, with who said them and when."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from topicseg.features.bullets import best_sentences, without_hesitations
from topicseg.pipeline.content import Content
from topicseg.pipeline.places import Places, times_of
from topicseg.pipeline.units import sentence_pieces
from topicseg.results import Segment
from topicseg.text.spacing import capitalised


class Highlight(NamedTuple):
    speaker: str
    time: float | None
    sentence: str


def _sentence_spans(content: Content, segment: Segment, language: str) -> list[tuple[int, int]]:
    """Written blocks end a sentence, and cues do not."""
    start, end = segment.start + segment.overlap, segment.end
    first, stop = (bisect_left(content.block_starts, x) for x in (start, end))
    blocks = () if content.times else content.block_starts[first:stop]
    spans = pairwise(sorted({start, *blocks, *(turn.start for turn in segment.turns), end}))
    starts = [a + x for a, b in spans for x in sentence_pieces(content.said[a:b], language)]
    return list(pairwise([start, *starts[1:], end]))


def highlights(
    content: Content, segments: Sequence[Segment], language: str
) -> list[list[Highlight]]:
    """`segments` are consecutive. A heading is never chosen."""
    spans = [_sentence_spans(content, segment, language) for segment in segments]
    headings = {h.start for h in Places(content).headings_within(0, len(content.text))}

    def said(start: int, end: int) -> str:
        text = "" if start in headings else content.plain_text(start, end)
        return without_hesitations(text, language) if content.times or content.turns else text

    topics = [[said(*span) for span in found] for found in spans]
    names, turns = ["", *(t.speaker for t in content.turns)], [t.start for t in content.turns]

    def highlight(span: tuple[int, int]) -> Highlight:
        time = times_of(content, *span).start if content.times else None
        return Highlight(names[bisect_right(turns, span[0])], time, capitalised(said(*span)))

    chosen = best_sentences(topics, language, names) if segments else []
    return [[highlight(own[i]) for i in places] for own, places in zip(spans, chosen, strict=True)]
