"""Counts the words of a text in any script, and finds where they start."""

import regex

from topicseg.text.spacing import after_marks
from topicseg.text.terms import UNSPACED

WORD = regex.compile(rf"[{UNSPACED}]\p{{P}}*|[^\s{UNSPACED}]+")


def count_words(text: str) -> int:
    """Count words. In scripts without spaces, each character counts as one."""
    return len(text.split()) if text.isascii() else len(WORD.findall(text))


def word_starts(text: str, start: int, end: int) -> list[int]:
    """Return where words start. No start is inside a grapheme, as before a Thai vowel."""
    places = (match.start() for match in WORD.finditer(text, start, end))
    return [place for place in places if after_marks(text, place) == place]
