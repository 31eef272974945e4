"""What the splitters share."""

from collections.abc import Mapping
from typing import Any

from topicseg.api import segment
from topicseg.results import Segment


def chunks(text: str, options: Mapping[str, Any]) -> list[Segment]:
    return [part for part in segment(text, **options) if part.text.strip()]


def metadata_of(part: Segment) -> dict[str, str]:
    """Flat, since many vector stores take no lists."""
    return {"topic": part.title} | (
        {"headings": " > ".join(part.headings)} if part.headings else {}
    )
