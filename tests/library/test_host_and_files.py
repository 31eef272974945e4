"""A slip replaces no file of the user's, and a host program keeps its warning filters."""

import warnings
from pathlib import Path

import pytest
import threadpoolctl
from samples import sentences

import topicseg
from topicseg.numeric.arrays import on_one_thread
from topicseg.pipeline.segment import build
from topicseg.pipeline.segment import run as steps

TEXT = " ".join(sentences())
ROWS = "text\n" + "\n".join(sentences())
EXAMPLE = "".join(f"# Part\n\n{' '.join(sentences((9,), seed=i))}\n\n" for i in range(3))


@pytest.mark.parametrize(
    ("command", "content"),
    [
        ("segment --html a.txt b.txt c.txt", TEXT),
        ("segment -o a.txt b.txt c.txt", TEXT),
        ("segment --html a.html b.html c.html", f"<p>{TEXT}</p>"),
        ("themes --html a.csv b.csv c.csv", ROWS),
        ("themes --save a.csv b.csv c.csv", ROWS),
        ("themes -f rows -o a.csv b.csv c.csv", ROWS),
        ("fit -o a.md b.md c.md", EXAMPLE),
    ],
)
def test_a_pattern_after_an_option_does_not_replace_its_first_file(run, command, content):
    files = dict.fromkeys(command.split()[-3:], content)
    assert "delete it first" in " ".join(run(command, files, code=2).stderr.split())
    assert {name: Path(name).read_text("utf-8") for name in files} == files


@pytest.mark.parametrize(
    "command",
    [
        "segment b.txt --html a.txt",
        "segment b.txt -o out.txt",
        "themes b.csv --save a.json",
        "fit b.md -o a.json",
    ],
)
def test_a_command_can_be_run_again_over_its_own_output(run, command):
    for _ in range(2):
        run(command, {"b.txt": TEXT, "b.csv": ROWS, "b.md": EXAMPLE})


def test_the_library_replaces_only_its_own_kind_of_file(tmp_path):
    (notes := tmp_path / "notes.json").write_text('{"mine": 1}')
    with pytest.raises(topicseg.TopicsegError, match="is not saved themes"):
        topicseg.themes(sentences()).save(notes)
    with pytest.raises(topicseg.TopicsegError, match="is not a fitted file"):
        topicseg.fit([[sentences((9,)), sentences((9,))]], notes)
    assert notes.read_text() == '{"mine": 1}'


def test_a_page_and_a_batch_leave_the_warning_filters_alone_while_they_work(monkeypatch):
    seen = []

    def watch(module, name):
        function = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a: seen.append(warnings.filters) or function(*a))

    watch(build, "segments_of")
    watch(steps, "segment_content")
    topicseg.segment_many([TEXT])[0].format("html")
    assert len(seen) > 2 and all(filters is warnings.filters for filters in seen)


def test_calls_that_overlap_give_the_host_its_threads_back():
    def threads():
        return {pool["num_threads"] for pool in threadpoolctl.threadpool_info()}

    with threadpoolctl.threadpool_limits(2):
        first, second, before = on_one_thread(), on_one_thread(), threads()
        first.__enter__(), second.__enter__()
        first.__exit__(None, None, None)
        assert threads() == {1}
        second.__exit__(None, None, None)
        assert threads() == before
