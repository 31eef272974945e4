"""The timed cues of any format, and the document that they make."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress, pairwise
from math import isnan
from statistics import median
from typing import NamedTuple

from topicseg.core.errors import TopicsegError, warn
from topicseg.core.results import Turn
from topicseg.document.boilerplate import Boilerplate, without_loops
from topicseg.document.content import Content, Part, Times, merged_turns
from topicseg.text.sentences import SENTENCE_END
from topicseg.text.speakers import take_turns
from topicseg.text.words import count_words, unwrapped

# --- The cues of a transcript, each with its start and end in seconds.

FEWEST_CHAPTERS, SHORTEST_CHAPTER = 3, 10  # YouTube asks for 3 chapters of at least 10 seconds

UNKNOWN = float("nan")
TIMECODE = r"\d\d[:;]\d\d[:;]\d\d[:;]\d\d"  # a video editor's, which ends in frames
CLOCK = rf"(?:{TIMECODE}|(?:\d{{1,4}}:){{1,2}}\d{{1,2}}(?:[.,]\d{{1,9}})?)"
_FRAMES_A_SECOND = 30  # no transcript gives its rate, and a wrong one costs under a second
_HOUR, _LONGEST_INTRO = 3600, 600  # seconds
_SLOWEST, _WORDS_A_SECOND, _FASTEST = 0.5, 2.5, 10
_LONGEST_CUE, _PAUSE = 15, 1  # seconds, where words are gathered into cues
_NAMED_SHARE = 0.7  # of the cues
_SHORTEST_PART = 2  # cues; one cue that jumps back is only out of place


class Cue(NamedTuple):
    start: float
    end: float  # may be UNKNOWN
    text: str
    speaker: str = ""


def seconds(clock: str) -> float:
    if re.fullmatch(TIMECODE, clock):
        frames = min(int(clock[-2:]) / _FRAMES_A_SECOND, 0.99)
        return round(seconds(clock[:-3].replace(";", ":")) + frames, 3)
    parts = reversed(clock.replace(",", ".").split(":"))
    return round(sum(float(part) * 60**place for place, part in enumerate(parts)), 3)


def has_pace_of_speech(cues: Sequence[Cue]) -> bool:
    paces = [count_words(a.text) / max(b.start - a.start, 0.1) for a, b in pairwise(cues)]
    return bool(paces) and _SLOWEST <= median(paces) <= _FASTEST


def are_single_words(cues: Sequence[Cue]) -> bool:
    spoken = [cue.text for cue in cues if cue.text]
    return sum(" " in text or count_words(text) > 4 for text in spoken) < len(spoken) / 10


def gathered(words: Sequence[Cue]) -> list[Cue]:
    """Join timed words into cues. A cue ends at a full stop, a new speaker or a pause."""
    runs: list[list[Cue]] = []
    for word in (word for word in words if word.text):
        if (
            runs
            and word.speaker == (last := runs[-1][-1]).speaker
            and runs[-1][0].start <= word.start < runs[-1][0].start + _LONGEST_CUE
            and word.start < max(last.start, last.end) + _PAUSE
            and not SENTENCE_END.search(last.text)
        ):
            runs[-1].append(word)
        else:
            runs.append([word])
    return [run[0]._replace(end=run[-1].end, text="\n".join(w.text for w in run)) for run in runs]


def with_names_above(cues: Sequence[Cue]) -> list[Cue]:
    """Take each cue's first line as its speaker if most are names, as from Teams or Fathom."""
    split = [cue.text.strip().partition("\n") for cue in cues]
    named, uses = [], Counter(first.strip() for first, _, _ in split)
    for cue, (first, _, rest) in zip(cues, split, strict=True):
        name = first.strip()
        is_name = uses[name] > 1 or name.partition(" (")[0].istitle()
        # A line with a colon is a label, which is found later and stays in the text.
        is_named = rest and is_name and not cue.speaker and ":" not in name
        named.append(cue._replace(speaker=name, text=rest) if is_named else cue)
    names = [new.speaker for old, new in zip(cues, named, strict=True) if new is not old]
    recur = take_turns(names) or len(set(names)) <= min(2, len(names) - 1)
    return named if recur and len(names) >= _NAMED_SHARE * len(cues) else list(cues)


def parts_of(cues: Sequence[Cue]) -> list[Sequence[Cue]]:
    """Split the cues wherever the clock starts again, as when two recordings are joined."""
    drops = [i for i, (a, b) in enumerate(pairwise(cues), 1) if b.start < a.start / 2]
    parts = [cues[first:stop] for first, stop in pairwise([0, *drops, len(cues)])]
    speakers = [{cue.speaker for cue in part} for part in parts]
    is_by_channel = all(len(names) == 1 for names in speakers) and len(set().union(*speakers)) > 1
    return [cues] if is_by_channel or min(map(len, parts)) < _SHORTEST_PART else parts


def _with_ends(cues: Sequence[Cue]) -> list[Cue]:
    """Fill in missing end times, from the next cue's start or from the number of words."""
    found = []
    for cue, following in zip(cues, [*cues[1:], None], strict=False):
        spoken = cue.start + len(cue.text.split()) / _WORDS_A_SECOND
        guess = following.start if following else spoken
        found.append(cue if cue.end >= cue.start else cue._replace(end=guess))
    return found


def on_one_clock(cues: Sequence[Cue]) -> list[Cue]:
    """Put the cues in the order in which they were spoken, and give each an end time."""
    if backward := [number for number, cue in enumerate(cues, 1) if cue.end < cue.start]:
        warn(f"Cue {backward[0]} ends before it starts, so its end is ignored.")
    if not all(0 <= cue.start < 1e9 and (isnan(cue.end) or cue.end <= 1e9) for cue in cues):
        raise TopicsegError("A cue's time is negative or out of range.")
    found: list[Cue] = []
    for part in parts_of(cues):
        shift = found[-1].end if found else 0
        if found:
            warn(
                f"Its clock starts again after {shift:.0f} seconds. The order is kept, and the "
                "later times count on from there."
            )
        found += [
            cue._replace(start=round(cue.start + shift, 3), end=round(cue.end + shift, 3))
            for cue in _with_ends(sorted(part, key=lambda cue: cue.start))
        ]
    return found


def clock_origin(first_start: float) -> float:
    """Return the time that counts as 0:00.

    A video editor's timeline starts at 01:00:00, or at 10:00:00 for broadcast. Any other start
    after an hour or more is a time of day, and the recording is taken to start there.
    """
    hour, since = divmod(first_start, _HOUR)
    # Meetings start at ten as well, but their clocks show whole seconds, and talk starts later.
    is_timeline = hour == 1 or (hour == 10 and (since < 60 or since % 1 > 0))
    return hour * _HOUR if hour == 0 or (is_timeline and since < _LONGEST_INTRO) else first_start


# --- Turns the cues of any format into a document with one cue a line.

_ROLLING_SHARE = 0.3
_BRISK = 3  # words a second


def _repeated(before: Cue, cue: Cue) -> int:
    """Return how many of a cue's first words were already on the screen."""
    if cue.start > before.end + 1 or cue.speaker != before.speaker:
        return 0
    old, new = before.text.split(), cue.text.split()
    return next((n for n in range(min(len(old), len(new), 60), 0, -1) if old[-n:] == new[:n]), 0)


def _without_rolling(cues: Sequence[Cue], boilerplate: Boilerplate) -> list[Cue]:
    """Remove the lines that rolling captions show twice. Other transcripts keep their repeats."""
    repeats = [(cue, _repeated(before, cue), cue.text.split()) for before, cue in pairwise(cues)]
    least = max(2, _ROLLING_SHARE * len(repeats))
    if sum(1 < n < len(words) for _, n, words in repeats) <= least:
        # Karaoke shows a whole line again for each word, too briefly for it to be said again.
        repeats = [(cue, n if n == len(words) else 0, words) for cue, n, words in repeats]
        if sum(n > max(2, _BRISK * (cue.end - cue.start)) for cue, n, _ in repeats) <= least:
            return list(cues)
    shown_again = "\n".join(" ".join(words[:n]) for _, n, words in repeats if n)
    if not boilerplate.try_remove("repeated caption", shown_again):
        return list(cues)
    kept = [cues[0]]
    for cue, n, words in repeats:
        if words[n:]:
            kept.append(cue._replace(text=" ".join(words[n:])) if n else cue)
        else:
            kept[-1] = kept[-1]._replace(end=max(kept[-1].end, cue.end))
    return kept


def _content(source: str, kept: Sequence[Cue]) -> Content:
    content = Content.joined(source, (Part(unwrapped(cue.text), "solid") for cue in kept), "\n")
    named = ((cue.speaker, b) for cue, b in zip(kept, content.blocks, strict=True) if cue.speaker)
    turns = merged_turns(
        [Turn(speaker, block.start, len(content.text)) for speaker, block in named]
    )
    times = [Times(cue.start, cue.end) for cue in kept]
    return replace(content, times=times, turns=turns).with_speakers()


def _without_looped_cues(
    content: Content, cues: Sequence[Cue], boilerplate: Boilerplate
) -> Content:
    """Set aside the cues that hold only a loop, or their minutes would make a chapter.

    A loop within a cue is masked. A new speaker's cue stays, as when each one votes "Aye".
    """
    masked, turns = without_loops(content), {turn.start for turn in content.turns}
    is_looped = [
        masked.masked_text[b.start : b.end].isspace()
        and not content.masked_text[b.start : b.end].isspace()
        and b.start not in turns
        for b in content.blocks
    ]
    looped = "\n".join(cue.text for cue in compress(cues, is_looped))
    if not boilerplate.try_remove("repeated caption", looped):
        return content
    kept = [cue for cue, is_gone in zip(cues, is_looped, strict=True) if not is_gone]
    return without_loops(_content(content.source, kept)) if looped else masked


def transcript(
    source: str, cues: Iterable[Cue], boilerplate: Boilerplate, *, may_roll: bool = False
) -> Content:
    """Make a document of cues. Captions may roll, and so show each line twice."""
    kept = [cue for cue in on_one_clock(list(cues)) if cue.text.strip()]
    kept = _without_rolling(kept, boilerplate) if may_roll else kept
    return _without_looped_cues(_content(source, kept), kept, boilerplate)
