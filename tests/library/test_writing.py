"""Output goes where it was sent, damages nothing, and keeps text as text."""

import os
import stat
import subprocess
import sys
from pathlib import Path
from threading import Thread

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from samples import sections, sentences
from selectolax.lexbor import LexborHTMLParser

import topicseg

resource = pytest.importorskip("resource", reason="These use pipes, links and limits of POSIX.")
TEXT = " ".join(sentences())
COMMAND = [sys.executable, "-m", "topicseg", "segment", "--language", "en"]


@pytest.mark.parametrize("flag", ["-o", "--html"])
def test_links_and_pipes_are_written_through_and_modes_kept(run, tmp_path, flag):
    target = tmp_path / "target"
    target.touch(0o600)
    (tmp_path / "link").symlink_to(target)
    run(f"segment a.txt {flag} link", {"a.txt": TEXT})
    assert (tmp_path / "link").is_symlink() and stat.S_IMODE(target.stat().st_mode) == 0o600
    os.mkfifo(tmp_path / "pipe")
    received = []
    reader = Thread(target=lambda: received.append((tmp_path / "pipe").read_bytes()), daemon=True)
    reader.start()
    run(f"segment a.txt {flag} pipe")
    reader.join()
    assert received == [target.read_bytes()] != [b""] and (tmp_path / "pipe").is_fifo()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("locked", "read-only"),
        (".", "folder"),
        ("x" * 300, "too long"),
        ("loop", "links"),
        ("same", "also an input"),
    ],
)
def test_an_output_that_cannot_be_is_refused_before_any_work(run, tmp_path, name, cause):
    (tmp_path / "locked").touch(0o444)
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "a.txt").write_text(TEXT)
    (tmp_path / "same").hardlink_to(tmp_path / "a.txt")
    assert cause in run(f"segment a.txt -o {name}", code=2).stderr
    assert (tmp_path / "locked").read_text() == "" and (tmp_path / "a.txt").read_text() == TEXT


def test_a_dash_is_standard_output(run, tmp_path):
    assert "3 segments" in run("segment a.txt -o -", {"a.txt": TEXT}).stdout
    assert not (tmp_path / "-").exists()


def test_standard_input_is_never_overwritten(tmp_path):
    (tmp_path / "in.txt").write_text(TEXT)
    with (tmp_path / "in.txt").open() as stream:
        done = subprocess.run(
            [*COMMAND, "-o", "in.txt"], stdin=stream, cwd=tmp_path, capture_output=True
        )
    assert (done.returncode, (tmp_path / "in.txt").read_text()) == (2, TEXT)


@pytest.mark.parametrize("fault", ["full", "closed"])
def test_output_that_is_cut_short_is_an_error(tmp_path, fault):
    faults = {
        "full": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
        "closed": lambda: os.close(1),
    }
    with (tmp_path / "out").open("w") as stream:
        done = subprocess.run(
            [*COMMAND, "-f", "json"],
            input=TEXT,
            stdout=stream,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=faults[fault],
        )
    assert done.returncode == 1 and done.stderr.startswith("topicseg: Cannot write the output")


def rendered(markdown):
    return LexborHTMLParser(MarkdownIt().enable(["table", "strikethrough"]).render(markdown)).body


marks = st.sampled_from(
    [
        "~~~~",
        "```",
        "# ",
        "> ",
        "- ",
        "1. ",
        "===",
        "---",
        "*a*",
        "_b_",
        "![x](y)",
        "[a]: b",
        "<b>",
        "&amp;",
        "\\",
        "|",
        "    ",
        "\n",
        "\n\n",
        "Bread. ",
    ]
)


@given(st.lists(marks, min_size=1, max_size=12).map("".join))
def test_plain_text_stays_text_in_markdown(text):
    body = rendered(topicseg.segment(text, language="en").format("markdown"))
    assert {node.tag for node in body.css("*")} <= {"body", "br", "h2", "p"}
    assert " ".join(node.text() for node in body.css("p")).split() == text.split()


def test_speech_and_listings_stay_text_in_markdown(run):
    speech = (Path(__file__).parents[1] / "cases" / "markup-in-speech.srt").read_bytes()
    body = rendered(run("segment a.srt -f markdown", {"a.srt": speech}).stdout)
    assert not body.css("img, script") and "![x](http://example.com/x.png)" in body.text()
    page = f"<main><p>{TEXT}</p><pre># comment\n```\n  code</pre></main>"
    body = rendered(run("segment a.html -f markdown", {"a.html": page}).stdout)
    assert [node.text() for node in body.css("pre")] == ["# comment\n```\n  code\n"]


@pytest.mark.parametrize("shape", ["> {}\n>\n", "- {}\n", "*{}*\n"])
def test_headings_never_land_inside_a_quotation_a_list_or_emphasis(shape):
    text = "Before.\n\n" + "".join(shape.format(" ".join(part)) for part in sections())
    body = rendered(topicseg.segment(text, markdown=True, segments=6).format("markdown"))
    assert body.css("h2")
    for heading in body.css("body > h2"):
        heading.decompose()
    assert "".join(body.html.split()) == "".join(rendered(text).html.split())


@pytest.mark.parametrize("form", ["outline", "json", "csv", "markdown", "minutes", "html"])
def test_control_codes_reach_no_output(form):
    written = topicseg.segment(f"\x1b[2J\x9b\x07 {TEXT}").format(form)
    assert not {"\x1b", "\x9b", "\x07"} & set(written)


def test_a_damaged_model_is_named(run):
    given = {"a.txt": TEXT, "model/model_quantized.onnx": "junk", "model/tokenizer.json": "{}"}
    assert "damaged" in run("segment a.txt --model model", given, code=1).stderr


def test_a_model_that_cannot_be_fetched_is_asked_for_once(run, monkeypatch):
    asked = []

    def refuse(*arguments, **_):
        asked.append(arguments)
        raise RuntimeError("the proxy refused")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", refuse)
    monkeypatch.setattr("topicseg.features.embeddings._ENGLISH_MODEL", "example/absent")
    result = run("segment d --embeddings", {"d/a.txt": TEXT, "d/b.txt": TEXT}, code=1)
    assert (len(asked), result.stderr.count("the proxy refused")) == (1, 1)


@pytest.mark.parametrize(
    "write",
    [lambda path: topicseg.fit(path, str(path)), lambda path: topicseg.themes(path).save(path)],
)
def test_the_library_never_overwrites_an_input(tmp_path, write):
    text = "".join(f"# Part\n\n{' '.join(section)}\n\n" for section in sections())
    (tmp_path / "a.md").write_text(text)
    with pytest.raises(topicseg.TopicsegError, match="also an input"):
        write(tmp_path / "a.md")
    assert (tmp_path / "a.md").read_text() == text
