"""Speech recognisers that time each word, and name its speaker in their own ways."""

import json

import pytest
from cli_fixtures import documents, read

from topicseg.formats.json.recognisers import cues_of_words

# Each word's second, speaker and text.
WORDS = [(0, 0, "Ready"), (1, 0, "now"), (2, 1, "Nearly"), (3, 1, "there"), (4, 0, "Good")]


def amazon(key=None, **more):
    items = [
        {"start_time": f"{t}.0", "end_time": f"{t}.5", "alternatives": [{"content": text}]}
        | ({key: f"spk_{who}"} if key else {})
        for t, who, text in WORDS
    ]
    return {"results": {"items": items, **more}}


def deepgram(*channels):
    def timed(words):
        return [{"start": t, "end": t + 0.5, "speaker": n, "word": text} for t, n, text in words]

    return {"results": {"channels": [{"alternatives": [{"words": timed(c)}]} for c in channels]}}


LISTED_APART = [
    {"items": [{"start_time": f"{t}.0", "speaker_label": f"spk_{who}"}]} for t, who, _ in WORDS
]
DIALOGUES = {
    "Amazon, on each word": amazon("speaker_label"),
    "Amazon, in a list apart": amazon(speaker_labels={"segments": LISTED_APART}),
    "Amazon, by channel": amazon("channel_label"),
    "Deepgram, on each word": deepgram(WORDS),
    "Deepgram, by channel": deepgram(*([(t, 0, x) for t, n, x in WORDS if n == c] for c in (0, 1))),
}


@pytest.mark.parametrize("name", DIALOGUES)
def test_two_speakers_take_turns_in_the_order_of_time(run, name):
    (document,) = documents(read(run, "a.json", json.dumps(DIALOGUES[name]), "--segments 1"))
    (whole,) = document["segments"]
    assert whole["text"].splitlines() == ["Ready now", "Nearly there", "Good"]
    first, second, third = (turn["speaker"] for turn in whole["turns"])
    assert first == third != second
    assert (whole["start_time"], whole["end_time"]) == (0, 4.5)


@pytest.mark.parametrize(
    ("starts", "spans"),
    [
        ([0, 1, 2.4, 4], [(0, 2.9), (4, 4.5)]),  # a pause of 1.1 s, but not one of 0.9 s
        (range(17), [(0, 14.5), (15, 16.5)]),
    ],
)
def test_words_without_punctuation_are_parted_at_a_pause_or_after_15_seconds(starts, spans):
    cues = cues_of_words([{"start": t, "end": t + 0.5, "text": "on"} for t in starts])
    assert [(cue.start, cue.end) for cue in cues] == spans
