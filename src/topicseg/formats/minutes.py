"""Minutes: each topic with its title, times, speakers and the two sentences that stand for it."""

from collections.abc import Iterator

from topicseg.formats.escaping import markdown_text
from topicseg.formats.labels import clock, credit, heading, place
from topicseg.formats.registry import Format
from topicseg.pipeline.highlights import Highlight, highlights
from topicseg.pipeline.titling import with_speakers
from topicseg.pipeline.writer import SUMMARY
from topicseg.results import SegmentedText, walk

FORMAT = Format(("minutes",))


def _bullet(found: Highlight) -> str:
    speaker = f"**{markdown_text(found.speaker)}:** " if found.speaker else ""
    time = "" if found.time is None else f" ({clock(found.time)})"
    return f"- {speaker}{markdown_text(found.sentence)}{time}"


def _lines(document: SegmentedText) -> Iterator[str]:
    """Only the finest topics get a summary and bullets."""
    content, writer = document._content, document._writer
    finest = [segment for _, segment in walk(document) if not segment.children]
    bullets = iter(highlights(content, finest, document.language))
    texts = [with_speakers(content, segment) for segment in finest] if writer else []
    summaries = iter(writer.write(SUMMARY, texts) if writer else ())
    yield f"# {markdown_text(document.source or 'Minutes')}\n"
    for number, segment in walk(document):
        yield f"##{'#' * number.count('.')} {number}. {markdown_text(heading(number, segment))}\n"
        times = place(segment) * (segment.start_time is not None)
        if facts := [x for x in (times, ", ".join(segment.speakers), credit(segment)) if x]:
            yield markdown_text(" · ".join(facts)) + "\n"
        if not segment.children:
            if summary := next(summaries, None):
                yield f"{markdown_text(summary)} *(Summary by {markdown_text(writer.model)})*\n"
            yield from map(_bullet, next(bullets))
            yield ""


def write(document: SegmentedText) -> str:
    return "\n".join(_lines(document)) + "\n"
