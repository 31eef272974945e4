"""Results as an outline, JSON, CSV, Markdown or chapters."""

import html
import json
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from topicseg.errors import TopicsegError
from topicseg.results import Segment, SegmentedText, Theme, ThemedTexts
from topicseg.text.escaping import csv_text, markdown_text

_CSV_FIELDS = (
    "start",
    "end",
    "first_unit",
    "last_unit",
    "start_time",
    "end_time",
    "strength",
    "theme",
)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def walk(segments: Iterable[Segment], prefix: str = "") -> Iterator[tuple[str, Segment]]:
    """Each segment, then its children, with numbers such as 2 and 2.1."""
    for number, segment in enumerate(segments, 1):
        yield f"{prefix}{number}", segment
        yield from walk(segment.children, f"{prefix}{number}.")


def heading(number: str, segment: Segment) -> str:
    words = ", ".join(segment.keywords)
    return words[:1].upper() + words[1:] or f"Part {number}"


def clock(seconds: float) -> str:
    hours, minutes = divmod(int(seconds) // 60, 60)
    return f"{f'{hours}:' if hours else ''}{minutes:02}:{int(seconds) % 60:02}"


def printable(text: str) -> str:
    """A terminal would act on control characters."""
    return _CONTROL.sub(" ", text)


def place(segment: Segment) -> str:
    if segment.start_time is None or segment.end_time is None:
        return f"units {segment.first_unit}–{segment.last_unit}"
    return f"{clock(segment.start_time)}–{clock(segment.end_time)}"


def outline(document: SegmentedText) -> str:
    count = len(document)
    lines = [
        f"{printable(document.source)}: {count} segment{'s' * (count != 1)} ({document.language})"
    ]
    for number, segment in walk(document):
        indent = "    " * number.count(".")
        strength = "" if segment.strength is None else f", strength {segment.strength:.2f}"
        opening = " ".join(printable(segment.text.strip()[:400]).split())
        width = 88 - len(indent)
        lines.append(
            f"{indent}{number:>3}  {heading(number, segment)}  [{place(segment)}{strength}]"
        )
        if len(opening) > width:
            opening = textwrap.wrap(opening, width)[0] + " …"
        lines.append(f"{indent}     {opening}")
    return "\n".join(lines) + "\n\n"


def themes_outline(found: ThemedTexts) -> str:
    lines = [f"Theme {t.id} (size {t.size}): {', '.join(t.keywords)}" for t in found.themes] + [""]
    for document in found.documents:
        runs = [
            f"theme {s.theme} ({place(s)})" if len(document) > 1 else f"theme {s.theme}"
            for s in document
        ]
        lines.append(f"{printable(document.source)}: {', '.join(runs) or 'empty'}")
    return "\n".join(lines) + "\n"


def _record(segment: Segment) -> dict[str, Any]:
    fields = {name: value for name, value in vars(segment).items() if value is not None}
    children = [_record(child) for child in fields.pop("children")]
    return fields | ({"children": children} if children else {})


def _json(content: dict[str, Any]) -> str:
    """These characters would split the line for some readers."""
    line = json.dumps({"version": 1, **content}, ensure_ascii=False)
    return re.sub("[\x85\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def json_line(document: SegmentedText) -> str:
    segments = [_record(segment) for segment in document]
    return _json({"source": document.source, "language": document.language, "segments": segments})


def themes_json(themes: Sequence[Theme], documents: Sequence[SegmentedText]) -> str:
    def brief(segment: Segment) -> dict[str, Any]:
        return {k: v for k, v in _record(segment).items() if k not in ("text", "keywords")}

    runs = [{"source": d.source, "segments": [brief(segment) for segment in d]} for d in documents]
    return _json({"themes": [asdict(theme) for theme in themes], "documents": runs})


CSV_HEADER = csv_text([["source", "segment", *_CSV_FIELDS, "keywords", "text"]])


def csv_rows(document: SegmentedText) -> str:
    return csv_text(
        [
            document.source,
            number,
            *(getattr(s, f) for f in _CSV_FIELDS),
            " ".join(s.keywords),
            s.text,
        ]
        for number, s in walk(document)
    )


def markdown(document: SegmentedText, *, from_markdown: bool) -> str:
    """A segment that already opens with a heading keeps it. Tags in other formats stay text."""
    parts = []
    for number, segment in walk(document):
        body = (
            segment.text
            if from_markdown
            else re.sub(r"(\\*)<(?=[\w/!?])", r"\1\1\\<", segment.text)
        )
        has_own = from_markdown and re.match(r"\s*#{1,6}\s|---\r?\n\w+:", body)
        if not has_own:
            parts.append(
                f"##{'#' * number.count('.')} {markdown_text(heading(number, segment))}\n\n"
            )
        if not segment.children:
            closing = len(body) - len(body.replace("\r", "").rstrip("\n")) - body.count("\r")
            parts.append(body + "\n" * max(0, 2 - closing))
    return "".join(parts)


def _chapters(document: SegmentedText) -> list[tuple[float, float, str]]:
    """They run from 0 without a gap or an overlap, as players expect."""
    starts = [segment.start_time for segment in document if segment.start_time is not None]
    if not starts:
        raise TopicsegError("Chapters need times: give an SRT, VTT or Whisper JSON transcript.")
    ends = [*starts[1:], document[-1].end_time or 0]
    titles = [heading(str(number), segment) for number, segment in enumerate(document, 1)]
    return list(zip([0, *starts[1:]], ends, titles, strict=True))


def youtube(document: SegmentedText) -> str:
    return "".join(f"{clock(start)} {title}\n" for start, _, title in _chapters(document))


def webvtt(document: SegmentedText) -> str:
    def stamp(seconds: float) -> str:
        whole, thousandths = divmod(round(seconds * 1000), 1000)
        return f"{whole // 3600:02}:{clock(whole % 3600)}.{thousandths:03}"

    cues = (
        f"{stamp(a)} --> {stamp(b)}\n{html.escape(title)}\n" for a, b, title in _chapters(document)
    )
    return "\n".join(["WEBVTT\n", *cues])
