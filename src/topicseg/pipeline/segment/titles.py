"""Makes a segment's title from its headings, from its parts' titles, or with a writer."""

from collections.abc import Sequence
from dataclasses import replace

from topicseg.document.content import Content
from topicseg.document.locator import Locator
from topicseg.pipeline.writer import OURS, TITLE, Writer
from topicseg.results import Segment, walk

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
    return ", ".join(shown + ["…"] * (len(by_title) > _LISTED))


def from_headings(locator: Locator, start: int, end: int) -> str:
    """Make a title of the heading that opens the span, and of later ones at its level or above."""
    opening = next((h for h in locator.opening_headings(start, end) if h.title), None)
    if opening is None:
        return ""
    peers = [h for h in locator.headings_within(opening.start, end) if h.level <= opening.level]
    stops = [*(heading.start for heading in peers[1:]), end]
    sizes = [stop - heading.start for heading, stop in zip(peers, stops, strict=True)]
    least = min(_LEAST_SHARE * (end - start), max(sizes))
    return listed([h.title * (n >= least) for h, n in zip(peers, sizes, strict=True)], sizes)


def with_speakers(content: Content, segment: Segment) -> str:
    """Return the text that a writer is given."""
    if not segment.turns:
        return content.plain_text(segment.start + segment.overlap, segment.end)
    opening = content.plain_text(segment.start + segment.overlap, segment.turns[0].start)
    turns = (
        f"{turn.speaker}: {content.plain_text(turn.start, turn.end)}" for turn in segment.turns
    )
    return "\n".join(filter(None, [opening, *turns]))


def written_by(
    writer: Writer, content: Content, segments: Sequence[Segment]
) -> tuple[Segment, ...]:
    answers = iter(writer.write(TITLE, [with_speakers(content, s) for _, s in walk(segments)]))

    def retitled(segment: Segment) -> Segment:
        title = next(answers)
        return replace(
            segment,
            title=title or segment.title,
            title_by=writer.model if title else OURS,
            children=tuple(map(retitled, segment.children)),
        )

    return tuple(map(retitled, segments))
