"""The timed transcripts that meeting tools and recognisers save as plain text."""

import re

from topicseg.formats.transcript import CLOCK, UNKNOWN, Cue, seconds

_NAME = r"[^\W\d][^:\n\[\]()]{0,40}?"
_START = rf"(?P<start>{CLOCK})"
_LAYOUTS = [
    # Whisper and whisper.cpp: [00:01.000 --> 00:04.000] Words
    rf"\[{_START} *(?:-->|-) *(?P<end>{CLOCK})\](?P<rest>.*)",
    # Zoom: [Name] 10:02:03
    rf"\[(?P<speaker>{_NAME})\] {_START}",
    # Otter, Teams and Rev: "Name  0:12" or "Name (00:12):", with the words below
    rf"(?P<speaker>{_NAME}) +[\[(]?{_START}[\])]?:?",
    rf"(?P<speaker>{_NAME}) [\[(]{_START}[\])]:(?P<rest>.+)",
    # YouTube, Meet and many others: a time, then the words, on its line or below
    rf"[\[(]?{_START}[\])]?(?:\s+(?:- )?(?P<rest>.*))?",
]
_LEAST_CUES, _LONGEST_CUE, _LONGEST_PREAMBLE = 4, 1500, 100  # words


def _cues(lines: list[str], layout: str) -> list[Cue]:
    pattern, cues = re.compile(layout), [Cue(0, UNKNOWN, [])]
    for line in lines:
        if match := pattern.fullmatch(line.strip()):
            parts = match.groupdict("")
            end = seconds(parts["end"]) if parts.get("end") else UNKNOWN
            words = parts.get("rest", "").split()
            cues.append(Cue(seconds(parts["start"]), end, words, parts.get("speaker", "").strip()))
        else:
            cues[-1].words.extend(line.split())
    return cues


def timed_cues(text: str) -> list[Cue]:
    """None, unless times run through the whole text, in order."""
    if len(re.findall(r"\d:\d\d", text[:50_000])) < _LEAST_CUES:
        return []
    lines = text.splitlines()
    for preamble, *cues in (_cues(lines, layout) for layout in _LAYOUTS):
        starts, speakers = [cue.start for cue in cues], [cue.speaker for cue in cues]
        if (
            len(cues) >= _LEAST_CUES
            and starts == sorted(starts)
            and len(set(speakers)) <= max(2, len(cues) // 2)
            and len(preamble.words) <= _LONGEST_PREAMBLE
            and max(len(cue.words) for cue in cues) in range(1, _LONGEST_CUE)
        ):
            return [preamble._replace(start=starts[0], end=starts[0]), *cues]
    return []
