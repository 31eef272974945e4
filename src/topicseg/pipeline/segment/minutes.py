"""Chooses each segment's bullets, with who said them and when, or asks a writer for minutes."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from topicseg.core.results import Bullet, Segment, SegmentedText, TopicMinutes, walk
from topicseg.document.content import Content
from topicseg.document.locator import Locator, times_of
from topicseg.features.bullets import best_sentences, without_hesitations
from topicseg.llm.minutes import write_minutes
from topicseg.text.sentences import sentence_pieces
from topicseg.text.words import capitalised, unwrapped, without_entities


def _sentence_starts(content: Content, start: int, end: int, language: str) -> Iterator[int]:
    """Yield where a span's sentences start. One may open with a masked word, as "[inaudible]"."""
    masked = content.masked_text[start:end]
    yield start
    for last, piece in pairwise(sentence_pieces(masked, language)):
        gap = last + len(masked[last:piece].rstrip())
        yield start + max(gap, masked.rfind("\n", gap, piece) + 1)


def _sentence_spans(content: Content, segment: Segment, language: str) -> list[tuple[int, int]]:
    """Return the spans of a segment's sentences. A paragraph ends one, but a cue does not."""
    start, end = segment.start + segment.overlap, segment.end
    first, stop = (bisect_left(content.block_starts, x) for x in (start, end))
    blocks = () if content.times else content.block_starts[first:stop]
    spans = pairwise(sorted({start, *blocks, *(turn.start for turn in segment.turns), end}))
    starts = [x for a, b in spans for x in _sentence_starts(content, a, b, language)]
    return list(pairwise([start, *starts[1:], end]))


def _spoken_lines(content: Content, start: int, end: int) -> tuple[int, int]:
    """Narrow a sentence's span by the masked lines around it, such as a chat's notices."""
    masked = content.masked_text[start:end]
    first, last = len(masked) - len(masked.lstrip()), len(masked.rstrip())
    return start + masked.rfind("\n", 0, first) + 1, start + (masked + "\n").index("\n", last)


def _sentences(content: Content, segment: Segment, language: str) -> list[tuple[Bullet, str]]:
    """Return each sentence as a bullet that quotes it whole, and as the methods read it.

    A heading's are empty, so that it is never chosen.
    """
    headings = {h.start for h in Locator(content).headings_within(segment.start, segment.end)}
    found = []
    for start, end in _sentence_spans(content, segment, language):
        quoted = ""
        if masked := "" if start in headings else content.plain_text(start, end):
            start, end = _spoken_lines(content, start, end)
            quoted = unwrapped(without_entities(content.shown_text(start, end)))
        turn = bisect_right(content.turns, start, key=lambda turn: turn.start)
        time = times_of(content, start, end).start if content.times else None
        speaker = content.turns[turn - 1].speaker if turn else ""
        found.append((Bullet(speaker, time, quoted), masked))
    return found


def _as_lines(topic: Sequence[Bullet]) -> list[str]:
    """Put each speaker's name before the first sentence of their turn."""
    before = ["", *(bullet.speaker for bullet in topic)]
    pairs = zip(before, topic, strict=False)
    return [b.sentence if b.speaker == last else f"{b.speaker}: {b.sentence}" for last, b in pairs]


def minutes_of(document: SegmentedText) -> list[TopicMinutes]:
    """Return the minutes of each segment that has no children, in reading order."""
    content, server, language = document._content, document._writer, document.language
    sentences = [_sentences(content, s, language) for _, s in walk(document) if not s.children]
    topics = [[bullet for bullet, _ in topic] for topic in sentences]
    lines = list(map(_as_lines, topics))  # with hesitations, as a "Yeah" shows what was agreed
    written = write_minutes(server, lines, language) if server else [None] * len(topics)

    def fluent(sentence: str) -> str:
        is_speech = content.times or content.turns
        return without_hesitations(sentence, language) if is_speech else sentence

    texts = [[fluent(masked) for _, masked in topic] for topic in sentences]
    names = ["", *(turn.speaker for turn in content.turns)]
    chosen = best_sentences(texts, language, names) if topics else []
    minutes = []
    for topic, notes, places in zip(topics, written, chosen, strict=True):
        if server and notes:
            items = [
                topic[item.line]._replace(sentence=item.text, kind=item.kind, owner=item.owner)
                for item in notes.items
            ]
            minutes.append(TopicMinutes(items, notes.summary, server.model))
        else:
            quoted = (topic[i] for i in places)
            own = [b._replace(sentence=capitalised(fluent(b.sentence))) for b in quoted]
            minutes.append(TopicMinutes(own, None, ""))
    return minutes
