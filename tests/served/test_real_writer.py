"""The writer against a real server and a small model: `make writer-test`."""

import os
from pathlib import Path

import pytest

import topicseg

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
OPTIONS = {"writer": os.environ["WRITER"], "writer_model": os.environ["WRITER_MODEL"]}
pytestmark = pytest.mark.filterwarnings("default")


def check(named, ours):
    """So small a model often rambles, and our own title must then stand."""
    assert OPTIONS["writer_model"] in {x.title_by for x in named}
    for written, own in zip(named, ours, strict=True):
        print(f"{own.title} -> {written.title} ({written.title_by})")
        assert written.title == own.title or written.title_by == OPTIONS["writer_model"]


def test_titles_and_minutes():
    found = topicseg.segment(EXAMPLES / "notes.txt", **OPTIONS)
    check(found, topicseg.segment(EXAMPLES / "notes.txt"))
    assert "(Summary by" in found.format("minutes")


def test_an_outline_or_our_own_cuts_cover_the_text_in_a_small_context():
    path = EXAMPLES / "notes.txt"
    text = path.read_text("utf-8") * 2
    found = topicseg.segment(text, method="llm", writer_context=2000, **OPTIONS)
    print(found.format("outline"))
    assert "".join(segment.text for segment in found) == text and len(found) > 1
    assert {segment.title_by for segment in found} <= {OPTIONS["writer_model"], "topicseg"}


def test_the_servers_reply_sets_the_window():
    text = (EXAMPLES / "notes.txt").read_text("utf-8") * 3
    found = topicseg.segment(text, method="llm", **OPTIONS)
    assert "".join(segment.text for segment in found) == text
    assert found._writer.context == 2048  # as tests/writer.sh starts each server


def test_a_wrong_model_or_key_is_named_in_the_servers_words(monkeypatch):
    """transformers minds only the model's name, and llama.cpp only the key."""
    monkeypatch.setenv("TOPICSEG_WRITER_KEY", "wrong")
    with pytest.raises(topicseg.TopicsegError, match=r"HTTP status \d+: \w"):
        topicseg.segment(
            EXAMPLES / "notes.txt", method="llm", **OPTIONS | {"writer_model": "/none"}
        )


def test_the_names_of_themes():
    path = EXAMPLES / "tickets.csv"
    check(topicseg.themes(path, **OPTIONS).themes, topicseg.themes(path).themes)
