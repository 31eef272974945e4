"""The timed transcripts that meeting tools and recognisers save as plain text."""

import re
import warnings
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from topicseg.document.content import Content
from topicseg.document.cues import CLOCK, UNKNOWN, Cue, seconds
from topicseg.document.transcript import transcript
from topicseg.errors import TopicsegError
from topicseg.formats import subtitles
from topicseg.formats.base import File, Format
from topicseg.text.words import count_words

FORMAT = Format(("transcript",))
_NAME = r"[^\W\d][^:\n\[\]()]{0,40}?"
_START = rf"(?P<start>{CLOCK})"
_LAYOUTS = [
    # Whisper and whisper.cpp: [00:01.000 --> 00:04.000] Words
    rf"\[{_START} *(?:-->|-) *(?P<end>{CLOCK})\](?P<rest>.*)",
    # Zoom: [Name] 10:02:03
    rf"\[(?P<speaker>{_NAME})\] {_START}",
    # Otter, Teams and Rev: "Name  0:12" or "Name (00:12):", with the words below
    rf"(?P<speaker>{_NAME}) +[\[(]?{_START}[\])]?:?",
    # Rev and others: "Name (00:12) Words"
    rf"(?P<speaker>{_NAME}) [\[(]{_START}[\])]:?(?P<rest>.+)",
    # YouTube, Meet and many others: a time, then the words, on its line or below
    rf"[\[(]?{_START}[\])]?(?:\s+(?:- )?(?P<rest>.*))?",
]
_LEAST_CUES, _LONGEST_CUE, _LONGEST_PREAMBLE = 4, 1500, 100  # words
_SLOWEST, _FASTEST = 0.5, 10  # words a second, in speech
_FIRST_MINUTE = 60


def _cues(lines: list[str], layout: str) -> list[Cue]:
    """Split the lines into cues under one layout. The first holds any text before a time."""
    pattern, cues = re.compile(layout), [Cue(0, UNKNOWN, "")]
    said: list[list[str]] = [[]]
    for line in lines:
        if match := pattern.fullmatch(line.strip()):
            parts = match.groupdict("")
            end = seconds(parts["end"]) if parts.get("end") else UNKNOWN
            cues.append(Cue(seconds(parts["start"]), end, "", parts.get("speaker", "").strip()))
            said.append([parts.get("rest", "")])
        else:
            said[-1].append(line)
    return [cue._replace(text="\n".join(found)) for cue, found in zip(cues, said, strict=True)]


def _runs_throughout(preamble: Cue, cues: Sequence[Cue]) -> bool:
    backward = sum(b.start < a.start for a, b in pairwise(cues))
    return (
        len(cues) >= _LEAST_CUES
        and backward <= len(cues) / (2 * _LEAST_CUES)
        and len({cue.speaker for cue in cues}) <= max(2, len(cues) // 2)
        and len(preamble.text.split()) <= _LONGEST_PREAMBLE
        and 0 < max(len(cue.text.split()) for cue in cues) < _LONGEST_CUE
    )


def _has_pace_of_speech(cues: Sequence[Cue]) -> bool:
    paces = [count_words(a.text) / max(b.start - a.start, 0.1) for a, b in pairwise(cues)]
    return _SLOWEST <= median(paces) <= _FASTEST


def _with_preamble(file: File, preamble: Cue, cues: Sequence[Cue]) -> Content:
    opening = preamble._replace(start=cues[0].start, end=cues[0].start)
    return transcript(file.source, [opening, *cues])


def guessed_transcript(file: File, text: str) -> Content | None:
    """Return the text as a transcript, or None if it is a timetable, a diary or plain prose."""
    if file.keep_all or len(re.findall(r"\d:\d", text[:50_000])) < _LEAST_CUES:
        return None
    if re.match(subtitles.FORMAT.opening, text):
        return transcript(file.source, subtitles.cues_of(text, file.boilerplate))
    lines = text.splitlines()
    found = (_cues(lines, layout) for layout in _LAYOUTS)
    if not (fitting := next((c for c in found if _runs_throughout(c[0], c[1:])), None)):
        return None
    preamble, *cues = fitting
    is_late, is_spoken = cues[0].start >= _FIRST_MINUTE, _has_pace_of_speech(cues)
    if is_late and not is_spoken and not re.search(r"\d:\d+[:.,]\d", text):
        return None  # these are hours and minutes
    content = _with_preamble(file, preamble, cues)
    if (is_late or not is_spoken) and not (content.turns or cues[0].end >= 0):
        warnings.warn(
            "It was read as a transcript, so its times are not in the text. If it is none, give "
            "--input-format text or --keep-all.",
            stacklevel=2,
        )
    return content


def read(file: File) -> Iterator[Content]:
    lines = file.text.splitlines()
    preamble, *cues = max((_cues(lines, layout) for layout in _LAYOUTS), key=len)
    if not cues:
        raise TopicsegError("No line opens with a time. For plain text, give --input-format text.")
    yield _with_preamble(file, preamble, cues)
