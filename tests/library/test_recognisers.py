"""Speech recognisers that time each word, and name its speaker in their own ways."""

import json

import pytest
from cli_fixtures import CASES, documents, read

from topicseg.formats.json import cues_of_words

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


TURNS = [(0, 0, 1.5, "Ready now"), (1, 2, 3.5, "Nearly there"), (0, 4, 4.5, "Good")]


def google(start, end, speaker=None):
    """Make one result for each turn. Google leaves out a time of zero."""
    words = [
        {end: f"{t}.500s", "word": text}
        | ({start: f"{t}s"} if t else {})
        | ({speaker: who + 1} if speaker else {})
        for t, who, text in WORDS
    ]
    return [
        {"alternatives": [{"transcript": text, "words": words[first : first + 2]}]}
        for _, first, _, text in TURNS
    ]


def google_said_again():
    tagged = google("startTime", "endTime", "speakerTag")
    words = [word for result in tagged for word in result["alternatives"][0]["words"]]
    return {"results": [*google("startTime", "endTime"), {"alternatives": [{"words": words}]}]}


def rev(who, start, text):
    elements = []
    for t, word in enumerate(text.split(), start):
        elements += [{"value": word, "ts": t, "end_ts": t + 0.5}, {"value": " "}]
    return {"speaker": who, "elements": elements}


def speechmatics(t, who, text):
    return {
        "start_time": t,
        "end_time": t + 0.5,
        "alternatives": [{"content": text, "speaker": f"S{who}"}],
    }


def azure(unit, a_second):
    return [
        {"speaker": who, f"offset{unit}": a * a_second, f"duration{unit}": (b - a) * a_second}
        | ({"nBest": [{"display": text}]} if unit == "InTicks" else {"text": text})
        for who, a, b, text in TURNS
    ]


LISTED_APART = [
    {"items": [{"start_time": f"{t}.0", "speaker_label": f"spk_{who}"}]} for t, who, _ in WORDS
]


def bare(word="word", start="start", end="end", scale=1, who="speaker"):
    return [{word: x, start: t * scale, end: (t + 0.5) * scale, who: n} for t, n, x in WORDS]


def on_channel(channel):
    return [word for word in bare(who="channel") if word["channel"] == channel]


def amazon_channels(**more):
    items = list(zip(WORDS, amazon()["results"]["items"], strict=True))
    channels = [
        {"channel_label": f"ch_{c}", "items": [x for (_, who, _), x in items if who == c]}
        for c in (0, 1)
    ]
    return amazon(channel_labels={"channels": channels}, **more)


def spans(who, start="start", end="end", scale=1, **more):
    return [{who: n, start: a * scale, end: b * scale, "text": x, **more} for n, a, b, x in TURNS]


PREMIERE = {
    "speakers": [{"id": f"id-{n}", "name": name} for n, name in enumerate(["Ada", "Bo"])],
    "segments": [
        {"speaker": f"id-{who}", "start": t, "words": [{"text": x, "start": t, "duration": 0.5}]}
        for t, who, x in WORDS
    ],
}
DIALOGUES = {
    "a bare list of words": bare(),
    "a bare list of texts": bare("text"),
    "a bare list, in milliseconds": bare("text", "start_ms", "end_ms", 1000),
    "a bare list, in camel case": bare("Word", "startTime", "endTime", who="speakerTag"),
    "a bare list, by channel": [*on_channel(0), *on_channel(1)],
    "WhisperX, words only": {"word_segments": bare()},
    "Hugging Face, by word": {"chunks": bare("text")},
    "Vosk": [{"result": bare()[:2], "text": "Ready now"}, {"text": ""}, {"result": bare()[2:]}],
    "Premiere": PREMIERE,
    "Amazon, in channels apart": amazon_channels(),
    "Amazon, with segments of no channel": amazon_channels(audio_segments=spans("id")),
    "Amazon, segments by channel": {"results": {"audio_segments": spans("channel_label")}},
    "Amazon, call analytics": {
        "Transcript": spans("ParticipantRole", "BeginOffsetMillis", "EndOffsetMillis", 1000)
    },
    "Deepgram, one speaker a channel": {"results": {"utterances": spans("channel", speaker=0)}},
    "ElevenLabs, by channel": {"transcripts": [{"words": on_channel(c)} for c in (0, 1)]},
    "Azure, by channel": {
        "recognizedPhrases": [
            {**x, "speaker": None, "channel": x["speaker"]} for x in azure("InTicks", 10**7)
        ]
    },
    "Amazon, on each word": amazon("speaker_label"),
    "Amazon, in a list apart": amazon(speaker_labels={"segments": LISTED_APART}),
    "Amazon, by channel": amazon("channel_label"),
    "Deepgram, on each word": deepgram(WORDS),
    "Deepgram, by channel": deepgram(*([(t, 0, x) for t, n, x in WORDS if n == c] for c in (0, 1))),
    "Google, said again with speakers": google_said_again(),
    "Google, in an operation": {"name": "7", "response": google_said_again()},
    "Google, version 2": {"results": google("startOffset", "endOffset", "speakerLabel")},
    "Rev": {"monologues": [rev(who, start, text) for who, start, _, text in TURNS]},
    "Speechmatics": {"format": "2.9", "results": [speechmatics(*word) for word in WORDS]},
    "Azure, batch": {"source": "a.wav", "recognizedPhrases": azure("InTicks", 10**7)},
    "Azure, fast": {"combinedPhrases": [], "phrases": azure("Milliseconds", 1000)},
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


def test_the_text_gives_bare_words_their_punctuation(run):
    text, bare = "“Well-fed” bees cost $3.50. They hum.", "Well fed bees cost 3 50 They hum"
    words = [{"word": x, "start": t / 2, "end": t / 2 + 0.5} for t, x in enumerate(bare.split())]
    (document,) = documents(read(run, "a.json", json.dumps({"text": text, "words": words})))
    (whole,) = document["segments"]
    assert whole["text"].split() == text.split()
    assert (whole["start_time"], whole["end_time"]) == (0, 4)


def test_google_without_word_times_has_the_ends_of_its_results(run):
    results = [
        {"alternatives": [{"transcript": text}], "resultEndTime": f"{end}s"}
        for end, text in [(2, "Ready now."), (4.5, " Nearly there.")]
    ]
    (document,) = documents(read(run, "a.json", json.dumps({"results": results})))
    (whole,) = document["segments"]
    assert whole["text"].splitlines() == ["Ready now.", "Nearly there."]
    assert (whole["start_time"], whole["end_time"]) == (0, 4.5)


def test_each_channel_of_a_call_is_a_speaker(run):
    data = (CASES / "b6407b4/two-channels.json").read_text()
    found = documents(read(run, "a.json", data))[0]["segments"]
    assert {name for segment in found for name in segment["speakers"]} == {"ch_0", "ch_1"}
    said = json.loads(data)["results"]["transcripts"][0]["transcript"]
    assert "".join(segment["text"] for segment in found).split() == said.split()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", "word,start,end\nIn,0,0.4\n2024,,\nit,1,1.2\nrained.,1.2,2\n"),
        (
            "a.jsonl",
            '{"word": " In", "start": 0, "end": 0.4}\n{"word": "2024"}\n'
            '{"word": "it", "start": 1, "end": 1.2}\n{"word": "rained", "start": 1.2, "end": 2}\n'
            '{"word": "."}',
        ),
    ],
)
def test_a_word_with_no_time_stays_in_its_sentence(run, name, data):
    (document,) = documents(read(run, name, data))
    (whole,) = document["segments"]
    assert (whole["text"], whole["end_time"]) == ("In 2024 it rained.\n", 2)


@pytest.mark.parametrize("key", ["word", "text", "value"])
def test_bare_words_are_punctuated_under_any_key_and_keep_their_speakers(run, key):
    said = [("Ada", "It is a well to do out of date firm"), ("Bo", "Yes it is")]
    listed = [(who, word) for who, words in said for word in words.split()]
    words = [{key: x, "start": t, "end": t + 0.9, "speaker": n} for t, (n, x) in enumerate(listed)]
    text = "It is a well-to-do, out-of-date firm. Yes, it is."
    (document,) = documents(read(run, "a.json", json.dumps({"text": text, "words": words})))
    (whole,) = document["segments"]
    assert whole["text"].splitlines() == ["It is a well-to-do, out-of-date firm.", "Yes, it is."]
    assert whole["speakers"] == ["Ada", "Bo"]


@pytest.mark.parametrize("text", ["Ready…", "Ready now. Nearly there. Good. " * 3])
def test_the_fuller_of_a_text_and_its_list_of_words_is_read(run, text):
    (document,) = documents(read(run, "a.json", json.dumps({"text": text, "words": bare()})))
    assert len(document["segments"][0]["text"].split()) == max(len(text.split()), len(WORDS))
