"""Splitters for LangChain and LlamaIndex, and the options and chunking that they share."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from topicseg.api import segment
from topicseg.core.errors import TopicsegError
from topicseg.core.options import check_segment_option_names
from topicseg.core.results import Segment
from topicseg.pipeline.segment.request import SegmentRequest
from topicseg.text.masks import PICTURE_DATA


def renamed(options: Mapping[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    """Translate a framework's option names, such as chunk_size, into ours."""
    for theirs, ours in names.items():
        if theirs in options and ours in options:
            raise TopicsegError(f"Give {theirs} or {ours}, not both.")
    return {names.get(name, name): value for name, value in options.items()}


def checked_request(options: Mapping[str, Any]) -> SegmentRequest:
    """Check the options when the splitter is built, and not in the middle of a pipeline."""
    check_segment_option_names(options)
    return SegmentRequest(**options)


def chunks(text: str, options: Mapping[str, Any]) -> list[Segment]:
    """Return the chunks to embed, without embedded picture data, which sizes do not count."""
    parts = (replace(p, text=PICTURE_DATA.sub("", p.text)) for p in segment(text, **options))
    return [part for part in parts if part.text.strip()]


def stripped(part: Segment) -> Segment:
    start = part.start + len(part.text) - len(part.text.lstrip())
    end = part.end - len(part.text) + len(part.text.rstrip())
    return replace(part, start=start, end=end, text=part.text.strip())


def metadata_of(part: Segment) -> dict[str, str]:
    """Return a chunk's metadata as plain strings, since many vector stores take no lists."""
    return {"topic": part.title} | (
        {"headings": " > ".join(part.headings)} if part.headings else {}
    )
