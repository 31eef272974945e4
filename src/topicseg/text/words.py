"""Words and the space between them, in any script."""

import html

import regex

from topicseg.text.terms import UNSPACED

# --- Line breaks, entities, capitals and the edges of characters.

GRAPHEME = regex.compile(r"\X")
_JOINS = rf"[{UNSPACED}ー\u3001-\u303f\uff01-\uff20]"  # with full-width punctuation
_NEEDLESS_BREAK = regex.compile(rf"(?<={_JOINS})[ \t]*+[\r\n]\s*+(?={_JOINS})")
_ENTITY = regex.compile(r"&#?\w{1,30};")


def unwrapped(text: str) -> str:
    """Put text on one line. A line break becomes a space, except in scripts that have no spaces."""
    return " ".join((text if text.isascii() else _NEEDLESS_BREAK.sub("", text)).split())


def capitalised(text: str) -> str:
    """Capitalise the first word, unless it has a case of its own, as "iPhone" does."""
    return text[0].upper() + text[1:] if text.split()[0].islower() else text


def without_entities(text: str) -> str:
    """Decode entities. Unlike `html.unescape`, it leaves "a&copy=1" alone."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def after_marks(text: str, place: int) -> int:
    """Move a cut past any accent, or the like, that belongs to the character before it."""
    before = place and GRAPHEME.match(text, place - 1)
    return before.end() if before else place


def raised(before: str, text: str) -> str:
    """Write a superscript. A number gets a caret, or 1987 with note 2 would become 19872.

    One that opens a line, as in the note itself, stands apart from the word after it.
    """
    if not text.lstrip("-−+")[:1].isdecimal():
        return text
    if before[-1:].isalnum():
        return f"^{text}"
    return text if before.strip() else f"{text} "


# --- Counts the words of a text in any script, and finds where they start.

WORD = regex.compile(rf"[{UNSPACED}]\p{{P}}*|[^\s{UNSPACED}]+")


def count_words(text: str) -> int:
    """Count words. In scripts without spaces, each character counts as one."""
    return len(text.split()) if text.isascii() else len(WORD.findall(text))


def word_starts(text: str, start: int, end: int) -> list[int]:
    """Return where words start. No start is inside a grapheme, as before a Thai vowel."""
    places = (match.start() for match in WORD.finditer(text, start, end))
    return [place for place in places if after_marks(text, place) == place]
