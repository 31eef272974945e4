"""Finds the timed text in the JSON of each speech recogniser."""

from collections.abc import Sequence
from typing import Any

from topicseg.document.cues import Cue
from topicseg.document.records import Record, recognised_cues
from topicseg.text.sentences import SENTENCE_END

_CUE_LISTS = ("segments", "transcription", "chunks", "utterances", "sentences", "audio_segments")
_LONGEST_CUE = 15  # seconds, where words are gathered into cues
_PAUSE = 1  # seconds


def _youtube_event(event: Record) -> Record:
    start, text = event["tStartMs"], "".join(part.get("utf8", "") for part in event["segs"])
    return {"start": start / 1000, "duration": event.get("dDurationMs", 0) / 1000, "text": text}


def timed_entries(record: Record) -> list[Any]:
    match record:
        case {"events": [{"tStartMs": _}, *_] as events}:
            return [_youtube_event(event) for event in events if "segs" in event]
    holders = (holder for holder in (record, record.get("results")) if isinstance(holder, dict))
    lists = (holder.get(key) for holder in holders for key in _CUE_LISTS)
    return next((x for x in lists if isinstance(x, list) and x and isinstance(x[0], dict)), [])


def _amazon_words(results: Record) -> Sequence[Record]:
    """Read AWS Transcribe's items. Punctuation has no time, so it joins the word before it."""
    turns = (results.get("speaker_labels") or {}).get("segments", [])
    speakers = {w["start_time"]: w["speaker_label"] for turn in turns for w in turn["items"]}
    words: list[dict[str, Any]] = []
    for item in results["items"]:
        text = item["alternatives"][0]["content"]
        if "start_time" in item:
            speaker = item.get("speaker_label") or speakers.get(item["start_time"])
            words.append(item | {"text": text, "speaker": speaker or item.get("channel_label")})
        elif words:
            words[-1]["text"] += text
    return words


def timed_words(record: Record) -> Sequence[Record]:
    match record:
        case {"results": {"channels": [{"alternatives": _}, *others] as channels}}:  # Deepgram
            return [
                word
                | {"text": word.get("punctuated_word", word["word"])}
                | ({"speaker": f"Channel {number}"} if others else {})
                for number, channel in enumerate(channels, 1)
                for word in channel["alternatives"][0]["words"]
            ]
        case {"results": {"items": [{"alternatives": _}, *_]} as results}:
            return _amazon_words(results)
        case {"words": [{"start": _, "end": _, "text": _}, *_] as words}:  # AssemblyAI
            return words
    return []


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
