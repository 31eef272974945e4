"""Makes a segment's title from its headings, its parts' titles or an outline, or by a writer."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace

from topicseg.chat.server import OURS, Server
from topicseg.chat.titles import write_titles
from topicseg.document.content import Content
from topicseg.document.locator import Locator
from topicseg.results import Segment, walk
from topicseg.segmentation import Entry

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


def _outlined_title(outline: Sequence[Entry], ends: Sequence[int], start: int, end: int) -> str:
    """Return the title of the smallest topic that opens with the span and covers it.

    Failing that, list the topics that start within it.
    """
    first, stop = (bisect_left(outline, x, key=lambda entry: entry.start) for x in (start, end))
    within = [i for i in range(first, stop) if outline[i].title]
    covering = [i for i in within if outline[i].start == start and ends[i] >= end]
    if covering:
        return outline[min(covering, key=ends.__getitem__)].title
    top = [i for i in within if outline[i].level == min(outline[j].level for j in within)]
    sizes = [min(ends[i], end) - outline[i].start for i in top]
    is_most = 2 * sum(sizes) > end - start
    return listed([outline[i].title for i in top], sizes) if is_most else ""


def from_outline(
    outline: Sequence[Entry], segments: Sequence[Segment], model: str | None
) -> tuple[Segment, ...]:
    """Title the segments from an outline in order, whose entries start at offsets in the text."""
    ends, next_starts = [], dict[int, int]()
    for entry in reversed(outline):
        later = (start for level, start in next_starts.items() if level <= entry.level)
        ends.append(min(later, default=segments[-1].end))
        next_starts[entry.level] = entry.start
    ends.reverse()
    spans = ((segment.start + segment.overlap, segment.end) for _, segment in walk(segments))
    return _retitled(segments, (_outlined_title(outline, ends, *span) for span in spans), model)
