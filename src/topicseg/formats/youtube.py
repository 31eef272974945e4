"""Chapters for a video's description."""

from topicseg.core.errors import TopicsegError, warn
from topicseg.core.results import SegmentedText
from topicseg.document.labels import (
    LONGEST_DESCRIPTION,
    Chapter,
    bytes_over,
    chapters,
    description_line,
)
from topicseg.document.transcript import FEWEST_CHAPTERS, SHORTEST_CHAPTER
from topicseg.formats.base import Format

FORMAT = Format(("youtube",))


def _long_enough(found: list[Chapter]) -> list[Chapter]:
    """A chapter that is too short for YouTube joins the one before it."""
    kept = found[:1]
    for chapter in found[1:]:
        shorter_side = min(chapter.start - kept[-1].start, found[-1].end - chapter.start)
        if shorter_side >= SHORTEST_CHAPTER - 1e-6:
            kept.append(chapter)
    return kept


def _fitting_lines(found: list[Chapter]) -> list[str]:
    """Leave out the weakest cuts, until the description holds the rest."""
    lines = {chapter: description_line(chapter.start, chapter.title) for chapter in found}
    over = bytes_over(lines.values())
    for chapter in sorted(found[1:], key=lambda chapter: chapter.strength):
        if over > 0:
            over -= len(lines.pop(chapter).encode())
    if len(lines) < len(found):
        warn(
            f"A description holds {LONGEST_DESCRIPTION:,} bytes, so it has the {len(lines)} "
            f"clearest of {len(found)} chapters."
        )
    return list(lines.values())


def write(document: SegmentedText) -> str:
    lines = _fitting_lines(_long_enough(chapters(document)))
    if len(lines) < FEWEST_CHAPTERS:
        raise TopicsegError(
            f"YouTube needs {FEWEST_CHAPTERS} chapters of at least {SHORTEST_CHAPTER} seconds, and "
            f"these segments give {len(lines)}. Ask for more, or call segment with chapters=True."
        )
    return "".join(lines)
