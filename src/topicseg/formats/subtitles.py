"""SRT subtitles, and WebVTT ones, which are read the same way.

The libraries for these formats each drop words from files that real tools write, so the few rules
are here: a timing opens a cue, and all up to the next cue is speech, less that cue's name and
notes.
"""

import html
import re
from collections.abc import Iterator

from topicseg.errors import TopicsegError
from topicseg.formats.registry import File, Format
from topicseg.formats.transcript import CLOCK, Cue, seconds, transcript
from topicseg.pipeline.content import Content

FORMAT = Format(("srt",), ("srt",), rf"WEBVTT|(\d+\s+)?{CLOCK} *-->")
_TIMING = re.compile(rf"\s*({CLOCK})\s*--?>\s*({CLOCK})(?:\s+[\w-]+:\S+)*\s*")
_BROKEN_TIMING = re.compile(r"\s*(\S*\d:\S*\s*-->\s*\S*|\S*\s*-->\s*\S*\d:\S*)\s*")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s+([^<>]*)>")
_STYLING = re.compile(
    r"\{\\[^{}]*\}|</?(?:[ibusc]|v|ruby|rt)(?:\.[\w.-]+)?>|</?lang(?: [\w-]+)?>"
    r"|</?font(?:\s+\w+=[^<>]*)?>|<\d+:[\d:.]+>",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&#?\w{1,30};")
_NOT_SPEECH = re.compile(r"(NOTE|STYLE|REGION)(\s|$)")


def _speech(lines: list[str], following: int | None, is_vtt: bool) -> list[str]:
    """`lines` lie between one timing and the next, which is that of the cue numbered
    `following`.
    """
    if following and lines and lines[-1].strip():
        last, is_apart = lines[-1].strip(), len(lines) > 1 and not lines[-2].strip()
        is_name = (
            len(last.split()) == 1
            if not is_vtt
            else any(map(str.strip, lines[:-1])) or " " not in last
        )
        if (is_apart and is_name and (is_vtt or last.isdigit())) or (
            not is_vtt and last == str(following)
        ):
            lines = lines[:-1]
    first, *others = re.split(r"\n\s*\n", "\n".join(["", *lines]))
    return [first, *(block for block in others if not (is_vtt and _NOT_SPEECH.match(block)))]


def _voices(start: float, end: float, payload: str) -> Iterator[Cue]:
    pieces = ["", *_VOICE.split(payload)]
    for speaker, said in zip(pieces[::2], pieces[1::2], strict=True):
        bare = _STYLING.sub("", re.sub(r"<br */?>|\\N", " ", said))
        words = _ENTITY.sub(lambda entity: html.unescape(entity[0]), bare).split()
        if words or len(pieces) == 2:
            yield Cue(start, end, words, html.unescape(speaker).strip())


def cues_of(text: str) -> Iterator[Cue]:
    lines = re.split(r"\r\r\n|\r\n?|\n", text)
    timings = [(i, match) for i, line in enumerate(lines) if (match := _TIMING.fullmatch(line))]
    for number, line in enumerate(lines, 1):
        if len(line) < 100 and _BROKEN_TIMING.fullmatch(line) and not _TIMING.fullmatch(line):
            raise TopicsegError(
                f"The timing on line {number} is not like 00:01:02,500 --> 00:01:04,000."
            )
    is_vtt = text.lstrip().startswith("WEBVTT") or any("." in match[1] for _, match in timings[:1])
    if not timings and text.strip() not in ("", "WEBVTT"):
        raise TopicsegError("It holds no timed cue. For plain text, give --input-format text.")
    stops = [*(i for i, _ in timings[1:]), len(lines)]
    for number, ((i, timing), stop) in enumerate(zip(timings, stops, strict=False), 1):
        speech = _speech(lines[i + 1 : stop], number + 1 if stop < len(lines) else None, is_vtt)
        yield from _voices(seconds(timing[1]), seconds(timing[2]), " ".join(speech))


def read(file: File) -> Iterator[Content]:
    yield transcript(file.source, cues_of(file.text), may_roll=True)
