"""WebVTT. It is read as subtitles, and written as a chapter track."""

import html

from topicseg.core.results import SegmentedText
from topicseg.document.labels import chapters, clock
from topicseg.formats import subtitles
from topicseg.formats.base import Format
from topicseg.io.escaping import one_line

FORMAT = Format(("vtt",), ("vtt",), "WEBVTT", one_document=True)
read = subtitles.read


def write(document: SegmentedText) -> str:
    def stamp(time: float) -> str:
        whole, thousandths = divmod(round(time * 1000), 1000)
        return f"{whole // 3600:02}:{clock(whole % 3600)}.{thousandths:03}"

    cues = (
        f"{stamp(chapter.start)} --> {stamp(chapter.end)}\n{html.escape(one_line(chapter.title))}\n"
        for chapter in chapters(document)
    )
    return "\n".join(["WEBVTT\n", *cues])
