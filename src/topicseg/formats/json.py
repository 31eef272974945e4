"""JSON and JSON Lines. It reads records or a speech recogniser's output, and writes results."""

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import accumulate, pairwise
from typing import Any

from topicseg.core.errors import TopicsegError
from topicseg.core.results import Segment, SegmentedText, Theme, ThemedTexts
from topicseg.document.content import Content
from topicseg.document.records import (
    CHANNEL_NAMES,
    END_NAMES,
    SPEAKER_NAMES,
    SPOKEN_NAMES,
    START_NAMES,
    TEXT_NAMES,
    Record,
    checked_text_key,
    cues_if_timed,
    named,
    recognised_cues,
    value_of,
)
from topicseg.document.transcript import Cue, gathered, transcript
from topicseg.formats.base import File, Format
from topicseg.formats.plain import record_content
from topicseg.formats.shares import share_records
from topicseg.io.decoding import json_lines
from topicseg.text.words import word_starts

# --- Finds the timed text in the JSON of each speech recogniser.

_CUE_LISTS = (
    *("segments", "transcription", "chunks", "utterances", "sentences", "audio_segments"),
    "Transcript",
)
# Recognisers nest their words alike, under names of their own.
_HOLDERS = (
    *("results", "result", "channels", "monologues", "elements", "items", "words"),
    *("word_segments", "segments", "transcripts"),
)
WORD_NAMES = ("punctuated_word", "word", "text", "content", "value", "transcript")
_TIMES = {
    "start": (*START_NAMES, "ts"),
    "end": (*END_NAMES, "end_ts", "resultEndTime"),
    "duration": ("duration",),
}
_VOICES = {"speaker": SPEAKER_NAMES, "channel": CHANNEL_NAMES}
_PUNCTUATION = ".,?!:;…。、，？！،؟।"
_MOST_DIFFERENCE = 2  # times as many letters, as "25" and "twenty-five" cause some


def _youtube_event(event: Record) -> Record:
    start, text = event["tStartMs"], "".join(part.get("utf8", "") for part in event["segs"])
    return {"start": start / 1000, "duration": event.get("dDurationMs", 0) / 1000, "text": text}


def _azure_phrase(phrase: Record) -> Record:
    unit, a_second = ("InTicks", 1e7) if "offsetInTicks" in phrase else ("Milliseconds", 1e3)
    start, duration = (phrase[key + unit] / a_second for key in ("offset", "duration"))
    text = phrase["nBest"][0]["display"] if "nBest" in phrase else phrase["text"]
    return {**phrase, "start": start, "duration": duration, "text": text}


def _amazon_channels(record: Record) -> list[Record]:
    match record:
        case {"results": {"channel_labels": {"channels": [_, _, *_] as channels}}}:
            return channels
    return []


def timed_entries(record: Record) -> list[Any]:
    match record:
        case {"events": [{"tStartMs": _}, *_] as events}:
            return [_youtube_event(event) for event in events if "segs" in event]
        case {"recognizedPhrases": phrases} | {"combinedPhrases": _, "phrases": phrases}:
            return list(map(_azure_phrase, phrases))
    holders = (holder for holder in (record, record.get("results")) if isinstance(holder, dict))
    lists = (holder.get(key) for holder in holders for key in _CUE_LISTS)
    found = next((x for x in lists if isinstance(x, list) and x and isinstance(x[0], dict)), [])
    has_only_words = found and "words" in found[0] and not named(found[0], SPOKEN_NAMES)
    # Amazon may name the channels only in its lists of words.
    are_apart = found and _amazon_channels(record) and not named(found[0], CHANNEL_NAMES)
    return [] if has_only_words or are_apart else found


def _marks(text: str) -> int:
    return sum(map(text.count, _PUNCTUATION))


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))


def _as_written(words: list[Record], text: str) -> list[Record]:
    """Give timed words their punctuation, which some recognisers have only in the whole text.

    They are lined up by letters, since the text may have "well-fed" for "well" and "fed".
    """
    pieces = [text[a:b] for a, b in pairwise([*word_starts(text, 0, len(text)), len(text)])]
    ends = list(accumulate(_letters(word["text"]) for word in words))
    scale = ends[-1] / _letters(text)
    found: list[Record] = []
    done = 0
    for piece in pieces:
        first = min(bisect_right(ends, done * scale), len(words) - 1)
        done += _letters(piece)
        last = min(max(first, bisect_left(ends, done * scale)), len(words) - 1)
        found.append({**words[first], "end": words[last]["end"], "text": piece})
    return found


def _fuller(words: list[Record], text: Any) -> list[Record]:
    """Return the words of the list or of the whole text beside it, whichever says more."""
    if not words or not isinstance(text, str) or not (written := _letters(text)):
        return words
    listed = "".join(word["text"] for word in words)
    if written > _MOST_DIFFERENCE * _letters(listed):
        return []  # the list holds only some of the words, such as its keywords
    has_more = written > _letters(listed) or _marks(text) > _marks(listed)
    is_whole = _MOST_DIFFERENCE * written >= _letters(listed)
    return _as_written(words, text) if has_more and is_whole else words


def _words(node: Any, outer: Record) -> Iterator[Record]:
    """Yield the innermost texts of the likeliest reading, with the nearest speaker and channel."""
    for entry in node if isinstance(node, list) else [node]:
        if not isinstance(entry, dict):
            continue
        part = entry | (entry.get("alternatives") or [{}])[0]
        said = value_of(part, WORD_NAMES)
        own = {key: value_of(part, names) for key, names in _VOICES.items()}
        voice = {**outer, **{key: value for key, value in own.items() if value is not None}}
        if words := _fuller(list(_words(value_of(part, _HOLDERS), voice)), said):
            yield from words
        elif isinstance(said, str) and said.strip():
            yield {"text": said, **voice, **{k: value_of(part, x) for k, x in _TIMES.items()}}


def timed_words(record: Record) -> Sequence[Record]:
    match record:
        case {"response": {"results": _} as response}:  # Google
            return timed_words(response)
        case {"results": {"channels": [_, _, *_] as channels}}:  # Deepgram
            numbered = enumerate(channels, 1)
            return [{**w, "speaker": f"Channel {n}"} for n, x in numbered for w in timed_words(x)]
        case {"results": {"speaker_labels": {"segments": turns}, "items": items}}:  # AWS
            who = {w["start_time"]: w["speaker_label"] for turn in turns for w in turn["items"]}
            record = {"items": [{"speaker": who.get(x.get("start_time"))} | x for x in items]}
        case {"results": [_, *_, {"alternatives": [{"words": [{"speakerTag": _}, *_]}]} as last]}:
            record = last  # Google says it all again, with the speakers
        case {"speakers": [{"id": _, "name": _}, *_] as people, "segments": turns}:  # Premiere
            who = {person["id"]: person["name"] for person in people}
            record = {"segments": [x | {"speaker": who.get(x.get("speaker"))} for x in turns]}
    words: list[dict[str, Any]] = []
    for word in _words(_amazon_channels(record) or record, {}):
        if words and word["text"].strip() in _PUNCTUATION:
            words[-1]["text"] += word["text"].rstrip()
        elif word["start"] is None:  # it follows the one before
            before = words[-1] if words else {"start": 0, "end": 0}
            words.append({**before, **word, "start": before["end"] or before["start"]})
        else:
            words.append(dict(word))
    return words if any(w["end"] is not None or w["duration"] is not None for w in words) else []


def cues_of_words(words: Sequence[Record]) -> list[Cue]:
    return gathered(recognised_cues(words))


# --- Reads the records, and writes the results.

FORMAT = Format(("json",), ("json", "jsonl", "ndjson", "json3"), r'(\[\s*){0,2}\{\s*"')
_ALWAYS = ("start", "end", "first_unit", "last_unit", "text", "keywords", "title")


def _cues(record: Record, has_text: bool) -> list[Cue]:
    entries = []
    try:
        entries = timed_entries(record)
        if entries and (not has_text or cues_if_timed(entries, None)):
            return recognised_cues(entries)
        words = timed_words(record)
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        if has_text and not entries:
            return []  # an ordinary record, with a key that a recogniser also uses
        raise TopicsegError(f"It is a recogniser's transcript, but damaged ({error!r}).") from error
    return cues_of_words(words) if not has_text or cues_if_timed(words, None) else []


def _cues_of_all(records: list[Record], field: str | None) -> list[Cue]:
    """Return the cues of a file whose records together are one transcript, or else []."""
    if field or len(records) < 2:
        return cues_if_timed(records, field)
    # Vosk writes a record for each utterance, and one with no words for each silence.
    if all("result" in x or x.get("text") == "" or "partial" in x for x in records):
        return _cues({"results": records}, has_text=True)
    # A bare list of words is read as a recogniser's own list is.
    key = named(records[0], WORD_NAMES)
    are_words = all(isinstance(x := r.get(key or ""), str) and len(x.split()) < 2 for r in records)
    words = _cues({"words": records}, has_text=True) if are_words else []
    return words or cues_if_timed(records, None)


def _text_names(records: list[Record], field: str | None) -> Sequence[str]:
    if field:
        return [field]
    keys = {named(record, TEXT_NAMES) for record in records}
    if len(records) > 1 and len(keys) == 1 and (key := keys.pop()):
        return [checked_text_key(records, key), key]
    return TEXT_NAMES


def read(file: File) -> Iterator[Content]:
    records = list(json_lines(file.text))
    file.refuse_too_many(len(records))
    for _, record in records[:1]:
        match record:
            case {"version": _, "segments": [{"first_unit": _}, *_]} if not file.field:
                raise TopicsegError(
                    "It is topicseg's own output. To use its cuts, give the original file, and "
                    "this one with --toc."
                )
    values: list[Record] = [record for _, record in records]
    if cues := _cues_of_all(values, file.field):
        yield transcript(file.source, cues, file.boilerplate)
        return
    names = _text_names(values, file.field)
    for number, (line, record) in enumerate(records, 1):
        name = file.source if len(records) == 1 else f"{file.source}:{record.get('id', number)}"
        key = named(record, names)
        if not file.field and (cues := _cues(record, bool(key))):
            yield transcript(name, cues, file.boilerplate)
        elif key and isinstance(record[key], str | None):
            yield record_content(name, record, key, file.markdown)
        else:
            has_strings = any(isinstance(value, str) for value in record.values())
            advice = "Name the right one with --field. " if has_strings else ""
            raise TopicsegError(
                f"Line {line} has no text under {file.field or 'text'!r}; its keys are "
                f"{', '.join(record) or 'none'}. {advice}Texts that lie deeper are not read: save "
                "a transcript as SRT or WebVTT, or take a list of records out with jq."
            )


def segment_record(segment: Segment) -> dict[str, Any]:
    """Return a segment's fields, without those that do not apply to it."""
    fields = vars(segment) | {
        "children": [segment_record(child) for child in segment.children],
        "turns": [asdict(turn) for turn in segment.turns],
        "overlap": segment.overlap or None,
    }
    return {
        k: v for k, v in fields.items() if k in _ALWAYS or (v is not None and v not in ([], ()))
    }


def theme_record(theme: Theme) -> dict[str, Any]:
    fields = vars(theme) | {"subthemes": list(map(theme_record, theme.subthemes))}
    return {key: value for key, value in fields.items() if value is not None and value != []}


def json_line(content: dict[str, Any]) -> str:
    """Write one line of JSON, with no character that could break it or act on a terminal."""
    line = json.dumps(content, ensure_ascii=False, default=str)
    return re.sub("[\x7f-\x9f\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def _extras(document: SegmentedText) -> dict[str, Any]:
    set_aside = list(map(asdict, document.set_aside))
    extras = {"fields": dict(document.fields), "note": document.note, "set_aside": set_aside}
    return {key: value for key, value in extras.items() if value}


def write(document: SegmentedText) -> str:
    head = {"version": 1, "source": document.source, "language": document.language}
    return json_line({**head, "segments": list(map(segment_record, document)), **_extras(document)})


def write_themes(found: ThemedTexts) -> str:
    def brief(segment: Segment) -> dict[str, Any]:
        kept = segment_record(segment).items()
        return {k: v for k, v in kept if k not in ("text", "keywords", "title")} | {
            "theme": segment.theme
        }

    runs = [
        {"source": d.source, "segments": list(map(brief, d)), **_extras(d)} for d in found.documents
    ]
    themes = list(map(theme_record, found.themes))
    shares = {"by": found.by, "shares": share_records(found)} if found.by is not None else {}
    return json_line({"version": 1, "themes": themes, "documents": runs, **shares})
