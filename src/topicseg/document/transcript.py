"""Turns the cues of any format into a document with one cue a line."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress, pairwise

from topicseg.document.boilerplate import Boilerplate
from topicseg.document.content import Content, Part, Times, merged_turns
from topicseg.document.cues import Cue, on_one_clock
from topicseg.document.recurring import without_loops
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
