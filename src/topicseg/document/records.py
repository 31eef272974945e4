"""Finds the text in the records of a JSON file or a table."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from topicseg.errors import warn
from topicseg.text.words import WORD

Record = Mapping[str, Any]
TEXT_NAMES = ("text", "body", "content", "paragraph", "document", "abstract", "message", "texte")
_SAMPLE = 1000  # records
_LONGEST_VALUE = 2  # words, in a name, a date or a category
_FULLER = 4  # times as much prose
# What Slack, Discord, Mattermost and Teams call the messages that they write themselves.
_KIND_NAMES = ("subtype", "type", "message type")
_NOTICE_KIND = re.compile(
    r"(?:channel|group)_(?:join|leave|topic|purpose|name|(?:un)?archive|(?:convert|canvas|post)\w+)"
    r"|bot_(?:add|remove|enable|disable)|(?:un)?pinned_item|reminder_add|tombstone|huddle_thread"
    r"|GuildMemberJoin|Recipient(?:Add|Remove)|Channel(?:PinnedMessage|\w+Change)|ThreadCreated"
    r"|system_(?:join|leave|add|remove|header|purpose)_\w+|systemEventMessage"
)


def _plain(name: str) -> str:
    """Spell a name one way: "Start Time", "start_time", "startTime" and "Start time (s)" agree."""
    return re.sub(r"\((?:m?s|sec\w*)\)|[\s_\"-]", "", name.casefold())


@lru_cache(maxsize=256)  # the records of one file nearly all have the same keys
def _named(keys: tuple[str, ...], names: tuple[str, ...]) -> str | None:
    plain = {_plain(key): key for key in reversed(keys)}
    found = (name if name in keys else plain.get(_plain(name)) for name in names)
    return next((key for key in found if key is not None), None)


def named(keys: Iterable[str], names: Sequence[str]) -> str | None:
    return _named(tuple(keys), tuple(names))


def value_of(record: Record, names: Sequence[str]) -> Any:
    key = named(record, names)
    return None if key is None else record[key]


def is_chat_notice(record: Record) -> bool:
    """Return whether a chat program wrote the record, as when someone joins a channel."""
    kind = value_of(record, _KIND_NAMES[:1]) or value_of(record, _KIND_NAMES[1:])
    return isinstance(kind, str) and bool(_NOTICE_KIND.fullmatch(kind))


def prose_in(cells: Sequence[Any]) -> int:
    """Measure a column's running text. Ids, dates, names and stock answers add next to nothing."""
    sample = cells[:: len(cells) // _SAMPLE + 1]
    texts = {cell[:2000] for cell in sample if isinstance(cell, str)}
    counts = (sum(word[0].isalpha() for word in WORD.findall(text)) for text in texts)
    return sum(max(count - _LONGEST_VALUE, 0) for count in counts)


def checked_text_key(records: Sequence[Record], key: str) -> str:
    """Return the key of the text. One with a name such as "content" may hold next to none."""
    sample = records[:: len(records) // _SAMPLE + 1]
    filled = [
        text for record in sample if isinstance(text := record.get(key), str) and text.strip()
    ]
    own = prose_in(filled)
    if not sample or (len(filled) >= len(sample) / 2 and own):
        return key
    keys = dict.fromkeys(name for record in sample for name in record)
    prose = {name: prose_in([record.get(name) for record in sample]) for name in keys}
    fullest = max(prose, key=prose.__getitem__)
    if prose[fullest] <= max(_FULLER * own, len(sample)):
        return key
    # Nobody calls a column "text" by chance.
    chosen = key if filled and _plain(key) == "text" else fullest
    warn(
        f"There is little text under {key!r}, and more under {fullest!r}. {chosen!r} is read. "
        "Choose with --field."
    )
    return chosen
