"""What the splitters share."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from topicseg.api import segment
from topicseg.errors import TopicsegError
from topicseg.options import check_segment_option_names
from topicseg.pipeline.segment.request import SegmentRequest
from topicseg.results import Segment


def renamed(options: Mapping[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    """A framework's names for options become ours."""
    for theirs, ours in names.items():
        if theirs in options and ours in options:
            raise TopicsegError(f"Give {theirs} or {ours}, not both.")
    return {names.get(name, name): value for name, value in options.items()}


def checked_request(options: Mapping[str, Any]) -> SegmentRequest:
    """A wrong option is named when the splitter is built, and not in the middle of a pipeline."""
    check_segment_option_names(options)
    return SegmentRequest(**options)


def chunks(text: str, options: Mapping[str, Any]) -> list[Segment]:
    return [part for part in segment(text, **options) if part.text.strip()]


def stripped(part: Segment) -> Segment:
    start, text = part.end - len(part.text.lstrip()), part.text.strip()
    return replace(part, start=start, end=start + len(text), text=text)


def metadata_of(part: Segment) -> dict[str, str]:
    """Flat, since many vector stores take no lists."""
    return {"topic": part.title} | (
        {"headings": " > ".join(part.headings)} if part.headings else {}
    )
