"""Minutes: any decisions and actions, then each topic with its times, speakers and summary."""

from collections.abc import Iterator, Mapping

from topicseg.core.results import Bullet, SegmentedText, TopicMinutes, walk
from topicseg.document.labels import clock, credit, heading, place
from topicseg.formats.base import Format
from topicseg.io.escaping import markdown_text

FORMAT = Format(("minutes",), takes_minutes=True)


def _item(found: Bullet, topic: str) -> str:
    """Write a decision or an action. Its speaker is only where to check it, so that is said."""
    sentence = found.sentence + ("." if found.owner and found.sentence[-1].isalnum() else "")
    owner = f" **Owner:** {markdown_text(found.owner)}" if found.owner else ""
    speaker = f", turn of {markdown_text(found.speaker)}" if found.speaker else ""
    time = "" if found.time is None else f" at {clock(found.time)}"
    return f"- {markdown_text(sentence)}{owner} *(Source: topic {topic}{speaker}{time})*"


def _lists(minutes: Mapping[str, TopicMinutes]) -> Iterator[str]:
    """Yield the whole meeting's decisions and actions, which only a writer finds."""
    writer = next((topic.summary_by for topic in minutes.values() if topic.summary), None)
    if writer is None:
        return
    note = f"The decisions and actions are listed by {markdown_text(writer)}."
    if unread := [
        number for number, topic in minutes.items() if topic.bullets and not topic.summary
    ]:
        note += f" They lack any from topic{'s' * (len(unread) > 1)} {', '.join(unread)}."
    yield f"*{note}*\n"
    for kind in ("Decision", "Action"):
        yield f"## {kind}s\n"
        items = [
            _item(b, n) for n, topic in minutes.items() for b in topic.bullets if b.kind == kind
        ]
        yield "\n".join(items or ["None was noted."]) + "\n"


def _quotation(found: Bullet) -> str:
    speaker = f"**{markdown_text(found.speaker)}:** " if found.speaker else ""
    time = "" if found.time is None else f" ({clock(found.time)})"
    return f"- {speaker}{markdown_text(found.sentence)}{time}"


def _lines(document: SegmentedText, minutes: Mapping[str, TopicMinutes]) -> Iterator[str]:
    yield f"# {markdown_text(document.source or 'Minutes')}\n"
    yield from _lists(minutes)
    for number, segment in walk(document):
        yield f"##{'#' * number.count('.')} {number}. {markdown_text(heading(number, segment))}\n"
        times = "" if segment.start_time is None else place(segment)
        if facts := [x for x in (times, ", ".join(segment.speakers), credit(segment)) if x]:
            yield markdown_text(" · ".join(facts)) + "\n"
        if not segment.children:
            bullets, summary, summary_by = minutes[number]
            if summary:
                yield f"{markdown_text(summary)} *(Summary by {markdown_text(summary_by)})*\n"
            else:
                yield from map(_quotation, bullets)
                yield ""


def write(document: SegmentedText, minutes: list[TopicMinutes]) -> str:
    numbers = (number for number, segment in walk(document) if not segment.children)
    return "\n".join(_lines(document, dict(zip(numbers, minutes, strict=True)))) + "\n"
