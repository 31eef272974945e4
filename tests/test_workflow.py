"""Reruns and faults, against the real workflow."""

import contextlib
import os
import random
import resource
import shutil
import signal
import subprocess
import time

import pytest
from tiny_study import ROOT, TINY, lay_out, run, stale, tables

C99 = "results/predictions/texts/c99.json.gz"


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = lay_out(tmp_path_factory.mktemp("finished"))
    run(folder, "--cores", "1")
    assert "summary.csv" in tables(folder)
    return folder


@pytest.fixture
def copy(finished, tmp_path):
    folder = shutil.move(finished, tmp_path / "aside")
    # Snakemake records absolute paths, so the copy takes the original's place.
    shutil.copytree(folder, finished)
    yield finished
    shutil.rmtree(finished)
    shutil.move(folder, finished)


def test_a_second_run_does_nothing(finished):
    assert "Nothing to be done" in run(finished)


def test_a_parameter_reruns_its_method_alone(finished):
    assert stale(finished, "--config", "segmenters={c99: {threshold: dev}}") == {C99}


def test_a_code_edit_reruns_the_methods_that_use_it_and_a_comment_reruns_nothing(
    finished, tmp_path
):
    library = shutil.copytree(ROOT / "src/topicseg", tmp_path / "topicseg")

    def after_adding(text, module):
        with (library / module).open("a") as source:
            source.write(text)
        return stale(finished, env={"PYTHONPATH": str(tmp_path)})

    assert after_adding("# a comment\n", "segmenters/_search/analysis.py") == set()
    assert after_adding("EDITED = 1\n", "segmenters/_search/optimal.py") == {
        C99.replace("c99", "u00")
    }


def test_a_wrong_key_stops_the_run_with_its_name(finished):
    assert "seedz: unknown key" in run(finished, "--config", "seedz=3", ok=False)


def test_a_damaged_intermediate_is_named_and_a_deleted_one_is_rebuilt(copy):
    expected = tables(copy)
    (copy / C99).write_bytes((copy / C99).read_bytes()[:-9])
    assert f"{C99} is damaged" in run(copy, ok=False)
    (copy / C99).unlink()
    run(copy)
    assert tables(copy) == expected


def test_a_full_disk_gives_a_clear_error_and_no_partial_file(copy):
    (copy / "texts/large.ref").write_text(random.Random(0).randbytes(200_000).hex())

    def allow_small_files_only():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    assert "free space" in run(copy, "preprocess", ok=False, preexec_fn=allow_small_files_only)
    assert not (copy / "results/data/texts.json.gz").exists()
    assert not list(copy.rglob("*.part"))


def test_twelve_kills_change_nothing_on_two_cores_in_an_odd_folder_and_locale(finished, tmp_path):
    folder, rng = lay_out(tmp_path / "mon étude 1"), random.Random(0)
    locale = {"LC_ALL": "C"}
    for _ in range(12):
        with subprocess.Popen(
            [*TINY, "--cores", "2"],
            cwd=folder,
            env=os.environ | locale,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        ) as process:
            assert any(b"localrule" in line for line in process.stdout), "the run ended too soon"
            time.sleep(rng.uniform(0, 1.1))
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    run(folder, "--cores", "2", env=locale)
    assert tables(folder) == tables(finished)


def test_a_second_run_at_the_same_time_is_refused(tmp_path):
    folder = lay_out(tmp_path)
    with subprocess.Popen(
        TINY, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, start_new_session=True
    ) as first:
        assert any(b"localrule" in line for line in first.stdout)
        os.killpg(first.pid, signal.SIGSTOP)
        try:
            assert "another run is using this folder" in run(folder, ok=False)
        finally:
            os.killpg(first.pid, signal.SIGKILL)
