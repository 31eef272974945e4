"""A table of contents, one line a segment, which `--toc` reads back after it is edited."""

from topicseg.core.results import Segment, SegmentedText, walk
from topicseg.document.labels import clock, heading
from topicseg.document.toc import Places
from topicseg.formats.base import Format
from topicseg.io.escaping import one_line

FORMAT = Format(("toc",), one_document=True)


def _line(places: Places, title: str, segment: Segment) -> str:
    """Write a segment's line. It quotes the opening words unless a time identifies the start."""
    content, start = places.content, segment.start + segment.overlap
    if content.times:
        time = int(places.time_at(start))
        title = f"{clock(time)} {title}"
        if places.of_time(time, content.block_starts) == start and "|" not in title:
            return title
    words, occurrence = places.words_at(start)
    quoted = one_line(words.replace("|", " "))
    return f'{title} | "{quoted}"' + (f" ({occurrence})" if occurrence else "")


def write(document: SegmentedText) -> str:
    places = Places(document._content)
    return "".join(
        "  " * number.count(".") + _line(places, one_line(heading(number, segment)), segment) + "\n"
        for number, segment in walk(document)
    )
