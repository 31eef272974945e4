"""Laying the study out in a user's folder, and the mistakes that a config file can hold."""

import subprocess

import pytest
from tiny_study import ROOT

from topicseg import TopicsegError
from topicseg.study.config.unused import SECTIONS
from topicseg.study.config.validation import check_dropped
from topicseg.study.runtime import lay_out


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Return a function that lays a release out, whose files all hold one text."""
    (tmp_path / "shipped/workflow").mkdir(parents=True)
    monkeypatch.setattr(lay_out, "workflow_folder", lambda: tmp_path / "shipped")

    def install(text):
        for name in ("Snakefile", "config.yaml", "workflow/a.smk"):
            (tmp_path / "shipped" / name).write_text(text)
        printed = " ".join(lay_out.lay_out(tmp_path / "mine"))
        paths = (p for p in (tmp_path / "mine").rglob("*") if p.is_file() and p.suffix != ".json")
        return printed, {p.relative_to(tmp_path / "mine").as_posix(): p.read_text() for p in paths}

    return install


def test_an_untouched_folder_is_brought_up_to_date(release):
    release("old")
    assert release("new") == (
        "",
        dict.fromkeys(["Snakefile", "config.yaml", "workflow/a.smk"], "new"),
    )


def test_nothing_that_a_user_wrote_is_lost_or_moved_away(release, tmp_path):
    release("old")
    mine = dict.fromkeys(["config.yaml", "config.yaml.new", "workflow/mine.smk"], "mine")
    for name in (*mine, "Snakefile"):
        (tmp_path / "mine" / name).write_text("mine")
    printed, files = release("new")
    shipped = dict.fromkeys(["Snakefile", "config.yaml.new2", "workflow/a.smk"], "new")
    assert files == mine | shipped | {"previous/1/Snakefile": "mine"}
    assert "config.yaml.new2" in printed and "previous/1" in printed
    assert release("new")[1] == files
    assert release("newer")[1].keys() == files.keys()


def test_a_null_that_drops_nothing_is_refused():
    raw = {section: {} for section in SECTIONS}
    check_dropped(raw | {"segmenters": {"topicseg_embeddings": None}}, [ROOT / "config.yaml"])
    with pytest.raises(TopicsegError, match=r"'topicseg_embedding'\. Use topicseg_embeddings"):
        check_dropped(raw | {"segmenters": {"topicseg_embedding": None}}, [ROOT / "config.yaml"])


@pytest.mark.parametrize(
    "text", ["segmenters: {a: null}\nsegmenters: {b: null}", "cells: {a: {skip: 1,\n  skip: 2}}"]
)
def test_a_repeated_key_is_refused(tmp_path, text):
    (tmp_path / "a.yaml").write_text(text)
    with pytest.raises(TopicsegError, match="on line 1 and again on line 2"):
        check_dropped({}, [tmp_path / "a.yaml"])


@pytest.mark.parametrize("flag", ["--configfile ", "--configfile=", "--configfiles "])
def test_a_users_config_is_laid_over_the_demos(flag):
    command = ["make", "--dry-run", "demo", f"ARGS=themes {flag}mine.yaml"]
    printed = subprocess.check_output(command, cwd=ROOT, text=True)
    assert "themes --configfile workflow/demo.yaml mine.yaml\n" in printed
