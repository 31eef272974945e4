"""Turns the cues of any format into a document with one cue a line."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from topicseg.document.boilerplate import Boilerplate
from topicseg.document.content import Content, Part, Times, merged_turns
from topicseg.document.cues import Cue, on_one_clock
from topicseg.results import Turn
from topicseg.text.spacing import unwrapped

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


def transcript(source: str, cues: Iterable[Cue], repeats: Boilerplate | None = None) -> Content:
    """Make a document of cues. Lines that rolling captions show twice go to `repeats`, if given."""
    kept = [cue for cue in on_one_clock(list(cues)) if cue.text.strip()]
    kept = _without_rolling(kept, repeats) if repeats else kept
    content = Content.joined(source, (Part(unwrapped(cue.text), "solid") for cue in kept), "\n")
    named = ((cue.speaker, b) for cue, b in zip(kept, content.blocks, strict=True) if cue.speaker)
    turns = merged_turns(
        [Turn(speaker, block.start, len(content.text)) for speaker, block in named]
    )
    times = [Times(cue.start, cue.end) for cue in kept]
    return replace(content, times=times, turns=turns).with_speakers()
