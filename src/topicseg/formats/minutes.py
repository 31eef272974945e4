"""Minutes: each topic with its title, times, speakers and the two sentences that stand for it."""

from collections.abc import Iterator

from topicseg.formats.escaping import markdown_text
from topicseg.formats.labels import heading, place, walk
from topicseg.formats.registry import Format
from topicseg.pipeline.highlights import highlights
from topicseg.results import SegmentedText

FORMAT = Format(("minutes",))


def _lines(document: SegmentedText) -> Iterator[str]:
    yield f"# {markdown_text(document.source or 'Minutes')}\n"
    for number, segment in walk(document):
        yield f"##{'#' * number.count('.')} {number}. {markdown_text(heading(number, segment))}\n"
        facts = [place(segment) * (segment.start_time is not None), ", ".join(segment.speakers)]
        if any(facts):
            yield markdown_text(" · ".join(filter(None, facts))) + "\n"
        for speaker, sentence in highlights(document._content, segment, document.language):
            yield "- " + f"**{markdown_text(speaker)}:** " * bool(speaker) + markdown_text(sentence)
        yield ""


def write(document: SegmentedText) -> str:
    return "\n".join(_lines(document)) + "\n"
