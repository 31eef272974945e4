"""Finds the text, and any times and speakers, in the records of a JSON file or a table."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise, takewhile
from math import isnan
from statistics import median
from typing import Any

from topicseg.core.errors import TopicsegError, warn
from topicseg.document.boilerplate import Boilerplate
from topicseg.document.transcript import (
    CLOCK,
    TIMECODE,
    UNKNOWN,
    Cue,
    are_single_words,
    gathered,
    has_pace_of_speech,
    parts_of,
    seconds,
)
from topicseg.text.speakers import take_turns
from topicseg.text.words import WORD, count_words

# --- Finds the text in the records of a JSON file or a table.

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


# --- Turns records with times, from a recogniser's JSON or an editor's table, into cues.

SPOKEN_NAMES = (*TEXT_NAMES, "transcript", "sentence", "utterance", "punctuated word", "word")
START_NAMES = ("start", "start time", "begin", "start ms", "start offset", "begin offset millis")
END_NAMES = ("end", "end time", "stop", "end ms", "end offset", "end offset millis")
SPEAKER_NAMES = (
    *("speaker", "speaker name", "speaker label", "speaker id", "speaker tag"),
    "participant role",
)
CHANNEL_NAMES = ("channel", "channel label", "channel tag", "channel index")
_SLOWEST_SPEECH = 20  # seconds a word; slower than this, the times are in milliseconds
_LONGEST_NAME = 6  # words
_FIRST_MINUTE = 60
_PERSON = re.compile(r"(?i).*speaker.*|name|who|person|participant|character|actor|role|voice")


def _time(value: Any) -> float:
    if value is None or value == "":
        return UNKNOWN
    if isinstance(value, str) and re.fullmatch(CLOCK, value.strip()):
        return seconds(value.strip())
    return float(value.replace(",", ".").rstrip("s") if isinstance(value, str) else value)


def _label(entry: Record, names: Sequence[str]) -> str:
    value = value_of(entry, names)
    return "" if value is None else str(value).strip()


def _cue(entry: Record, field: str | None) -> Cue:
    if "offsets" in entry:  # whisper.cpp
        start, end = (entry["offsets"][key] / 1000 for key in ("from", "to"))
    elif isinstance(entry.get("timestamp"), list):  # Hugging Face's pipelines
        start, end = map(_time, entry["timestamp"])
    else:
        start, end = (_time(value_of(entry, names)) for names in (START_NAMES, END_NAMES))
        end = start + _time(value_of(entry, ["duration"])) if isnan(end) else end
    said = entry[named(entry, [field] if field else SPOKEN_NAMES) or "text"]
    text = "" if said is None else said.strip()  # null is silence
    return Cue(start, end, text, _label(entry, SPEAKER_NAMES))


def _by_channel(cues: list[Cue], channels: Sequence[str]) -> list[Cue]:
    """Name the speakers of a call after their channels, unless their own names tell them apart."""
    speakers = [cue.speaker for cue in cues]
    are_apart = len(set(zip(speakers, channels, strict=True))) == len(set(speakers))
    if are_apart and all(speakers):
        return cues
    names = (f"Channel {channel}" if channel.isdigit() else channel for channel in channels)
    return [cue._replace(speaker=name) for cue, name in zip(cues, names, strict=True)]


def recognised_cues(entries: Sequence[Any], field: str | None = None) -> list[Cue]:
    cues: list[Cue] = []
    for number, entry in enumerate(entries, 1):
        try:
            cue = _cue(entry, field)
            if isnan(cue.start) and (not cues or " " in cue.text):
                raise ValueError("no start")
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
            raise TopicsegError(
                f'Entry {number} of the transcript needs a "text" and a "start".'
            ) from error
        if isnan(cue.start):  # aligners give no time to a word such as "2024"
            now = max(cues[-1].start, cues[-1].end)
            cue = cue._replace(start=now, end=now, speaker=cue.speaker or cues[-1].speaker)
        cues.append(cue)
    paces = [
        (cue.end - cue.start) / count_words(cue.text)
        for cue in cues
        if cue.text and cue.end > cue.start
    ]
    if paces and median(paces) > _SLOWEST_SPEECH and all(cue.start % 1 == 0 for cue in cues):
        cues = [cue._replace(start=cue.start / 1000, end=cue.end / 1000) for cue in cues]
    channels = [_label(entry, CHANNEL_NAMES) for entry in entries]
    is_call = len(set(channels) - {""}) > 1
    cues = _by_channel(cues, channels) if is_call else cues
    if not are_single_words(cues):
        return cues
    # One channel's words may all come before the other's.
    return sorted(gathered(cues), key=lambda cue: cue.start) if is_call else gathered(cues)


def _are_offsets(records: Sequence[Record], field: str | None) -> bool:
    """Return whether the starts and ends count characters, as those of a text's spans do."""
    cues = [_cue(record, field) for record in records]
    sizes = (len(value_of(x, [field] if field else SPOKEN_NAMES) or "") for x in records)
    pairs = zip(cues, sizes, strict=True)
    fit = sum(cue.end % 1 == 0 and abs(cue.end - cue.start - size) <= 1 for cue, size in pairs)
    return fit > len(cues) / 2


def cues_if_timed(records: Sequence[Record], field: str | None) -> list[Cue]:
    """Return the records as cues, or [] if their starts and ends do not look like times."""
    with suppress(TopicsegError):
        cues = recognised_cues(records, field)
        backward = sum(b.start < a.start for part in parts_of(cues) for a, b in pairwise(part))
        has_ends = any(not isnan(cue.end) for cue in cues)
        has_speakers = any(_label(record, SPEAKER_NAMES) for record in records)
        is_in_order = backward <= max(len(cues), len(records)) / 10
        is_soon = all(cue.start < 1e6 for cue in cues)
        if (has_ends or has_speakers) and is_soon and is_in_order:
            return [] if _are_offsets(records, field) else cues
    return []


def _holds_speakers(key: str, cells: Sequence[str], is_before_text: bool) -> bool:
    """Weigh the signs of a column of names. One of moods or of states has some of them too."""
    names = [cell for cell in cells if cell]  # a name may stand only where its turn starts
    are_short = all(count_words(x) <= _LONGEST_NAME and any(map(str.isalpha, x)) for x in names)
    signs = (
        bool(_PERSON.fullmatch(key.strip())),
        is_before_text,
        not any(name.islower() for name in names),
        take_turns(names),
    )
    return are_short and 0 < len(set(names)) <= len(cells) / 2 and sum(signs) >= 3


def _roles(rows: Sequence[Record], text_key: str) -> dict[str, str]:
    """Return the keys of a table's start, end and speaker: by name, or else by what they hold."""
    keys = [key for key in rows[0] if key != text_key]
    clocks = [key for key in keys if all(re.fullmatch(CLOCK, row[key].strip()) for row in rows)]
    if not (start := named(keys, START_NAMES) or next(iter(clocks), None)):
        return {}
    columns = {key: [row[key].strip() for row in rows] for key in keys}
    pairs = ((k, zip(columns[start], columns[k], strict=True)) for k in clocks if start in clocks)
    ends = (k for k, pair in pairs if k != start and all(seconds(a) <= seconds(b) for a, b in pair))
    before = set(takewhile(lambda key: key != text_key, rows[0]))
    names = (key for key, cells in columns.items() if _holds_speakers(key, cells, key in before))
    roles = {
        "start": start,
        "end": named(columns, END_NAMES) or next(ends, None),
        "duration": named(columns, ["duration"]),
        "channel": named(columns, CHANNEL_NAMES),
        "speaker": named(columns, SPEAKER_NAMES) or next(names, None),
    }
    return {"text": text_key} | {role: key for role, key in roles.items() if key}


def table_cues(rows: Sequence[Record], text_key: str, boilerplate: Boilerplate) -> list[Cue]:
    """Return a table's rows as cues, or [] if it is no transcript.

    Each editor and language has its own names for the columns. But tickets also have a time and an
    agent, so without the usual names it takes the pace of speech and two further signs.
    """
    if not (roles := _roles(rows, text_key) if rows else {}):
        return []
    cues = cues_if_timed([{role: row[key] for role, key in roles.items()} for row in rows], None)
    if cues and not cues_if_timed(rows, text_key):
        first, is_early = rows[0][roles["start"]].strip(), cues[0].start < _FIRST_MINUTE
        signs = ("end" in roles, "speaker" in roles, is_early, bool(re.fullmatch(TIMECODE, first)))
        is_hour = first.count(":") == 1 and not is_early  # such as 09:15 in a log of calls
        cues = cues if sum(signs) >= 2 and has_pace_of_speech(cues) and not is_hour else []
    for key in rows[0] if cues else ():
        cells = [row[key] for row in rows if row[key].strip()]
        is_prose = key not in roles.values() and prose_in(cells)
        if is_prose and not boilerplate.try_remove("other column", "\n".join(cells)):
            return []
    return cues
