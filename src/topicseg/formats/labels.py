"""How the writers number, name and place segments."""

from collections.abc import Iterable, Iterator

from topicseg.results import Segment, Theme


def walk(segments: Iterable[Segment], prefix: str = "") -> Iterator[tuple[str, Segment]]:
    """Each segment, then its children, with numbers such as 2 and 2.1."""
    for number, segment in enumerate(segments, 1):
        yield f"{prefix}{number}", segment
        yield from walk(segment.children, f"{prefix}{number}.")


def heading(number: str, segment: Segment) -> str:
    return segment.title or f"Part {number}"


def credit(named: Segment | Theme) -> str:
    """Who wrote a title, where a writer was asked to."""
    return f"title by {named.title_by}" if named.title_by else ""


def clock(seconds: float) -> str:
    hours, minutes = divmod(int(seconds) // 60, 60)
    return f"{f'{hours}:' if hours else ''}{minutes:02}:{int(seconds) % 60:02}"


def place(segment: Segment) -> str:
    if segment.start_time is None or segment.end_time is None:
        return f"units {segment.first_unit}–{segment.last_unit}"
    return f"{clock(segment.start_time)}–{clock(segment.end_time)}"
