"""Chooses each segment's bullets, with who said them and when, and asks for its summary."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise

from topicseg.document.content import Content
from topicseg.document.locator import Locator, times_of
from topicseg.features.bullets import best_sentences, without_hesitations
from topicseg.pipeline.segment.titles import with_speakers
from topicseg.pipeline.writer import SUMMARY
from topicseg.results import Bullet, Segment, SegmentedText, TopicMinutes, walk
from topicseg.text.sentences import sentence_pieces
from topicseg.text.spacing import capitalised


def _sentence_spans(content: Content, segment: Segment, language: str) -> list[tuple[int, int]]:
    """Return the spans of a segment's sentences. A paragraph ends one, but a cue does not."""
    start, end = segment.start + segment.overlap, segment.end
    first, stop = (bisect_left(content.block_starts, x) for x in (start, end))
    blocks = () if content.times else content.block_starts[first:stop]
    spans = pairwise(sorted({start, *blocks, *(turn.start for turn in segment.turns), end}))
    starts = [a + x for a, b in spans for x in sentence_pieces(content.masked_text[a:b], language)]
    return list(pairwise([start, *starts[1:], end]))


def _bullets(content: Content, segments: Sequence[Segment], language: str) -> list[list[Bullet]]:
    """Choose the bullets of consecutive segments. A heading is never chosen."""
    spans = [_sentence_spans(content, segment, language) for segment in segments]
    headings = {h.start for h in Locator(content).headings_within(0, len(content.text))}

    def said(start: int, end: int) -> str:
        text = "" if start in headings else content.plain_text(start, end)
        return without_hesitations(text, language) if content.times or content.turns else text

    topics = [[said(*span) for span in found] for found in spans]
    names, turns = ["", *(t.speaker for t in content.turns)], [t.start for t in content.turns]

    def bullet(span: tuple[int, int]) -> Bullet:
        time = times_of(content, *span).start if content.times else None
        return Bullet(names[bisect_right(turns, span[0])], time, capitalised(said(*span)))

    chosen = best_sentences(topics, language, names) if segments else []
    return [[bullet(own[i]) for i in places] for own, places in zip(spans, chosen, strict=True)]


def minutes_of(document: SegmentedText) -> list[TopicMinutes]:
    """Return the minutes of each segment that has no children, in reading order."""
    content, writer = document._content, document._writer
    finest = [segment for _, segment in walk(document) if not segment.children]
    bullets = _bullets(content, finest, document.language)
    if not writer:
        return [TopicMinutes(found, None, "") for found in bullets]
    summaries = writer.write(SUMMARY, [with_speakers(content, segment) for segment in finest])
    return [TopicMinutes(*pair, writer.model) for pair in zip(bullets, summaries, strict=True)]
