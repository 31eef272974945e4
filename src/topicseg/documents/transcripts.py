"""Subtitles and speech-recognition output, one cue a line."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import isfinite
from typing import Any, NamedTuple

import pysubs2

from topicseg.documents.content import Content
from topicseg.errors import TopicsegError

_STYLING = re.compile(r"\{\\[^}]*\}|</?(?:[ibuscv]|font|lang|ruby|rt)\b[^>]*>|<[\d:.]+>")
_ROLLING_SHARE = 0.3


class Cue(NamedTuple):
    start: float
    end: float
    words: list[str]


def _repeated(before: Cue, cue: Cue) -> int:
    """How many of a cue's first words were already on the screen."""
    if cue.start > before.end + 1:
        return 0
    sizes = range(min(len(before.words), len(cue.words)), 0, -1)
    return next((n for n in sizes if before.words[-n:] == cue.words[:n]), 0)


def _without_rolling(cues: Sequence[Cue]) -> list[Cue]:
    """Rolling captions show each line again above the next. Elsewhere a repeat was spoken twice."""
    repeats = [_repeated(*pair) for pair in pairwise(cues)]
    if sum(n > 1 for n in repeats) <= _ROLLING_SHARE * len(repeats):
        return list(cues)
    kept = [cues[0]]
    for cue, n in zip(cues[1:], repeats, strict=True):
        if cue.words[n:]:
            kept.append(cue._replace(words=cue.words[n:]))
        else:
            kept[-1] = kept[-1]._replace(end=max(kept[-1].end, cue.end))
    return kept


def transcript(source: str, cues: Iterator[Cue]) -> Content:
    kept = _without_rolling(sorted((cue for cue in cues if cue.words), key=lambda cue: cue.start))
    content = Content.joined(source, ((" ".join(cue.words), "solid") for cue in kept), "\n")
    return replace(content, times=[(cue.start, cue.end) for cue in kept])


def subtitle_cues(text: str, kind: str) -> Iterator[Cue]:
    text = "".join(f"{line}\n" for line in text.splitlines())
    if kind == "vtt":
        # pysubs2 would take notes and cue names for speech.
        blocks = (re.search(r"^.*-->(?s:.*)", block, re.MULTILINE) for block in text.split("\n\n"))
        text = "\n\n".join(block[0] for block in blocks if block)
    events = pysubs2.SSAFile.from_string(text, format_=kind, keep_html_tags=True)
    if text.count("-->") > len(events) or (text.strip() and not events):
        timings = (line for line in text.split("\n") if "-->" in line and line.strip()[0].isdigit())
        for line in timings:
            if not pysubs2.SSAFile.from_string(f"{line}\nx\n", format_=kind):
                raise TopicsegError(
                    f"The timing {line.strip()!r} is not like 00:01:02,500 --> 00:01:04,000."
                )
        if not events:
            raise TopicsegError("It holds no timed cue. For plain text, give --input-format text.")
    for event in events:
        spoken = html.unescape(_STYLING.sub("", event.text.replace(r"\N", " ")))
        yield Cue(event.start / 1000, event.end / 1000, spoken.split())


def recognised_cues(entries: Sequence[Any]) -> Iterator[Cue]:
    """Whisper's segments, in seconds, or those of whisper.cpp, in milliseconds."""
    for number, entry in enumerate(entries, 1):
        try:
            if "offsets" in entry:
                start, end = (entry["offsets"][key] / 1000 for key in ("from", "to"))
            else:
                start, end = float(entry["start"]), float(entry["end"])
            if not (isfinite(start + end) and 0 <= start <= end):
                raise ValueError
            yield Cue(start, end, entry["text"].split())
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise TopicsegError(
                f'Entry {number} of the transcript needs a "text", a "start" and a later "end".'
            ) from error
