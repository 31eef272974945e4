"""The short labels that outputs give a segment, such as "Part 2" or "01:05–02:30"."""

from topicseg.results import Segment, Theme


def heading(number: str, segment: Segment) -> str:
    return segment.title or f"Part {number}"


def credit(named: Segment | Theme) -> str:
    """Return who wrote a title, where a writer was asked to."""
    return f"title by {named.title_by}" if named.title_by else ""


def clock(seconds: float) -> str:
    hours, minutes = divmod(int(seconds) // 60, 60)
    within_hour = f"{minutes:02}:{int(seconds) % 60:02}"
    return f"{hours}:{within_hour}" if hours else within_hour


def place(segment: Segment) -> str:
    if segment.start_time is None or segment.end_time is None:
        return f"units {segment.first_unit}–{segment.last_unit}"
    return f"{clock(segment.start_time)}–{clock(segment.end_time)}"
