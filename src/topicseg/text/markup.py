"""Finds the markup within a text: HTML's tags, links' targets and the data of pictures."""

from collections.abc import Iterator

import regex

COMMENT = regex.compile(r"<!--(?:(?!<!--).)*?-->", regex.DOTALL)
PICTURE_DATA = regex.compile(r"data:[\w/+.;=-]{0,80};base64,[A-Za-z0-9+/=]++")
PICTURE = "[picture]"  # is shown in place of that data
_LINK_TARGET = regex.compile(r"(?<=\])\([^()\s]*\)")
_CODE = regex.compile(r"(?is)<(style|script)\b[^<>]*>(?:(?!<\1).)*?</\1>")
# Feeds often escape their tags. An address such as <ada@example.org> is no tag.
_TAG = regex.compile(
    r"(?i)(?<!`)(?:<|&lt;)/?(?P<name>[a-z][a-z\d:]*+)"
    r"(?P<attributes>\s(?:(?!&[lg]t;)[^<>])*+)?/?(?:>|&gt;)"
)
_CLOSING_TAG = regex.compile(r"(?i)(?:<|&lt;)/([a-z][a-z\d:]*)")


def markup_spans(text: str, start: int = 0, end: int | None = None) -> Iterator[tuple[int, int]]:
    """Yield the spans of markup. A <word> with no attribute and no closing tag is text."""
    for pattern in (COMMENT, PICTURE_DATA, _LINK_TARGET, _CODE):
        yield from (match.span() for match in pattern.finditer(text, start, end))
    known = {"br", "hr", "p", "li", *map(str.lower, _CLOSING_TAG.findall(text, start, end))}
    for tag in _TAG.finditer(text, start, end):
        if tag["name"].lower() in known or regex.search(r"\w=\S", tag["attributes"] or ""):
            yield tag.span()
