"""Finds what stands in a transcript but was not said, such as "[Music]" or "<Media omitted>"."""

from collections import Counter

import regex

from topicseg.text.speakers import DATED

_WORD = r"[^\[\]［］【】()（）<>*\s]{1,60}+"
_INSIDE = rf" ?{_WORD}(?: {_WORD}){{0,5}} ?"
_SQUARE = rf"(?<!\p{{LC}})[\[［【]{_INSIDE}[\]］】](?![(:])"  # not "a[i]", nor a link
_ROUND = rf"(?<![\p{{LC}}\]])[(（<]{_INSIDE}[)）>]"
_BRACKETED = regex.compile(f"{_SQUARE}|{_ROUND}")
_ALONE = regex.compile(rf"^({_SQUARE}|\({_INSIDE}\))\r?$", regex.MULTILINE)
# A chat's own lines, as when someone joins. On an iPhone they follow a direction mark.
_NOTICE = rf"^{DATED} - (?!.{{1,80}}:\s).*|^(?:\S+ ){{0,2}}(?:\*\*\*|-!-) .*|(?<=: )\u200e.*"
# Round brackets also hold speech, so they must stand outside a sentence.
_APART = rf"(?=[(（<])(?<=(?:^|[\p{{Sentence_Terminal}}:>-])\s{{0,3}}){_ROUND}"
_ASIDE = regex.compile(f"{_NOTICE}|{_SQUARE}|{_APART}", regex.MULTILINE)
_IN_CAPTIONS = regex.compile(rf"{_ROUND}$|^\*{_INSIDE}\*$|^\p{{Lu}}[\p{{Lu}} ]{{3,40}}$", regex.M)
_SUNG = regex.compile(r"[♪♫🎵🎶][^♪♫🎵🎶\n]*[♪♫🎵🎶]?")


def sound_labels(text: str, has_speakers: bool, is_timed: bool) -> list[tuple[int, int]]:
    """Return the labels' spans. They are found by form and place, so any language will do."""
    is_speech = has_speakers or is_timed
    uses = Counter((_BRACKETED if is_speech else _ALONE).findall(text))
    found = [match for match in _BRACKETED.finditer(text) if uses[match[0]] > 1] if uses else []
    if is_speech:
        found += _ASIDE.finditer(text)
    # In captions that are all in capitals, and in a song, these are the words themselves.
    if is_timed and sum(map(str.islower, text)) >= sum(map(str.isupper, text)):
        found += _IN_CAPTIONS.finditer(text)
    if is_timed and len(_SUNG.sub("", text)) > len(text) / 2:
        found += _SUNG.finditer(text)
    return [match.span() for match in found]
