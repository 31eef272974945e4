"""Reruns and faults, against the real workflow."""

import contextlib
import os
import random
import re
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from snakemake.utils import available_cpu_count
from tiny_study import ROOT, SNAKEMAKE, TINY, choi_text, lay_out, planned, run, stale, tables

from topicseg.study.predict.predictions import Predictions
from topicseg.study.report import reference

C99 = "results/predictions/texts/c99.json.gz"


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = lay_out(tmp_path_factory.mktemp("finished"))
    printed = run(folder, "--cores", "1")
    assert "summary.csv" in tables(folder)
    progress = re.findall(r"^\d+ of (\d+) done: (.*)", printed, re.MULTILINE)
    assert (str(len(progress)), "find_cuts texts c99") in progress
    assert len(printed[printed.index("1 of ") :].splitlines()) < len(progress) + 5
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


def test_several_files_can_be_the_first_targets_in_a_new_folder(tmp_path):
    targets = {"results/data/texts.json.gz", "results/data/labelled.json.gz"}
    assert planned(lay_out(tmp_path), *targets) == targets


def test_a_parameter_reruns_its_method_alone_and_a_threshold_rule_none(finished, tmp_path):
    changes = "segmenters: {c99: {params: {mask: 5}}, u00: {threshold: dev}}"
    (tmp_path / "changes.yaml").write_text(changes)
    assert stale(finished, command=[*TINY, tmp_path / "changes.yaml"]) == {C99}


def test_training_plans_its_targets_from_its_own_config(tmp_path):
    command = [*SNAKEMAKE, "--snakefile", "workflow/training.smk"]
    paths = planned(lay_out(tmp_path), "weights", "unseen", "title_ranker", command=command)
    assert {"results/weights/weights.none.npz", "results/unseen/unseen.md"} < paths


def test_the_style_of_figures_reruns_only_the_drawing(finished):
    paths = planned(finished, "--config", "figures={width: 3.5, methods: [c99]}")
    assert "results/figures/benchmark_curves.svg" in paths
    assert {path for path in paths if "figures" not in path} == {
        "results/report.html",
        "results/paper.pdf",
    }


def test_a_code_edit_reruns_its_method_alone_even_if_its_cuts_were_deleted(copy, tmp_path):
    library = shutil.copytree(ROOT / "src/topicseg", tmp_path / "topicseg")
    (copy / C99).unlink()
    with (library / "segmenters/c99.py").open("a") as source:
        source.write("EDITED = 1\n")
    assert stale(copy, env={"PYTHONPATH": str(tmp_path)}) == {C99}


def test_results_that_snakemake_has_no_true_records_of_are_all_made_again(copy):
    everything = planned(copy, "--forceall")
    shutil.copytree(copy / "results", copy / "backup")
    run(copy, "preprocess", "--forcerun", "read_corpus")
    shutil.rmtree(copy / "results")
    shutil.move(copy / "backup", copy / "results")
    assert planned(copy) == everything
    shutil.rmtree(copy / ".snakemake")
    assert planned(copy) == everything


def test_a_corpus_counts_by_its_content_and_not_by_dates_or_clutter(copy):
    for name in ("desktop.ini", "1.ref~", "Thumbs.db"):
        (copy / "texts" / name).write_text("Clutter.")
    (copy / "texts/é 1.ref").touch()
    assert stale(copy) == set()
    (copy / "texts/{é} 0.ref").write_text(choi_text(9))
    os.utime(copy / "texts/{é} 0.ref", (1000, 1000))
    assert C99 in stale(copy)


def test_a_removed_dataset_leaves_no_table_and_a_users_own_file_stays(copy):
    (copy / "results/tables/mine.csv").write_text("mine")
    before = tables(copy)
    run(copy, "targets", "preprocess", "--config", "only=[labelled]")
    assert tables(copy) == before
    printed = run(copy, "--config", "only=[labelled]")
    assert "Removed results/tables/leaderboard.md" in printed
    assert not {"scores_texts.csv", "leaderboard.md"} & tables(copy).keys()
    assert "mine.csv" in tables(copy)
    reference.update(copy / "reference", copy / "results")
    assert {path.name for path in copy.glob("reference/tables/*.csv")} == {
        name for name in tables(copy) if name.endswith(".csv") and name.count(".") == 1
    } - {"mine.csv"}


def test_every_target_is_listed_with_what_it_makes(finished):
    listed = run(finished, "targets", "--quiet")
    for target in ("study", "benchmarks", "units", "pages", "mirror"):
        assert re.search(rf"^{target} +\S+ ", listed, re.MULTILINE)


@pytest.mark.parametrize(("arguments", "cores"), [([], None), (["--profile", "profiles/slurm"], 8)])
def test_the_slurm_profile_keeps_its_cores(arguments, cores):
    script = "import sys, snakemake.cli; print(snakemake.cli.parse_args(sys.argv[1:])[1].cores)"
    command = [sys.executable, "-c", script, "-n", "--executor", "local", *arguments]
    printed = subprocess.check_output(command, cwd=ROOT)
    assert int(printed) == (cores or available_cpu_count())


def test_a_wrong_key_stops_the_run_with_its_name(finished, tmp_path):
    assert "seedz: unknown key" in run(finished, "--config", "seedz=3", ok=False)
    assert "would drop a=1" in run(finished, "--config", "a=1", "--config", "seeds=3", ok=False)
    (tmp_path / "a.yaml").write_text("segmenters: {c98: null}")
    assert "unknown entry 'c98'" in run(finished, command=[*TINY, tmp_path / "a.yaml"], ok=False)


def test_a_corpus_of_one_document_gets_no_scores_that_are_said_to_be_tuned(tmp_path):
    for path in sorted(lay_out(tmp_path).glob("texts/*"))[1:]:
        path.unlink()
    run(tmp_path, "results/tables/scores_texts.md")
    table = (tmp_path / "results/tables/scores_texts.md").read_text()
    assert "No tuning: Exact" in table and "Tuned" not in table and "\\*" not in table


def test_a_damaged_intermediate_is_named_and_a_deleted_one_is_rebuilt_when_needed(copy):
    expected = tables(copy)
    (copy / C99).write_bytes((copy / C99).read_bytes()[:-9])
    assert f"{C99} is damaged" in run(copy, ok=False)
    (copy / C99).unlink()
    (copy / "results/tables/summary.csv").unlink()
    run(copy, "results/tables/summary.csv")
    assert (copy / C99).exists() and tables(copy) == expected


@pytest.mark.parametrize(
    ("name", "lines"), [("estimates/benchmarks/texts.csv", 40), ("tables/leaderboard.html", 5)]
)
def test_a_file_that_lost_its_last_rows_is_named_and_not_published(copy, name, lines):
    path = copy / "results" / name
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:lines]))
    target = "results/report.html" if "tables" in name else "results/tables/scores_texts.csv"
    assert f"{name} is damaged" in run(copy, target, ok=False)


def test_a_full_disk_gives_a_clear_error_and_no_partial_file(copy):
    (copy / "texts/large.ref").write_text(random.Random(0).randbytes(200_000).hex())

    def allow_small_files_only():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    assert "free space" in run(copy, "preprocess", ok=False, preexec_fn=allow_small_files_only)
    assert not (copy / "results/data/texts.json.gz").exists()
    assert not list(copy.rglob("*.part"))


def test_six_kills_change_nothing_on_two_cores_in_an_odd_folder_and_locale(finished, tmp_path):
    folder, rng = lay_out(tmp_path / "mon étude 1"), random.Random(0)
    locale, environment = {"LC_ALL": "C"}, tmp_path / "My Drive (it's old)"
    environment.symlink_to(sys.prefix)
    command = [environment / Path(sys.executable).relative_to(sys.prefix), *TINY[1:]]
    for _ in range(6):
        with subprocess.Popen(
            [*command, "--cores", "2"],
            cwd=folder,
            env=os.environ | locale,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        ) as process:
            assert any(b" done: " in line for line in process.stdout), "the run ended too soon"
            time.sleep(rng.uniform(0, 1.1))
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    run(folder, "--cores", "2", command=command, env=locale)
    assert tables(folder) == tables(finished)


SLOW = """
import os, time
from pathlib import Path

def cut(units, count, step):
    if step == 3 and os.getenv("TOPICSEG_RUN"):
        Path(os.environ["SIGNALS"], "started").write_text(str(os.getpid()))
        while not Path(os.environ["SIGNALS"], "go").exists():
            time.sleep(0.05)
    return list(range(step, len(units), step))
"""


def test_a_job_that_outlives_its_run_writes_nothing_over_the_next_runs(tmp_path):
    target, signals = "results/predictions/texts/slow.json.gz", {"SIGNALS": str(tmp_path)}
    entry = {"function": "slow:cut", "params": {"step": 3}}
    folder = lay_out(tmp_path / "study", segmenters={"slow": entry})
    (folder / "slow.py").write_text(SLOW)
    with subprocess.Popen(
        [*TINY[:3], target, *TINY[3:]],
        cwd=folder,
        env=os.environ | signals,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as first:
        while not (tmp_path / "started").exists() and first.poll() is None:
            time.sleep(0.05)
        first.kill()
        try:
            run(folder, target, "--config", "segmenters={slow: {params: {step: 5}}}")
        finally:
            (tmp_path / "go").touch()
        assert b"stopped without writing" in first.stdout.read()  # which waits for the job's end
    assert Predictions.load(folder / target).test[0][0].own[:2] == [5, 10]


def test_nested_values_on_the_command_line_have_their_types(finished):
    same = "controlled={words: 330000, rates: [0.05, 0.15, 0.3]}", "figures={methods: null}"
    other = "segmenters={c99: {params: {mask: 5}}, random: {seeded: True}}"
    assert stale(finished, "--config", *same, other) == {C99}


def test_snakemake_still_has_what_we_use_of_its_internals(copy):
    with (copy / "Snakefile").open("a") as rules:
        rules.write(
            "\nonsuccess:\n    print('found', internals.is_planning(workflow), "
            "workflow.scheduler.job_rate_limiter, len(internals.config_files(workflow)))\n"
        )
    (copy / C99).unlink()
    printed = run(copy, C99, "--verbose")
    assert "found True None 3" in printed and "rule find_cuts:" in printed


def test_a_second_run_at_the_same_time_is_refused(tmp_path):
    folder = lay_out(tmp_path)
    with subprocess.Popen(
        TINY, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, start_new_session=True
    ) as first:
        assert any(b" done: " in line for line in first.stdout)
        os.killpg(first.pid, signal.SIGSTOP)
        try:
            assert "another run is using this folder" in run(folder, ok=False)
        finally:
            os.killpg(first.pid, signal.SIGKILL)


@pytest.mark.parametrize(
    ("target", "choice", "expected"),
    [
        ("tables/scores_wiki50.md", "{}", {("wiki50", m) for m in ("c99", "treeseg", "transeg")}),
        ("figures/caillet_figure_1.png", "{}", set()),
        ("estimates/benchmarks/wiki50/c99.csv", "{}", {("wiki50", "c99")}),
        ("figures/benchmark_curves.pdf", "{methods: [u00], corpora: [talks]}", {("talks", "u00")}),
    ],
)
def test_a_table_or_a_figure_plans_only_what_it_shows(tmp_path, target, choice, expected):
    arguments = f"results/{target}", "--config", f"figures={choice}"
    paths = planned(lay_out(tmp_path), *arguments, command=SNAKEMAKE)
    run_on = set(re.findall(r"predictions/(\w+)/(\w+)", " ".join(paths)))
    assert run_on >= expected and {d for d, _ in run_on} == {d for d, _ in expected}
    assert run_on == expected or target.startswith("tables")


def test_a_laid_out_folder_has_the_committed_numbers_to_redraw(tmp_path):
    assert planned(lay_out(tmp_path), "redraw", command=SNAKEMAKE) == {"results/redrawn"}
