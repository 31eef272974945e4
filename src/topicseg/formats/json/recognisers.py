"""Finds the timed text in the JSON of each speech recogniser."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from topicseg.document.cues import Cue
from topicseg.document.records import Record, recognised_cues, value_of
from topicseg.text.sentences import SENTENCE_END
from topicseg.text.words import word_starts

_CUE_LISTS = ("segments", "transcription", "chunks", "utterances", "sentences", "audio_segments")
# Recognisers nest their words alike, under names of their own.
_HOLDERS = ("results", "result", "channels", "monologues", "elements", "items", "words")
_WORD_NAMES = ("punctuated_word", "word", "text", "content", "value", "transcript")
_START_NAMES = ("start", "start_time", "startTime", "startOffset", "ts")
_END_NAMES = ("end", "end_time", "endTime", "endOffset", "end_ts", "resultEndTime")
_SPEAKER_NAMES = ("speaker", "speaker_id", "speaker_label", "speakerTag", "speakerLabel")
_PUNCTUATION = ".,?!:;…。、，？！،؟।"
_LONGEST_CUE = 15  # seconds, where words are gathered into cues
_PAUSE = 1  # seconds


def _youtube_event(event: Record) -> Record:
    start, text = event["tStartMs"], "".join(part.get("utf8", "") for part in event["segs"])
    return {"start": start / 1000, "duration": event.get("dDurationMs", 0) / 1000, "text": text}


def _azure_phrase(phrase: Record) -> Record:
    unit, a_second = ("InTicks", 1e7) if "offsetInTicks" in phrase else ("Milliseconds", 1e3)
    start, duration = (phrase[key + unit] / a_second for key in ("offset", "duration"))
    text = phrase["nBest"][0]["display"] if "nBest" in phrase else phrase["text"]
    return {"start": start, "duration": duration, "text": text, "speaker": phrase.get("speaker")}


def timed_entries(record: Record) -> list[Any]:
    match record:
        case {"events": [{"tStartMs": _}, *_] as events}:
            return [_youtube_event(event) for event in events if "segs" in event]
        case {"recognizedPhrases": phrases} | {"combinedPhrases": _, "phrases": phrases}:
            return list(map(_azure_phrase, phrases))
    holders = (holder for holder in (record, record.get("results")) if isinstance(holder, dict))
    lists = (holder.get(key) for holder in holders for key in _CUE_LISTS)
    return next((x for x in lists if isinstance(x, list) and x and isinstance(x[0], dict)), [])


def _as_written(words: list[Record], text: str) -> list[Record]:
    """Give timed words their punctuation, which some recognisers have only in the whole text."""
    pieces = [text[a:b] for a, b in pairwise([*word_starts(text, 0, len(text)), len(text)])]
    step = (len(words) - 1) / max(len(pieces) - 1, 1)
    return [{**words[round(i * step)], "text": piece} for i, piece in enumerate(pieces)]


def _words(node: Any, speaker: Any = None) -> Iterator[Record]:
    """Yield the innermost texts of the likeliest reading, each with the nearest speaker."""
    for entry in node if isinstance(node, list) else [node]:
        if not isinstance(entry, dict):
            continue
        part = entry | (entry.get("alternatives") or [{}])[0]
        said, own = value_of(part, _WORD_NAMES), value_of(part, _SPEAKER_NAMES)
        who = value_of(part, ("channel_label", "channelTag")) or speaker if own is None else own
        if words := list(_words(inner := value_of(part, _HOLDERS), who)):
            is_bare = said and isinstance(inner, list) and "word" in inner[0]
            yield from _as_written(words, said) if is_bare else words
        elif isinstance(said, str) and said.strip():
            start, end = (value_of(part, names) for names in (_START_NAMES, _END_NAMES))
            yield {"text": said, "start": start, "end": end, "speaker": who}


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
    words: list[dict[str, Any]] = []
    for word in _words(record):
        if words and word["text"].strip() in _PUNCTUATION:
            words[-1]["text"] += word["text"].rstrip()
        else:  # a word with no time follows the one before
            now = words[-1]["end"] or words[-1]["start"] if words else 0
            words.append({**word, "start": now if word["start"] is None else word["start"]})
    return words if any(word["end"] is not None for word in words) else []


def cues_of_words(words: Sequence[Record]) -> list[Cue]:
    """Join timed words into cues. A cue ends at a full stop, a new speaker or a pause."""
    cues: list[Cue] = []
    for word in (word for word in recognised_cues(words) if word.text):
        if (
            cues
            and word.speaker == cues[-1].speaker
            and cues[-1].start <= word.start < cues[-1].start + _LONGEST_CUE
            and word.start < cues[-1].end + _PAUSE
            and not SENTENCE_END.search(cues[-1].text)
        ):
            cues[-1] = cues[-1]._replace(end=word.end, text=f"{cues[-1].text}\n{word.text}")
        else:
            cues.append(word)
    return cues
