"""The timed transcripts that meeting tools and recognisers save as plain text."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress, pairwise
from statistics import median

import regex

from topicseg.core.errors import TopicsegError, warn
from topicseg.core.results import Turn
from topicseg.document.content import Content, Times, merged_turns
from topicseg.document.transcript import (
    CLOCK,
    UNKNOWN,
    Cue,
    has_pace_of_speech,
    on_one_clock,
    seconds,
    transcript,
    with_names_above,
)
from topicseg.formats import subtitles
from topicseg.formats.base import File, Format
from topicseg.text.blocks import Block, line_starts
from topicseg.text.speakers import NAME, take_turns
from topicseg.text.words import unwrapped

FORMAT = Format(("transcript",))
# Neither a score such as 2:1 nor an hour such as 9:30 am is a time in a recording.
_START = rf"@?(?=\d+[:;](?:[0-5]\d|\d+[:.,]\d))(?P<start>{CLOCK})(?!\s?(?i:[ap]\.?m\b))"
_DASH = "[-–—|•·]"
_LAYOUTS = [
    # Whisper and whisper.cpp: [00:01.000 --> 00:04.000] Words
    rf"\[{_START} *(?:-->|-) *(?P<end>{CLOCK})\](?P<rest>.*)",
    # Zoom: [Name] 10:02:03
    rf"\[(?P<speaker>{NAME})\] {_START}",
    # Otter, Teams, Rev and Fireflies: "Name  0:12", "Name - 0:12" or "Name (00:12):", then a line
    rf"(?P<speaker>{NAME})(?: {_DASH}|:(?= [\[(]))? ++[\[(]?{_START}[\])]?:?",
    # Rev, Sonix and others: "Name (00:12) Words" or "Name: [00:12] Words"
    rf"(?P<speaker>{NAME}):? [\[(]{_START}[\])]:?(?P<rest>.+)",
    # YouTube, Meet, Fathom and many others: a time, then a name or the words, on its line or below
    rf"[\[(]?{_START}(?: ?[-–] ?(?P<end>{CLOCK}))?[\])]?(?:\s+(?:{_DASH} )?(?P<rest>.*))?",
]
_LEAST_CUES, _LONGEST_CUE, _LONGEST_PREAMBLE = 4, 1500, 100  # words
_FIRST_MINUTE = 60
_PARAGRAPHS_A_CUE = 4  # at most, in Markdown
_REST_OF_LABEL = regex.compile(r"(?:\([^()\s]*\)|[^\p{L}\r\n])*+(?=[\r\n])")
_MARKUP = regex.compile(r"\*|\[(?=\()|(?<=\))\]|(?<=\])\([^()\s]*\)")  # of bold type and links


def _cues(lines: list[str], layout: str) -> list[Cue]:
    """Split the lines into cues under one layout. The first holds any text before a time."""
    pattern, cues = regex.compile(layout), [Cue(0, UNKNOWN, "")]
    said: list[list[str]] = [[]]
    for line in lines:
        if (":" in line or ";" in line) and (match := pattern.fullmatch(unwrapped(line))):
            parts = match.groupdict("")
            end = seconds(parts["end"]) if parts.get("end") else UNKNOWN
            cues.append(Cue(seconds(parts["start"]), end, "", parts.get("speaker", "").strip()))
            said.append([parts.get("rest", "")])
        else:
            said[-1].append(line)
    return [cue._replace(text="\n".join(found)) for cue, found in zip(cues, said, strict=True)]


def _runs_throughout(preamble: Cue, *cues: Cue) -> bool:
    """Return whether the times mostly rise, and no long stretch of the text is without one."""
    backward = sum(b.start < a.start for a, b in pairwise(cues))
    return (
        len(cues) >= _LEAST_CUES
        and backward <= len(cues) / (2 * _LEAST_CUES)
        and len({cue.speaker for cue in cues}) <= max(2, len(cues) // 2)
        and len(preamble.text.split()) <= _LONGEST_PREAMBLE
        and 0 < max(len(cue.text.split()) for cue in cues) < _LONGEST_CUE
    )


def _guessed_layout(lines: list[str]) -> tuple[str, bool]:
    """Return the layout, or "" for a timetable, verses or prose, and whether it is in doubt."""
    if not (layout := next((x for x in _LAYOUTS if _runs_throughout(*_cues(lines, x))), "")):
        return "", False
    cues = _cues(lines, layout)[1:]
    is_late, is_spoken = cues[0].start >= _FIRST_MINUTE, has_pace_of_speech(cues)
    has_seconds = sum(bool(regex.search(r"\d[:;]\d+[:;.,]\d", x)) for x in lines) > len(cues) / 2
    if is_late and not has_seconds:
        # These may be hours and minutes, or chapters and verses, which count up by one.
        step = median(b.start - a.start for a, b in pairwise(cues))
        is_reference = cues[0].speaker and not take_turns(cue.speaker for cue in cues)
        if not is_spoken or step <= 1 or is_reference:
            return "", False
    return layout, (is_late or not is_spoken) and layout != _LAYOUTS[0]


def _with_preamble(file: File, preamble: Cue, *cues: Cue) -> Content:
    opening = preamble._replace(start=cues[0].start, end=cues[0].start)
    return transcript(file.source, [opening, *with_names_above(cues)], file.boilerplate)


def _has_times(text: str) -> bool:
    """Look quickly, since most texts have none."""
    return len(regex.findall(r"\d:\d|;\d\d;", text[:50_000])) >= _LEAST_CUES


def guessed_transcript(file: File, text: str) -> Content | None:
    """Return the text as a transcript, or None if it is none."""
    if file.keep_all or not _has_times(text):
        return None
    if regex.match(subtitles.FORMAT.opening, text):
        cues = subtitles.cues_of(text, file.boilerplate)
        return transcript(file.source, cues, file.boilerplate, may_roll=True)
    layout, is_in_doubt = _guessed_layout(lines := text.splitlines())
    content = _with_preamble(file, *_cues(lines, layout)) if layout else None
    if content and is_in_doubt and not content.turns:
        warn(
            "It was read as a transcript, so its times are not in the text. If it is none, give "
            "--input-format text or --keep-all."
        )
    return content


def _with_named_lines(content: Content, places: list[int], cues: list[Cue]) -> Content:
    """Find the speakers whose names have a line to themselves, with the time or under it."""
    text, labels, turns = content.text, [], []
    for (at, stop), cue in zip(pairwise([*places, len(text)]), with_names_above(cues), strict=True):
        name = text.find(cue.speaker, at, stop) if cue.speaker else -1
        if name >= 0 and (rest := _REST_OF_LABEL.match(text, name + len(cue.speaker))):
            labels.append((at, rest.end()))
            turns.append(Turn(cue.speaker, at, len(text)))
    masked = sorted([*content.masked, *labels])
    return replace(content, turns=merged_turns(turns), masked=masked, labels=labels)


def with_times(content: Content) -> Content:
    """Give a transcript the times that open its lines, in links or bold type too.

    Its text stays as it is.
    """
    text, starts = content.text, line_starts(content.text)
    lines = [unwrapped(_MARKUP.sub("", text[a:b])) for a, b in pairwise([*starts, len(text)])]
    layout, is_in_doubt = _guessed_layout(lines)
    cues = _cues(lines, layout)[1:] if layout else []
    is_in_order = all(a.start <= b.start for a, b in pairwise(cues))
    if not is_in_order or len(cues) <= len(content.blocks) / _PARAGRAPHS_A_CUE:
        return content
    timed = (regex.fullmatch(layout, line) for line in lines)
    places = list(compress(starts, timed))
    content = content if content.turns else _with_named_lines(content, places, cues)
    if is_in_doubt and not content.turns:
        return content
    times = {at: Times(*cue[:2]) for at, cue in zip(places, on_one_clock(cues), strict=True)}
    # A cue runs to the next one, or to a heading, which has the time of what follows it.
    opened = {at: Block(at, at, "solid") for at in (0, *places)}
    for before, block in pairwise([content.blocks[0], *content.blocks]):
        if block.start < places[0] or "heading" in (before.kind, block.kind):
            opened[block.start] = block
    blocks = [replace(opened[a], end=b) for a, b in pairwise([*sorted(opened), len(text)])]
    found, now = [], cues[0].start
    for block in blocks:
        found.append(times.get(block.start, Times(now, now)))
        now = found[-1].end
    return replace(content, blocks=blocks, times=found).with_speakers()


def text_with_times(file: File, content: Content) -> Content:
    """Give plain text its times, if it is a Markdown transcript in all but its name."""
    may_be = not file.keep_all and _has_times(file.text) and _MARKUP.search(file.text)
    return with_times(content) if may_be else content


def read(file: File) -> Iterator[Content]:
    lines = file.text.splitlines()
    preamble, *cues = max((_cues(lines, layout) for layout in _LAYOUTS), key=len)
    if not cues:
        raise TopicsegError("No line opens with a time. For plain text, give --input-format text.")
    yield _with_preamble(file, preamble, *cues)
