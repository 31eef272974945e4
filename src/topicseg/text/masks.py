"""Finds what stands in a text but was not said: markup, sound labels and a chat's notices."""

from collections import Counter
from collections.abc import Iterator

import regex

from topicseg.text.speakers import DATED

# --- Finds the markup within a text: HTML's tags, links' targets and the data of pictures.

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


# --- Finds what stands in a transcript but was not said, such as "[Music]" or "<Media omitted>".

_WORD = r"[^\[\]［］【】()（）<>*\s]{1,60}+"
_INSIDE = rf" ?{_WORD}(?: {_WORD}){{0,5}} ?"
_SQUARE = rf"(?<!\p{{LC}})[\[［【]{_INSIDE}[\]］】](?![(:])"  # not "a[i]", nor a link
_ROUND = rf"(?<![\p{{LC}}\]])[(（<]{_INSIDE}[)）>]"
_BRACKETED = regex.compile(f"{_SQUARE}|{_ROUND}")
_ALONE = regex.compile(rf"^({_SQUARE}|\({_INSIDE}\))\r?$", regex.MULTILINE)
# A chat's own lines in IRC, on an iPhone (after a direction mark), in Slack and in Zoom.
_NOTICE = (
    r"^(?:\S+ ){0,2}(?:\*\*\*|-!-) .*|(?<=: )\u200e.*|^(?:joined|left) #[\w-]+.*"
    r'|(?<=[:\t] ?)Reacted to ".{1,80}" with \S+[ \r]*+$'
)
_DATED_LINE = regex.compile(rf"^\u200e?\[?{DATED}(?P<rest>.*)", regex.MULTILINE)
# A sender stands before a colon that is outside quotes, or in IRC's brackets or tabs.
_SENT = regex.compile(
    r'(?:[^"“„«]|["“„«][^"“”«»]{0,40}["”“»]){1,90}?(?::(?:\s|$)|：)(?!\u200e)'
    r"|.{0,8}(?:<[^<>]{1,30}>|\t[@+]?\w[^\t]{0,80}\t)"
)
# What WhatsApp writes in a person's message: a poll's frame, or a note in place of the words.
_IN_MESSAGE = regex.compile(
    r"^\u200e?\p{Lu}{4,12}: .*\(\d+ \p{L}+\)[ \r]*+$|<[^<>\n]{1,60}>[ \r]*+$"
    r"|(?<=: )(?:\p{Lu}{4,12}:|null|(?:\w+ ){1,2}omitted|.{1,80}\.\w{3,4} \([\p{L} ]{5,30}\)"
    r"|(?:This message was deleted|You deleted this message|Missed \w+ call)\.?)[ \r]*+$",
    regex.MULTILINE,
)
_LEAST_MESSAGES = 4
_MENTION = regex.compile(r"<(?:[@#][!&]?[A-Z\d]{8,20}(?:\|[^<>]{0,80})?|!here|!channel|!everyone)>")
# Round brackets also hold speech, so they must stand outside a sentence.
_APART = rf"(?=[(（<])(?<=(?:^|[\p{{Sentence_Terminal}}:>-])\s{{0,3}}){_ROUND}"
_ASIDE = regex.compile(f"{_NOTICE}|{_SQUARE}|{_APART}", regex.MULTILINE)
_IN_CAPTIONS = regex.compile(rf"{_ROUND}$|^\*{_INSIDE}\*$|^\p{{Lu}}[\p{{Lu}} ]{{3,40}}$", regex.M)
_SUNG = regex.compile(r"[♪♫🎵🎶][^♪♫🎵🎶\n]*[♪♫🎵🎶]?")


def _dated_notices(text: str) -> Iterator[regex.Match[str]]:
    """Yield the notices of a chat that dates its lines: above all, the lines that nobody sent."""
    lines = list(_DATED_LINE.finditer(text))
    unsent = [line for line in lines if not _SENT.match(line["rest"])]
    if len(lines) - len(unsent) >= _LEAST_MESSAGES:
        yield from unsent
        yield from _IN_MESSAGE.finditer(text)


def sound_labels(text: str, has_speakers: bool, is_timed: bool) -> list[tuple[int, int]]:
    """Return the labels' spans. Most are found by form and place, so any language will do."""
    is_speech = has_speakers or is_timed
    uses = Counter((_BRACKETED if is_speech else _ALONE).findall(text))
    found = [match for match in _BRACKETED.finditer(text) if uses[match[0]] > 1] if uses else []
    found += _MENTION.finditer(text)  # Slack and Discord save an id in place of the name
    if has_speakers:
        found += _dated_notices(text)
    if is_speech:
        found += _ASIDE.finditer(text)
    # In captions that are all in capitals, and in a song, these are the words themselves.
    if is_timed and sum(map(str.islower, text)) >= sum(map(str.isupper, text)):
        found += _IN_CAPTIONS.finditer(text)
    if is_timed and len(_SUNG.sub("", text)) > len(text) / 2:
        found += _SUNG.finditer(text)
    return [match.span() for match in found]
