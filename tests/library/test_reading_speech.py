"""Names, chats, sound labels, repeated captions, and numbers that are no times."""

import json
import re

import pytest
from cli_fixtures import CASES, documents, read, stamp, text_of, vtt
from samples import sentences

from topicseg.formats import markdown, plain
from topicseg.formats.inputs.files import read_documents
from topicseg.formats.timed_text import with_times

SAID = sentences()
CASE_LINES = (CASES / "verses.txt").read_text("utf-8").splitlines()[1::2]


@pytest.fixture
def content_of(tmp_path):
    def content(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return read_documents(str(tmp_path / name))[0]

    return content


def speakers(content):
    return list(dict.fromkeys(turn.speaker for turn in content.turns))


def seen(content):
    return content.masked_text.split()


@pytest.mark.parametrize(
    ("name", "names", "is_timed"),
    [
        ("zoom-names.vtt", ["Ada’s iPhone", "Bo Marsh", "Cy Fox | Northfield Council"], True),
        ("chat-export.txt", ["Ada Quill", "Bo Marsh"], False),
        ("music-tags.vtt", [], True),
        ("captions.sbv", [], True),
        ("google-speech.json", [], True),
        ("word-times.json", [], True),
    ],
)
def test_titles_come_from_what_was_said(run, name, names, is_timed):
    result = read(run, name, flags="--segments 3")
    found = documents(result)[0]["segments"]
    assert not result.stderr and ("start_time" in found[0]) == is_timed
    assert sorted({who for segment in found for who in segment.get("speakers", ())}) == names
    named = " ".join(text for s in found for text in (s["title"], *s["keywords"])).lower()
    assert set(re.findall(r"\w+", named)) <= set(re.findall(r"\w+", " ".join(CASE_LINES).lower()))


@pytest.mark.filterwarnings("ignore:Set aside")
@pytest.mark.parametrize(
    "name", ["highlighted-words.srt", "captions.sbv", "google-speech.json", "word-times.json"]
)
def test_each_sentence_is_there_once_as_it_was_written(name):
    assert read_documents(str(CASES / name))[0].text.splitlines() == CASE_LINES


NAMES = [
    "Ada’s iPhone",
    "iPhone de Zoé",
    "Ada's work laptop",
    "Cy Fox | Northfield Council",
    "Cy Fox - Head of Parks",
    "Cy Fox [Northfield]",
    "Bo Marsh (they/them)",
    "Bo Marsh, she/her",
    "Dr. Bo Marsh (Marsh & Sons Building Supplies Ltd)",
    "ada.quill@example.org",
    "+44 7700 900123",
    "(202) 555-0143",
    "12025550143",
    "1202****143",
    "🐝 Ada",
    "山田 太郎",
]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "line",
    [
        "00:{t}.000 --> 00:{t}.900\n{name}: {said}\n",
        "0:0:{t}.0 --> 0:0:{t}.9\n{name}\n{said}",
        "{name}  00:00:{t}\n{said}\n",
        "03/04/2024, 10:{t} - {name}: {said}",
    ],
)
def test_a_name_is_whatever_keeps_opening_lines(content_of, line, name):
    lines = (
        line.format(t=10 + 4 * i, name=(name, "Eve")[i % 2], said=said)
        for i, said in enumerate(SAID[:12])
    )
    content = content_of("a.txt", "\n".join(lines))
    assert speakers(content) == [name, "Eve"]
    assert seen(content) == " ".join(SAID[:12]).split()


def test_one_who_speaks_once_has_a_turn_but_a_phrase_has_none(content_of):
    lines = [f"{('Ann', 'Bo')[i % 2]}: {said}" for i, said in enumerate(SAID)]
    content = content_of("a.vtt", vtt([*lines, "Di’s iPad: Yes.", "One more thing: salt."]))
    assert speakers(content) == ["Ann", "Bo", "Di’s iPad"]


CHATS = [
    "4/3/24, 10:{m}\u202fAM - {name}: {said}",
    "03.04.24, 10:{m} - {name}: {said}",
    "3/4/24, 10:{m} a.\xa0m. - {name}: {said}",
    "03/04/2024 à 10:{m} - {name}\xa0: {said}",
    "03/04/2024 10:{m} da manhã - {name}: {said}",
    "3.4.2024 klo 10.{m} - {name}: {said}",
    "2024/4/3 上午10:{m} - {name}: {said}",
    "2024. 4. 3. 오전 10:{m} - {name}: {said}",
    "[03/04/2024, 10:{m}:07] {name}: {said}\r",
    "\u200e[4/3/24, 10:{m}:07\u202fPM] ~\u202f{name}: {said}",
    "[03.04.24, 10:{m}:07] \u202a{name}\u202c: {said}",
    "10:{m}:07 From {name} to Everyone: {said}",
    "10:{m}:07\t From  {name} : {said}",
    "10:{m}:07 Von {name} an Alle:\n\t{said}",
    "2024-04-03 10:{m}:07 From {name} To Eve(direct message):\n\t{said}\n",
    "00:{m}:07\t{name}:\t{said}",
    "{name}  10:{m} AM\n{said}\n",
    "{name}  10:{m}\n{said}\n",
    "{name}\n  10:{m} AM\n{said}",
    "{name} [10:{m} AM]\n{said}",
    "[10:{m} AM] {name}: {said}",
    "10:{m} PM {name}: {said}",
    "{name} — 03/04/2024 10:{m}\n{said}",
    "{name}, [03.04.2024 10:{m}]\n{said}\n",
    "{name}, [Apr 3, 2024 at 10:{m}:07 AM]:\n{said}\n",
    "[03.04.2024 10:{m}] {name}: {said}",
    "[10:{m}] <{name}> {said}",
    "10:{m}:07 <@{name}> {said}",
    "<{name}> {said}",
    "2024-04-03 10:{m}:07\t{name}\t{said}",
]


@pytest.mark.parametrize("line", CHATS)
def test_a_method_sees_only_the_messages_of_a_chat(content_of, line):
    names = ["ada_q", "bo"] if "<" in line else ["Ada Quill", "+44 7700 900123"]
    lines = (line.format(m=10 + i, name=names[i % 2], said=said) for i, said in enumerate(SAID))
    content = content_of("a.txt", "\n".join(lines))
    assert speakers(content) == names
    assert seen(content) == " ".join(SAID).split()


@pytest.mark.parametrize(
    "notice",
    [
        "03/04/2024, 11:00 - Bo: <Media omitted>",
        "03/04/2024, 11:00 - Bo: <Medien ausgeschlossen>",
        "03/04/2024, 11:00 - Ann added Cy",
        "\u200e[03/04/2024, 11:00:00] Bo: \u200eimage omitted",
        "[11:00] *** cy has joined #harbour",
    ],
)
def test_a_chats_own_lines_stay_in_the_text_unseen(content_of, notice):
    lines = [f"03/04/2024, 10:00 - {('Ann', 'Bo')[i % 2]}: {said}" for i, said in enumerate(SAID)]
    text = "\n".join([*lines[:9], notice, *lines[9:]])
    content = content_of("a.txt", text)
    assert content.text == text and seen(content) == " ".join(SAID).split()


@pytest.mark.parametrize(
    "cue",
    [
        "[Music]",
        "[Musique] {}",
        "{} [APPLAUSE]",
        "(audience laughs) {}",
        "{} (Аплодисменты)",
        "（拍手）",
        "[音楽]",
        "♪ upbeat music ♪",
        "♪♪",
        "* Musik *",
        "DOOR SLAMS",
    ],
)
def test_sound_labels_stay_in_the_text_unseen(content_of, cue):
    content = content_of("a.vtt", vtt([*SAID[:5], cue.format("Quite so."), *SAID[5:]]))
    assert cue.format("Quite so.") in content.text
    assert seen(content) == " ".join([*SAID[:5], "Quite so." * ("{}" in cue), *SAID[5:]]).split()


def test_a_label_within_a_sentence_must_be_square_or_recur(content_of):
    lines = ["It is (laughs) a skep (a straw hive) of [inaudible] bees.", "So (laughs) see a[i]."]
    content = content_of("a.vtt", vtt(lines))
    assert " ".join(seen(content)) == "It is a skep (a straw hive) of bees. So see a[i]."


@pytest.mark.parametrize("line", ["♪ {} ♪", "{}"])
def test_a_song_and_captions_in_capitals_are_seen(content_of, line):
    content = content_of("a.vtt", vtt(line.format(said[:30].upper()) for said in SAID))
    assert not content.masked


def test_in_prose_only_a_label_that_recurs_alone_is_masked():
    prose = "Bees (and wasps) sting [sic].\n(They do.)\nAnts (and wasps) bite [sic].\n"
    assert seen(plain.content_of("", f"[Music]\n{prose}[Music]\n")) == prose.split()


@pytest.mark.parametrize(
    "line",
    [
        "Luke 2:{n}\n{said}",
        "Luke 2:{even}\n{said}",
        "1 John 2:{n} {said}",
        "2:{n} {said}",
        "[2:{n}] {said}",
        "Psalm 119:{n}\nSing.",
        "{i}:0 {said}",
        "Rovers {i}:1\n{said}",
        "1:{even}0 {said}",
        "Ferry {n}:15\n{said}",
        "9:{even} am {said}",
        "2024-04-03 10:{n}:07 INFO: {said}",
    ],
)
def test_verses_scores_ratios_timetables_and_logs_stay_as_they_are(content_of, line):
    lines = (line.format(i=i, n=10 + i, even=10 + 3 * i, said=s) for i, s in enumerate(SAID[:12]))
    content = content_of("a.txt", text := "\n".join(lines))
    assert content.masked_text == text and not content.times and not content.turns


@pytest.mark.parametrize(
    "entry",
    [
        "Part of speech: noun\nWhat it means: {}\n",
        "What happens next?\nThe short answer: {}\n",
        "<p> {}\n<li> More.",
        "- `name`: {}\n- `size`: More.",
    ],
)
def test_the_labels_of_a_glossary_are_no_speakers(entry):
    assert not plain.content_of("", "\n".join(map(entry.format, SAID))).turns


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "entry"),
    [
        ("a.txt", "Files: src/{n}/*\nCopyright: 2020 Ada Quill\nLicense: MIT\n {said}\n"),
        ("a.txt", "Name: Ada Quill\nPhone: 555 010{n}"),
        ("a.txt", "Symptôme : {said}\nOrigine : {said}\nRemède : {said}\n"),
        ("a.txt", "Loaf {n}\n\nZutaten: Mehl, etwas warmes Wasser\n\nZubereitung: {said}\n"),
        ("a.txt", "Serves: 4\n\nPrep Time: 20 minutes\n\nMethod: {said}\n"),
        ("a.txt", "Problem: {said}\nSolution: {said}"),
        ("a.txt", "Symptom: The pump stops after ten minutes.\nRemedy: Replace the filter."),
        ("a.txt", "Risk: {said}\nMitigation: {said}\n"),
        ("a.txt", "Claim: {said}\n\nEvidence: {said}\n"),
        ("a.md", "**Diagnosis:** {said}\n\n**Treatment:** {said}\n"),
        ("a.txt", "Goal: {said}\nAction: {said}\nResult: {said}"),
        ("a.txt", "Question: How do I bake loaf {n}?\nAnswer: {said}\n"),
        ("a.txt", "Q: How do I bake loaf {n}?\nA: {said}\n"),
        ("a.txt", "姓名：山田\n电话：555 010{n}"),
        ("a.md", "## bake{n}()\n\n{said}\n\n**Arguments:** {said}\n\n**Throws:** {said}\n"),
        ("a.md", "## Talk {n}\n\n**Speaker:** Ada Quill\n\n{said}\n"),
        ("a.html", "<h2>Rule {n}</h2><p>Rationale: {said}</p><p>Remedy: {said}</p>"),
    ],
)
def test_the_fields_of_a_form_are_no_speakers(content_of, name, entry, line_end):
    text = "\n".join(entry.format(n=n, said=said) for n, said in enumerate(SAID[:8]))
    content = content_of(name, text.replace("\n", line_end))
    assert not content.turns and content.masked_text == content.text


@pytest.mark.parametrize(
    ("exchange", "names"),
    [
        ("Ann: {said}\nBo: {said}\nCy: {said}", ["Ann", "Bo", "Cy"]),
        ("Interviewer: {said}\nAda: {said}\n", ["Interviewer", "Ada"]),
        ("Agent: {said}\nCustomer: {said}", ["Agent", "Customer"]),
        ("Doctor: {said}\nPatient: {said}", ["Doctor", "Patient"]),
        ("Host: {said}\nGuest: {said}", ["Host", "Guest"]),
        ("Mark: {said}\nAda: {said}", ["Mark", "Ada"]),
        ("Mark: Is it so?\nBill: {said}", ["Mark", "Bill"]),
        ("Mark: Das Brot ist gut.\nBill: Es ist noch warm.", ["Mark", "Bill"]),
        ("QUESTION: Is it so?\nMS QUILL: {said}", ["QUESTION", "MS QUILL"]),
        ("Ann: see you at five\nBo: ok", ["Ann", "Bo"]),
        ("ANN: IT RAINS.\nBO: YES.", ["ANN", "BO"]),
        ("山田：今日は雨が降っています\n佐藤：はい", ["山田", "佐藤"]),
        ("Q: Where were you?\nA: I was at home.", ["Q", "A"]),
        ("[10:0{n}] Ann: 4\n[10:0{n}] Bo: OK", ["Ann", "Bo"]),
        ("Slide {n}\n\nAda Quill: Here we see the bay. {said}\n", ["Ada Quill"]),
        ("Item {n}\n\nAnn: {said}\n\nBo: {said}\n\nAnn: {said}\n", ["Ann", "Bo"]),
    ],
)
def test_a_regular_dialogue_is_no_form(exchange, names):
    text = "\n".join(exchange.format(n=n, said=said) for n, said in enumerate(SAID[:8]))
    assert speakers(plain.content_of("", text)) == names


def test_karaoke_loses_no_word_where_one_line_ends_as_the_next_begins(content_of):
    lines = ["we row the boat", "boat and crew go home"]
    with pytest.warns(UserWarning, match="repeated caption 32"):
        content = content_of("a.vtt", vtt([x for x in lines for _ in x.split()], step=0.5))
    assert content.text.splitlines() == lines and content.times == [(0, 2), (2, 4.5)]


def timed_markdown(text):
    return with_times(markdown.content_of("", text))


def test_linked_times_are_times():
    text = (CASES / "linked-times.md").read_text("utf-8")
    content = timed_markdown(text)
    assert content.text == text and seen(content) == " ".join(CASE_LINES).split()
    assert speakers(content) == ["Host", "Guest"]
    assert [times.start for times in content.times] == list(range(0, 480, 20))


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "line", ["**{}** [{}](v?t=1): {}", "**{}** ({}) - {}", "[{1}](v) {0}: {2}"]
)
def test_a_markdown_transcript_keeps_its_headings(line, gap):
    lines = [line.format(("Ann", "Bo")[i % 2], stamp(5 * i)[:8], s) for i, s in enumerate(SAID)]
    content = timed_markdown(gap.join(["\n# Talk", *lines[:12], "## Stars", *lines[12:]]))
    timed = zip(content.blocks, content.times, strict=True)
    assert [(b.title, t.start) for b, t in timed if b.title] == [("Talk", 0), ("Stars", 60)]
    assert speakers(content) == ["Ann", "Bo"] and len(content.turns) == len(SAID)


def test_a_list_of_chapters_makes_no_transcript_of_markdown():
    assert not timed_markdown("\n\n".join(f"{2 * i}:00 {s}" for i, s in enumerate(SAID))).times


@pytest.mark.parametrize("piece", [" ", "a ", "1:", "[", "(a) ", "*", "♪", "1/1/11 ", "\n", "A\t"])
def test_a_long_line_is_read_whole(content_of, piece):
    """benchmarks/long_lines.py measures how the time grows with the line."""
    turns = "".join(f"0:0{i} {('Ann', 'Bo')[i % 2]}: Yes, it is.\n" for i in range(0, 10, 2))
    line = f"x{piece * 50_000}x"
    assert content_of("a.md", turns + line).text == turns + line
    assert plain.content_of("", turns + line[1:]).text == turns + line[1:]
    assert " ".join(line.split()) in " ".join(content_of("a.txt", turns + line).text.split())


def test_an_unknown_json_gets_advice_that_can_help(run):
    said = read(run, "a.json", json.dumps({"talk": [{"said": "Hello."}]}), code=1).stderr
    assert "SRT" in said and "--field" not in said
    assert "--field" in read(run, "a.json", json.dumps({"said": "Hello."}), code=1).stderr


@pytest.mark.parametrize("extra", [3, ["a"], [{"alternatives": 1}], [{"text": "b", "value": 2}]])
def test_a_record_with_a_recognisers_key_keeps_its_text(run, extra):
    (document,) = documents(read(run, "a.json", json.dumps({"text": "Hello.", "items": extra})))
    assert text_of(document) == "Hello." and document["fields"] == {"items": extra}
