"""Each format is read as its specification has it. What is not in the text is accounted for."""

import re
import subprocess
import sys

import pytest
from cli_fixtures import CASES, documents, read, text_of
from samples import sentences

import topicseg
from topicseg import TopicsegError
from topicseg.pipeline.segment import run as segmenting

TEXT = " ".join(sentences())
HEADINGS = ["Morning work", "Small repairs", "Garden water"]


def document_of(run, name, data=None, flags=""):
    (document,) = documents(read(run, name, data, flags))
    return document


@pytest.mark.parametrize(
    ("name", "passage"),
    [
        ("simple-field.docx", "from Thistledown Mill every"),
        ("embedded-part.docx", "A stretched chain wears out the gears."),
        ("page-break.docx", "the floor before the first"),
        ("carriage-return.docx", "flour yeast salt"),
        ("closed-iframe.epub", "Yesterday's bread is ground into crumbs. Bicycles"),
        ("prefixed.epub", "Bread The bakery lights"),
        ("svg-page.epub", "early spring. Tadpoles graze"),
        ("cell-paragraphs.html", "Barley bun Sweet, baked for the market."),
        ("accordion.html", "When is the bread ready?"),
        ("until-found.html", "A bicycle chain needs oil"),
        ("unclosed-spans.html", "Shelf 250 holds 253 jars."),
        ("table-rows.pdf", "1957 701 128 1958 714 135"),
        ("ligatures.pdf", "The office keeps a file on every flour delivery."),
        ("page-end-hyphen.pdf", "temperature of the oven"),
        ("timetable.txt", "9:00 The gates open"),
    ],
)
def test_a_passage_is_read_whole(run, name, passage):
    document = document_of(run, name)
    assert passage in " ".join(text_of(document).split()) and not document.get("set_aside")


def test_a_raised_number_joins_no_word(run):
    assert {"1987", "leaven"} <= set(
        re.findall(r"\w+", text_of(document_of(run, "raised-number.docx")))
    )


@pytest.mark.parametrize(
    "name",
    [
        "outline-level.docx",
        "own-heading-style.docx",
        "heading-7.docx",
        "bookmarks.pdf",
        "large-headings.pdf",
    ],
)
def test_headings_are_found(run, name):
    found = document_of(run, name, flags="--segments 3")["segments"]
    assert [segment["headings"][-1] for segment in found] == HEADINGS


def test_marks_and_entities_reach_no_title(run):
    found = document_of(run, "marks-in-headings.md", flags="--segments 3")["segments"]
    assert [s["title"] for s in found] == ["Bread making", "Gears and chains", "Old New pond"]
    found = document_of(run, "entities.md", flags="--segments 3")["segments"]
    keywords = {word for segment in found for word in segment["keywords"]}
    assert "café" in keywords and not keywords & {"amp", "nbsp", "eacute"}


def test_what_is_set_aside_is_named_and_can_be_kept(run):
    result = read(run, "display-none.html")
    (document,) = documents(result)
    (aside,) = document["set_aside"]
    assert aside["reason"] == "hidden" and "session has expired" in aside["text"]
    assert "expired" not in text_of(document) and "--keep-all" in result.stderr
    assert "expired" in text_of(document_of(run, "display-none.html", flags="--keep-all"))


def test_a_trace_gets_no_warning_but_is_in_the_result(run):
    result = read(run, "a.html", f"<nav>Home</nav><p>{TEXT}</p>")
    assert documents(result)[0]["set_aside"] == [{"reason": "menu", "text": "Home"}]
    assert not result.stderr


def test_a_page_never_loses_all_its_text(run):
    assert TEXT in text_of(document_of(run, "a.html", f"<footer><p>{TEXT}</p></footer>"))


@pytest.mark.parametrize(
    ("name", "start", "end", "speakers"),
    [
        ("old-teams.docx", 1.23, 71.56, 2),
        ("old-teams.txt", 1.23, 71.56, 2),
        ("name-time-text.txt", 4, 72.8, 2),
        ("transcript-api.json", 0, 51.1, 0),
        ("youtube.json3", 0.5, 60.3, 0),
        ("deepgram.json", 0.5, 56.1, 0),
        ("aws-transcribe.json", 0.5, 56.1, 0),
        ("assemblyai.json", 0.5, 56.1, 0),
        ("clock-restarts.srt", 0, 58, 0),
        ("clock-restarts.json", 0, 58, 0),
    ],
)
def test_every_tool_gives_the_same_speech(run, name, start, end, speakers):
    (whole,) = document_of(run, name, flags="--segments 1")["segments"]
    lines = (CASES / "clock-restarts.srt").read_text("utf-8").splitlines()
    assert whole["text"].splitlines() == [line for line in lines if line[:1].isalpha()]
    assert (whole["start_time"], whole["end_time"]) == (start, end)
    assert len(whole.get("speakers", ())) == speakers


def test_names_in_lower_case_are_speakers(run):
    found = document_of(run, "lower-case-names.txt")["segments"]
    assert {name for s in found for name in s["speakers"]} == {"ada quill", "ben marlow"}
    assert not any("quill" in s["title"].lower() for s in found)


def test_chapters_count_from_the_first_caption(run):
    given = {"a.txt": (CASES / "zoom-captions.txt").read_bytes()}
    printed = run("segment a.txt --format youtube --segments 3", given).stdout
    assert [line.split()[0].lstrip("0") for line in printed.splitlines()] == [":00", ":48", "1:36"]


def test_chinese_cues_join_without_a_space(run):
    given = {"a.srt": (CASES / "chinese-cues.srt").read_bytes()}
    assert "更换" in run("segment a.srt --format json", given).stdout
    assert "师 傅" not in run("segment a.srt --format minutes").stdout


def test_threads_read_pdfs_as_one_thread_does():
    """In a process of its own, since the fault was a crash."""
    program = (
        "import sys, pathlib, topicseg, concurrent.futures as futures\n"
        "cut = lambda _: topicseg.segment(pathlib.Path(sys.argv[1]), language='en').to_json()\n"
        "assert set(futures.ThreadPoolExecutor(8).map(cut, range(200))) == {cut(0)}"
    )
    assert subprocess.run([sys.executable, "-c", program, CASES / "bookmarks.pdf"]).returncode == 0


def test_too_many_sentences_are_refused_before_any_is_split(monkeypatch):
    monkeypatch.delattr(segmenting, "split_units")
    with pytest.raises(TopicsegError, match="300,000 units"):
        topicseg.segment("The tide ebbs. " * 300_001)


@pytest.mark.parametrize("link", ['role="doc-backlink"', 'class="headerlink"'])
def test_a_heading_that_is_a_link_back_is_kept(run, link):
    page = f'<h2><a href="#a" {link}>Bread</a><a href="#b" {link}>¶</a></h2><p>{TEXT}</p>'
    document = document_of(run, "a.html", page.encode())
    assert text_of(document).startswith("Bread\n")
    assert document["set_aside"] == [{"reason": "mark", "text": "¶"}]
