"""Files as people really have them: nothing is lost, and nothing is misread."""

import html
import os
from pathlib import Path

import pytest
from cli_fixtures import CASES, documents, read, stamp, text_of, vtt
from hypothesis import given
from hypothesis import strategies as st
from samples import sentences

from topicseg import segment
from topicseg.document.boilerplate import Boilerplate
from topicseg.formats.subtitles import cues_of
from topicseg.io.decoding import decode

TEXT = " ".join(sentences())


@pytest.mark.parametrize(
    ("name", "kept", "absent"),
    [
        ("number-line.vtt", "finished in 1874", "-->"),
        ("number-line.srt", "frames: 42", "\n2\n"),
        ("two-inline-times.vtt", "Dredging starts tomorrow.", "00:"),
        ("two-times-in-speech.vtt", "from 00:10:00.000 to 00:20:00.000 exactly", "-->"),
        ("blank-after-timing.vtt", "The dredger arrives on Monday.", "-->"),
        ("space-between-cues.vtt", "twice a day.\nAt low tide", "cue-"),
        ("fractions.txt", "½ tide ± 2 cm × 3", "Â"),
        ("declared-charset.html", "Прилив заливает гавань", "charset"),
        ("line-breaks.html", "pollen nectar", "pollennectar"),
        ("menus.html", "eat their honey", "Pricing"),
        ("menus.html", "The tide floods", "Cookie"),
    ],
)
def test_every_word_is_kept_and_nothing_else(run, name, kept, absent):
    result = read(run, name)
    (document,) = documents(result)
    assert kept in text_of(document) and absent not in text_of(document)
    assert all("left whole" in x or "Set aside" in x for x in result.stderr.splitlines())


@pytest.mark.parametrize(
    ("name", "end", "note"),
    [
        ("short-times.vtt", 79.5, ""),
        ("chunks.json", 78.6, ""),
        ("recognised.tsv", 80, ""),
        ("end-before-start.json", 80, "Cue 7"),
    ],
)
def test_transcripts_keep_their_times(run, name, end, note):
    result = read(run, name, flags="--segments 2")
    (document,) = documents(result)
    assert [s["start_time"] for s in document["segments"]] == [0, 40]
    assert document["segments"][-1]["end_time"] == end
    assert note in result.stderr


@pytest.mark.parametrize(
    ("name", "count"), [("spans.jsonl", 4), ("cell-named-text.csv", 7), ("leading-quote.tsv", 4)]
)
def test_each_record_is_a_document(run, name, count):
    found = documents(read(run, name))
    assert len(found) == count and all(len(text_of(document).split()) > 4 for document in found)


def test_a_guessed_encoding_is_named(run):
    assert "cp1252" in (note := read(run, "one-bad-byte.txt").stderr) and "--encoding" in note


def test_front_matter_stays_in_the_text_and_out_of_the_names(run):
    (document,) = documents(read(run, "front-matter.md"))
    assert text_of(document) == (CASES / "front-matter.md").read_text("utf-8")
    first = document["segments"][0]
    assert "tide" in first["text"] and not {"draft", "tags"} & set(first["keywords"])


@given(st.text().filter(lambda text: "\0" not in text and not text.startswith("\ufeff")))
def test_valid_utf8_is_read_as_utf8(text):
    assert decode(text.encode()) == text


awkward = st.sampled_from(
    [
        "42",
        "3",
        "NOTE",
        "WEBVTT",
        "a --> b",
        "<i>",
        "1 < 2",
        "&amp;",
        "&",
        "{x}",
        "at 00:10:00.000",
        "Ann:",
    ]
)
spoken = st.lists(
    awkward | st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1),
    min_size=1,
    max_size=4,
)


@given(
    st.lists(spoken, min_size=1, max_size=6),
    st.sampled_from(["srt", "vtt", "named"]),
    st.sampled_from(["\n", "\r\n"]),
)
def test_any_text_written_into_cues_is_read_back(cues, kind, newline):
    mark, written = "," if kind == "srt" else ".", "" if kind == "srt" else "WEBVTT\n\n"
    for i, lines in enumerate(cues):
        name = {"srt": f"{i + 1}\n", "named": f"cue {i}\n", "vtt": ""}[kind]
        payload = html.escape("\n".join(lines), quote=False).replace("\\", "&#92;")
        written += f"{name}{stamp(i, mark)} --> {stamp(i + 1, mark)}\n{payload}\n\n"
    found = cues_of(written.replace("\n", newline), Boilerplate())
    assert [cue.text.split() for cue in found] == [" ".join(lines).split() for lines in cues]


def test_a_phrase_said_again_and_again_is_no_rolling_caption(run):
    (document,) = documents(read(run, "a.vtt", vtt(["No, no.", "No, no.", "No, no.", "No, no."])))
    assert text_of(document).count("No, no.") == 4


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (
            "1,Card lost\n2,Card stolen\n3,No money left\n",
            ["Card lost", "Card stolen", "No money left"],
        ),
        ("Card lost\nCard stolen\n", ["Card lost", "Card stolen"]),
        ("id,text\n1,One.\n\n,\n4,Four.\n\n", ["One.", "", "", "Four."]),
        ('id,text\n1,"One." \n2,A 12" nail.\n', ["One.", 'A 12" nail.']),
    ],
)
def test_no_row_is_dropped_merged_or_taken_for_the_header(run, data, expected):
    assert [text_of(document) for document in documents(read(run, "a.csv", data))] == expected


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("note,note,note", ["note", "note 2", "note 3"]),
        ("note,note,note 2", ["note", "note 3", "note 2"]),
        (",column 1,", ["column 1 2", "column 1", "column 3"]),
    ],
)
def test_columns_with_one_name_each_keep_their_value(run, header, names):
    (document,) = documents(read(run, "a.csv", f"{header},text\na,b,c,Card lost.\n"))
    assert [document["fields"][name] for name in names] == ["a", "b", "c"]


def test_a_short_row_has_empty_cells(run):
    found = documents(read(run, "a.csv", "text,note\nCard lost.,a\nCard found.\nNo money.,c\n"))
    assert [document["fields"]["note"] for document in found] == ["a", "", "c"]


def test_a_tsv_with_no_quoting_keeps_its_quotes(run):
    texts = ['"Never" again', '"Late', "Fine"]
    data = "id\ttext\n" + "".join(f"{n}\t{text}\n" for n, text in enumerate(texts))
    assert [text_of(document) for document in documents(read(run, "a.tsv", data))] == texts


def test_a_guessed_header_is_no_document(run):
    found = documents(read(run, "a.csv", "n,Remarks\n1,The card was lost.\n2,It came back.\n"))
    assert [text_of(document) for document in found] == ["The card was lost.", "It came back."]


def test_two_timed_lines_are_a_transcript_when_the_user_says_so(run):
    flags, data = "--input-format transcript", "Tides\n0:05 It floods.\n0:09 It ebbs.\n"
    (document,) = documents(read(run, "a.txt", data, flags))
    assert text_of(document).split() == ["Tides", "It", "floods.", "It", "ebbs."]
    assert document["segments"][0]["start_time"] == 5
    assert "No line opens with a time" in read(run, "a.txt", TEXT, flags, code=1).stderr


def test_the_first_line_of_a_cue_is_no_speaker_unless_it_recurs(run):
    cues = ["New York\nis large.", "San Diego\nis warm.", "Los Angeles\nis both."]
    (document,) = documents(read(run, "a.vtt", vtt(cues).removeprefix("WEBVTT\n")))
    assert text_of(document).split() == " ".join(cues).split()
    assert not document["segments"][0].get("speakers")


def test_a_stray_quote_in_a_csv_is_named(run):
    data = 'id,text\n1,"Slack water\n2,More\n3,A 12" nail here\n'
    assert "line 2" in read(run, "a.csv", data, code=1).stderr


def test_half_a_character_and_a_huge_number_end_no_batch(run):
    given = {"d/a.jsonl": r'{"id": "\ud83d", "text": "Half \udc00, whole \ud83d\ude00, \\ud83d."}'}
    given["d/b.json"] = '{"text": "x", "n": ' + "9" * 5000 + "}"
    result = run("segment d --format json", given, code=1)
    assert text_of(documents(result)[0]) == "Half \ufffd, whole 😀, \\ud83d."
    assert "too many digits" in result.stderr


@pytest.mark.skipif(os.name == "nt", reason="It needs links and a named pipe.")
def test_a_folder_gives_the_formats_we_know_and_one_note_for_the_rest(run, tmp_path):
    clutter = ("a.rtf", "b.svg", "a.txt~", "node_modules/x/c.txt", "photo.png")
    run("segment d/a.txt -f markdown -o d/out.md --html d/out.html", {"d/a.txt": TEXT})
    run(
        "segment d/a.txt -f json -o d/out.json",
        {f"d/{name}": TEXT for name in clutter} | {"e/linked.txt": TEXT},
    )
    (tmp_path / "d/link").symlink_to(tmp_path / "e")
    (tmp_path / "e/loop").symlink_to(tmp_path / "d")
    os.mkfifo(tmp_path / "d/pipe.txt")
    result = run("segment d --format json")
    # Markdown has no mark of its own, so it is known only where files keep attributes.
    assert {d["source"] for d in documents(result)} - {"d/out.md"} == {
        "d/a.txt",
        "d/link/linked.txt",
    }
    (note,) = result.stderr.splitlines()
    assert all(
        name.split("/")[0] in note for name in (*clutter, "pipe.txt", "out.json", "out.html")
    )


def test_an_image_gets_no_advice_about_encodings(run):
    assert "no format" in read(run, "a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", code=1).stderr


@pytest.mark.parametrize("tag", ["div", "table><tr><td"])
def test_endless_nesting_is_refused(run, tag):
    assert "limit" in read(run, "a.html", f"<{tag}>" * 50_000 + "x", code=1).stderr


def test_a_long_list_of_numbers_that_ends_in_a_word_is_refused(run):
    given = {"a.txt": "1, " * 100_000 + "end"}
    assert (
        "whole numbers" in run("evaluate --reference a.txt --predicted 3,3", given, code=1).stderr
    )


@pytest.mark.parametrize(
    "name",
    ["front-matter.md", "linked-times.md", "chat-export.txt", "b6407b4/group-notices.txt"],
)
def test_lone_carriage_returns_read_as_line_feeds_and_are_given_back(name, tmp_path):
    text, file, found = (CASES / name).read_text("utf-8-sig"), tmp_path / Path(name).name, []
    for saved in (text, text.replace("\n", "\r")):
        file.write_bytes(saved.encode())
        parts = segment(file, segments=2)
        assert "".join(part.text for part in parts) == saved
        found.append([(p.start, p.title, p.keywords, p.turns, p.start_time) for p in parts])
    assert found[0] == found[1]
