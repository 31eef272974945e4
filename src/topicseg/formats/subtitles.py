"""SRT subtitles, and WebVTT and SBV ones, which are read the same way.

The libraries for these formats each drop words from files that real tools write, so none is used.
A timing opens a cue. Everything up to the next timing is speech, except comments and the next id.
"""

import html
import re
from collections.abc import Iterator

from topicseg.core.errors import TopicsegError
from topicseg.document.boilerplate import Boilerplate
from topicseg.document.content import Content
from topicseg.document.transcript import CLOCK, TIMECODE, Cue, seconds, transcript, with_names_above
from topicseg.formats.base import File, Format
from topicseg.text.words import without_entities

# SBV has a comma between its times, and a video editor's transcript has a dash.
_UNTIL = rf"(?:\s*--?>\s*|(?<=\.\d{{3}}),|(?<={TIMECODE}) - )"
FORMAT = Format(("srt",), ("srt", "sbv"), rf"WEBVTT|(\d+\s+)?{CLOCK}( *-->|{_UNTIL}{CLOCK}\s*\n)")
_TIMING = re.compile(rf"\s*({CLOCK}){_UNTIL}({CLOCK})(?:\s+[\w-]+:\S+)*\s*")
_BROKEN_TIMING = re.compile(r"\s*(\S*\d:\S*\s*-->\s*\S*|\S*\s*-->\s*\S*\d:\S*)\s*")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s+([^<>]*)>")
_STYLING = re.compile(
    r"\{\\[^{}]*\}|</?(?:[ibusc]|v|ruby|rt)(?:\.[\w.-]+)?>|</?lang(?: [\w-]+)?>"
    r"|</?font(?:\s+\w+=[^<>]*)?>|<\d+:[\d:.]+>",
    re.IGNORECASE,
)
_NOT_SPEECH = re.compile(r"(NOTE|STYLE|REGION)(\s|$)")


def _ends_with_id(lines: list[str], following: int, is_vtt: bool) -> bool:
    """Return whether the last line is the next cue's id. `following` is that cue's number."""
    last, is_apart = lines[-1].strip(), len(lines) > 1 and not lines[-2].strip()
    if not is_vtt:
        return last == str(following) or (is_apart and last.isdigit())
    # In WebVTT an id is any text. But several words with no speech above them are the speech.
    return bool(last) and is_apart and (any(map(str.strip, lines[:-1])) or " " not in last)


def _speech(lines: list[str], following: int | None, is_vtt: bool) -> list[str]:
    """Return the speech between two timings, without comments or the next cue's id."""
    if following and lines and _ends_with_id(lines, following, is_vtt):
        lines = lines[:-1]
    first, *others = re.split(r"\n\s*\n", "\n".join(["", *lines]))
    return [first, *(block for block in others if not (is_vtt and _NOT_SPEECH.match(block)))]


def _voices(start: float, end: float, payload: str) -> Iterator[Cue]:
    pieces = ["", *_VOICE.split(payload)]
    for speaker, said in zip(pieces[::2], pieces[1::2], strict=True):
        bare = without_entities(_STYLING.sub("", re.sub(r"<br */?>|\\N|\[br]", "\n", said))).strip()
        if bare or len(pieces) == 2:
            yield Cue(start, end, bare, html.unescape(speaker).strip())


def cues_of(text: str, boilerplate: Boilerplate) -> list[Cue]:
    lines = re.split(r"\r\r\n|\r\n?|\n", text)
    timings = [(i, match) for i, line in enumerate(lines) if (match := _TIMING.fullmatch(line))]
    for number, line in enumerate(lines, 1):
        if len(line) < 100 and _BROKEN_TIMING.fullmatch(line) and not _TIMING.fullmatch(line):
            raise TopicsegError(
                f"The timing on line {number} is not like 00:01:02,500 --> 00:01:04,000."
            )
    is_vtt = text.lstrip().startswith("WEBVTT") or any(
        "." in m[1] and ">" in m[0] for _, m in timings[:1]
    )
    if not timings and text.strip() not in ("", "WEBVTT"):
        raise TopicsegError("It holds no timed cue. For plain text, give --input-format text.")
    stops, cues = [*(i for i, _ in timings[1:]), len(lines)], list[Cue]()
    for number, ((i, timing), stop) in enumerate(zip(timings, stops, strict=False), 1):
        speech = _speech(lines[i + 1 : stop], number + 1 if stop < len(lines) else None, is_vtt)
        cues += _voices(seconds(timing[1]), seconds(timing[2]), "\n".join(speech))
    # Above the first cue, only a WebVTT file has a header of its own.
    above = re.sub(r"(?m)^\s*\d+\s*\Z", "", "\n".join(lines[: timings[0][0]])) if cues else ""
    is_kept = "WEBVTT" not in above and not boilerplate.try_remove("before the first cue", above)
    if (is_vtt and "WEBVTT" not in above) or any(" - " in m[0] for _, m in timings[:1]):
        cues = with_names_above(cues)
    return [Cue(cues[0].start, cues[0].start, above), *cues] if cues and is_kept else cues


def read(file: File) -> Iterator[Content]:
    cues = cues_of(file.text, file.boilerplate)
    yield transcript(file.source, cues, file.boilerplate, may_roll=True)
