"""Finds the speakers' names that open the lines of a transcript, such as "Host:"."""

from collections import Counter
from typing import NamedTuple

import regex

_TIME = r"[\[(]?\d{1,2}(?::\d\d){1,2}(?:[.,]\d+)?[\])]?"
_WORD = r"[\p{Lu}\p{Lo}\d][\p{L}\p{M}\d_.'’-]{0,24}"
_NAME = (
    rf"{_WORD}(?:,? (?:{_WORD}|(?:de|van|von|der|la|du|bin|al)\b|d['’]{_WORD})){{0,4}}(?: "
    rf"\([^()\n]{{1,25}}\))?"
)
_NAME += r"|(?:speaker|spk)[ _]?\w{1,3}"
_LOWER_NAME = r"\p{Ll}[\p{L}\p{M}\d_.'’-]{0,24}(?: [\p{L}\p{M}.'’-]{1,24}){0,2}"
# "Name: ...", "**Name:** ..." or "Name (00:12): ...".
_BEFORE_A_COLON = (
    rf"[*_]{{0,2}}\[?(?P<name>{_NAME}|(?P<lower>{_LOWER_NAME}))\]?[*_]{{0,2}}(?: +{_TIME})?"
    rf"[ \u00a0]?(?::[*_]{{0,2}}(?:\s+{_TIME})?(?=\s|$)|：)"
)
# "**Name** (00:12) - ...", or "**Name**" alone on its line. The time may be a link.
_IN_BOLD = (
    rf"\*\*(?P<name>(?P<bold>{_NAME}|{_LOWER_NAME})) ?\*\*[ \t\u00a0]*+"
    rf"(?:\(?{_TIME}[ )]*+)?(?:[-–—:](?=\s)|(?=\r?$))"
)
_NUMBERED = r"[*_]{0,2}\[(?P<name>(?i:speaker)[ _]?\w{1,3})\]"  # "[SPEAKER_00] ..."
_LABEL = regex.compile(
    rf"^[ \t]*(?:>> ?|- )?(?:{_TIME} +(?:- )?)?(?:{_BEFORE_A_COLON}|{_IN_BOLD}|{_NUMBERED})[ \t]*",
    regex.MULTILINE,
)
_NOT_A_NAME = regex.compile(
    r"(notes?|warning|caution|tip|hint|examples?|see( also)?|returns?|usage|step \d+|\d+|source|url"
    r"|default|type|stability|date|subject|from|to|todo|important|(figure|table|chapter) \w+)",
    regex.IGNORECASE,
)
_LEAST_LABELS, _LONGEST_MEAN_TURN = 4, 6000  # characters
_LEAST_REPEATED = 0.6
_DENSE = 0.3  # labels a line
_WHOLE_NAME = regex.compile(rf"{_NAME}|{_LOWER_NAME}")


class Label(NamedTuple):
    start: int
    end: int
    speaker: str


def is_name(text: str) -> bool:
    """Return whether a whole line could be someone's name."""
    return bool(_WHOLE_NAME.fullmatch(text)) and not _NOT_A_NAME.fullmatch(text)


def speaker_labels(text: str) -> list[Label]:
    """Find the names that open lines, if the same few keep coming back as in a dialogue."""
    found = [m for m in _LABEL.finditer(text) if not _NOT_A_NAME.fullmatch(m["name"])]
    # Any phrase can stand in bold, or in lower case before a colon. It is a name only among many
    # turns, and in lower case only if it recurs.
    lower = Counter(m["lower"] for m in found if m["lower"])
    if found and len(found) >= _DENSE * sum(map(bool, text.splitlines())):
        found = [m for m in found if not m["lower"] or lower[m["lower"]] > 1]
    else:
        found = [m for m in found if not m["lower"] and not m["bold"]]
    labels = [Label(m.start(), m.end(), m["name"]) for m in found]
    uses = Counter(label.speaker for label in labels)
    repeated = sum(n for n in uses.values() if n > 1)
    is_dialogue = (
        len(labels) >= _LEAST_LABELS
        and repeated >= _LEAST_REPEATED * len(labels)
        and len(text) <= _LONGEST_MEAN_TURN * len(labels)
    )
    return labels if is_dialogue else []
