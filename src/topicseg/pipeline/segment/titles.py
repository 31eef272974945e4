"""Makes a segment's title from its headings, its parts' titles or an outline, or by a writer."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from topicseg.core.results import Segment, walk
from topicseg.core.segmentation import Entry
from topicseg.document.content import Content
from topicseg.document.locator import Locator
from topicseg.llm.server import OURS, Server
from topicseg.llm.titles import write_titles

_LISTED = 4
_LEAST_SHARE = 0.1  # of a segment, for a section to be named in its title


def listed(titles: Sequence[str], sizes: Sequence[int]) -> str:
    """Return the titles of the largest parts, in order. An ellipsis stands for any others."""
    by_title = dict.fromkeys(filter(None, titles), 0)
    for title, size in zip(titles, sizes, strict=True):
        if title:
            by_title[title] += size
    largest = sorted(by_title, key=by_title.__getitem__, reverse=True)[:_LISTED]
    shown = [title for title in by_title if title in largest]
    return ", ".join([*shown, "…"] if len(by_title) > _LISTED else shown)


def from_headings(locator: Locator, start: int, end: int) -> str:
    """Make a title of the heading that opens the span, and of later ones at its level or above."""
    opening = next((h for h in locator.opening_headings(start, end) if h.title), None)
    if opening is None:
        return ""
    peers = [h for h in locator.headings_within(opening.start, end) if h.level <= opening.level]
    stops = [*(heading.start for heading in peers[1:]), end]
    sizes = [stop - heading.start for heading, stop in zip(peers, stops, strict=True)]
    least = min(_LEAST_SHARE * (end - start), max(sizes))
    titles = [h.title if size >= least else "" for h, size in zip(peers, sizes, strict=True)]
    return listed(titles, sizes)


def with_speakers(content: Content, segment: Segment) -> str:
    """Return the text that a writer is given."""
    if not segment.turns:
        return content.plain_text(segment.start + segment.overlap, segment.end)
    opening = content.plain_text(segment.start + segment.overlap, segment.turns[0].start)
    turns = (
        f"{turn.speaker}: {content.plain_text(turn.start, turn.end)}" for turn in segment.turns
    )
    return "\n".join(filter(None, [opening, *turns]))


def _retitled(
    segments: Sequence[Segment], titles: Iterator[str | None], model: str | None
) -> tuple[Segment, ...]:
    """Give each segment, and then its children, the next title. Where that is None, ours stays."""

    def retitled(segment: Segment) -> Segment:
        title = next(titles)
        author = model if title else OURS
        return replace(
            segment,
            title=title or segment.title,
            title_by=author if model else None,
            children=_retitled(segment.children, titles, model),
        )

    return tuple(map(retitled, segments))


def written_by(
    server: Server, content: Content, segments: Sequence[Segment]
) -> tuple[Segment, ...]:
    titles = write_titles(server, [with_speakers(content, s) for _, s in walk(segments)])
    return _retitled(segments, iter(titles), server.model)


class _Topic(NamedTuple):
    start: int
    end: int
    level: int
    title: str


def _topics_by_segment(
    outline: Sequence[Entry], segments: Sequence[Segment]
) -> Iterator[tuple[Segment, list[_Topic]]]:
    """Yield each segment with the smallest titled topic that opens with it and covers it.

    Failing that, it comes with the titled topics that start within it.
    """
    topics, next_starts = [], dict[int, int]()
    for entry in reversed(outline):
        later = (start for level, start in next_starts.items() if level <= entry.level)
        if entry.title:
            end = min(later, default=segments[-1].end)
            topics.append(_Topic(entry.start, end, entry.level, entry.title))
        next_starts[entry.level] = entry.start
    topics.reverse()
    for _, segment in walk(segments):
        span = start, end = segment.start + segment.overlap, segment.end
        first, stop = (bisect_left(topics, x, key=lambda topic: topic.start) for x in span)
        within = topics[first:stop]
        covering = [topic for topic in within if topic.start == start and topic.end >= end]
        yield segment, [min(covering, key=lambda topic: topic.end)] if covering else within


def _outlined_title(segment: Segment, topics: Sequence[_Topic], may_list: bool) -> str:
    """Return the title of a topic that fills most of the segment, or a list of those that do."""
    level = min((topic.level for topic in topics), default=0)
    top = [topic for topic in topics if topic.level == level]
    sizes = [min(topic.end, segment.end) - topic.start for topic in top]
    half = (segment.end - segment.start - segment.overlap) / 2
    if may_list:
        return listed([topic.title for topic in top], sizes) if sum(sizes) > half else ""
    return next((topic.title for topic, size in zip(top, sizes, strict=True) if size > half), "")


def from_outline(
    outline: Sequence[Entry], segments: Sequence[Segment], model: str | None
) -> tuple[Segment, ...]:
    """Title the segments from an outline in order, whose entries start at offsets in the text.

    A user's titles may be listed. A model's are too long for that.
    """
    found = _topics_by_segment(outline, segments)
    return _retitled(segments, (_outlined_title(*x, may_list=not model) for x in found), model)


def with_joins_titled(
    server: Server, content: Content, outline: Sequence[Entry], segments: Sequence[Segment]
) -> tuple[Segment, ...]:
    """Have the writer give one title to each segment that joins several topics of its outline."""
    texts, earlier = [], []
    for segment, topics in _topics_by_segment(outline, segments):
        is_join = len({topic.start for topic in topics}) > 1
        titles = (topic.title for topic in topics)
        texts.append("\n".join([*titles, with_speakers(content, segment)]) if is_join else "")
        earlier.append(segment.title if segment.title_by == server.model else None)
    if not any(texts):
        return tuple(segments)
    pairs = zip(write_titles(server, texts), earlier, strict=True)
    return _retitled(segments, (new or old for new, old in pairs), server.model)
