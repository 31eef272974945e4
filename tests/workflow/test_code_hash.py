"""Which edits rerun a job: those to its code, and to the files that a user's function reads."""

import os
import re
import shutil
import subprocess
import sys
import time
from importlib.util import module_from_spec, spec_from_file_location
from itertools import groupby
from pathlib import Path

import pytest
from tiny_study import ROOT

from topicseg import TopicsegError
from topicseg.study.runtime.code_hash import code_hash
from topicseg.study.runtime.watched_files import planned_version

SCRIPTS = ROOT / "workflow/scripts"
JOBS = {
    "c99": ["predict/find_cuts.py", "topicseg.segmenters.c99"],
    "u00": ["predict/find_cuts.py", "topicseg.segmenters.u00"],
    "default": ["predict/find_cuts.py", "topicseg.segmenters.default"],
    "mine": ["predict/find_cuts.py", "my_method"],
    "wrapper": ["predict/find_cuts.py", "my_wrapper"],
    "embed": ["vectors/embed.py"],
    "score": ["score/score_cuts.py"],
}
USERS_FILES = {
    "my_method.py": "from helpers.deep import cut\n",
    "my_wrapper.py": "import topicseg\n",
    "helpers/__init__.py": "",
    "helpers/deep/__init__.py": "from .cutting import cut\n",
    "helpers/deep/cutting.py": "def cut(units, count):\n    from ..sizes import STEP\n",
    "helpers/sizes.py": "STEP = 8\n",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("code")
    shutil.copytree(ROOT / "src/topicseg", folder / "topicseg")
    for name, text in USERS_FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    sys.path.append(str(folder))
    yield folder, hashes(folder)
    sys.path.remove(str(folder))


def hashes(folder):
    """From the folder's own copy of the module, loaded afresh so that it remembers no file."""
    spec = spec_from_file_location("copy", folder / "topicseg/study/runtime/code_hash.py")
    spec.loader.exec_module(module := module_from_spec(spec))
    return {job: module.code_hash(SCRIPTS / script, *rest) for job, (script, *rest) in JOBS.items()}


@pytest.mark.parametrize(
    ("name", "added", "changed"),
    [
        ("helpers/sizes.py", "STEP += 1", "mine"),
        ("helpers/__init__.py", "print()", "mine"),
        ("topicseg/segmenters/c99.py", "if True:\n    MAX_UNITS = 5", "c99 wrapper"),
        ("topicseg/segmenters/default/weights.npz", "x", "default wrapper"),
        ("topicseg/segmenters/u00.py", "NEW = 1", "u00 wrapper"),
        ("topicseg/metrics/linear.py", "NEW = 1", "score wrapper"),
        ("topicseg/text/terms.py", "np.seterr()", "c99 u00 default mine wrapper"),
        ("topicseg/segmenters/base.py", "# a comment", ""),
    ],
)
def test_an_edit_changes_the_jobs_that_import_it(folder, name, added, changed):
    folder, before = folder
    original = (folder / name).read_bytes()
    (folder / name).write_bytes(original + added.encode())
    try:
        after = hashes(folder)
    finally:
        (folder / name).write_bytes(original)
    assert {job for job in JOBS if after[job] != before[job]} == set(changed.split())


def test_docstrings_do_not_count_and_other_strings_do(tmp_path):
    found = []
    for number, body in enumerate(["return 'a'", "'Docs.'; return 'a'", "return 'b'"]):
        (tmp_path / str(number)).mkdir()
        (script := tmp_path / f"{number}/job.py").write_text(f"def f(): {body}")
        found.append(code_hash(script))
    assert found[0] == found[1] != found[2]


@pytest.mark.parametrize("module", ["topicseg.segmenters.gone", "no_such_module"])
def test_a_module_that_cannot_be_found_is_an_error(module):
    with pytest.raises(TopicsegError, match=f"{module} cannot be found"):
        code_hash(SCRIPTS / "predict/find_cuts.py", module)


@pytest.mark.parametrize("stage", sorted(path.name for path in SCRIPTS.iterdir()))
def test_each_rule_hashes_its_own_script_and_the_stage_has_one_name(stage):
    rules = (ROOT / f"workflow/rules/{stage}.smk").read_text("utf-8")
    run = re.findall(r'"\.\./scripts/(.*)"', rules)
    downloads = ("data/fetch_source.py", "data/mirror.py")  # their checksums say what they give
    # A rule made by `use rule` hashes the script of the rule before it, and names none of its own.
    hashed = [script for script, _ in groupby(re.findall(r'code_of\(\s*"(.*?)"', rules))]
    assert hashed == [x for x in run if x not in downloads]
    assert set(run) == {f"{stage}/{path.name}" for path in (SCRIPTS / stage).glob("*.py")}
    training = {"train": "training", "holdout": "training/holdout", "neural": "training/neural"}
    package = training.get(stage, f"study/{stage}")
    assert (ROOT / "src/topicseg" / package / "__init__.py").exists()


JOB = """
import sys
from pathlib import Path
from types import SimpleNamespace as Namespace
from topicseg.study.runtime.watched_files import watch

params = Namespace(files={"timing": sys.argv[1], "results": "results"})
snakemake = Namespace(params=params, input=["input.txt"], output=["results/output"])
watch(snakemake, {"model": ["set/model.bin", "set/all", "/"]})
Path("input.txt").read_text()
import own.method
getattr(own.method, "cut", dict)()
Path("results").mkdir(exist_ok=True)
Path("results/output").touch()
"""
READER = """
import importlib, json, os, sqlite3, subprocess, tempfile
from pathlib import Path

HERE, LANGUAGE = Path(__file__).parent, "en"
(HERE / "beside.json").read_text()
open("weights.json").read()
open(f"deep/{LANGUAGE}/built.txt").read()
[path.read_text() for path in Path("rules").glob("*.txt")]
importlib.import_module("plug" + LANGUAGE)
sqlite3.connect(LANGUAGE + ".db").close()
subprocess.run(f"cat {LANGUAGE}.list > {LANGUAGE}.out", shell=True)
open(LANGUAGE + ".out").read()
os.path.exists("optional.json")
UNSEEN = Path("models") / "net.onnx"
(Path("encoder") / "config.json").read_text()
"results/summary.csv".strip(".")
NO_NAMES = ["", "..", "\\0", "PROMPT"]

print("called", file=open(HERE / "calls.log", "a"))
with tempfile.TemporaryDirectory() as scratch:
    Path(scratch, "part").write_text("a")
    Path(scratch, "part").read_text()
""".replace("PROMPT", "a long prompt " * 30)
CACHER = """
import os, sys

def cut():
    global LEFT_OPEN
    open("cache.txt").read()
    if sys.argv[1] != "reader":
        with open("scratch", "w") as scratch:
            scratch.write(sys.argv[1])
        os.replace("scratch", "cache.txt")
        LEFT_OPEN = open("answers.txt", "a+")
        LEFT_OPEN.write("more")
"""
SAVES_AT_EXIT = """
import atexit, pathlib

CACHE = pathlib.Path("cache.txt")
atexit.register(CACHE.write_text, CACHE.read_text() + "more")
"""
READ = [
    *("own/beside.json", "weights.json", "deep/en/built.txt", "rules/a.txt", "plugen.py", "en.db"),
    *("en.list", "models/net.onnx", "encoder/config.json", "encoder/weights.bin"),
    *("set/model.bin", "set/all/part.bin"),
]


def write(name, text):
    time.sleep(0.02)  # the clock of files is coarse
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def version(job="job"):
    return planned_version(job)


def run_job(job="job"):
    """Run a job as Snakemake does, which then writes its timing."""
    done = subprocess.run([sys.executable, "-c", JOB, job], capture_output=True, text=True)
    assert not done.stderr
    Path(job).write_text("timing")


@pytest.fixture(scope="module")
def after_reading(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reading")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for name in (*READ, "input.txt", "results/summary.csv"):
            write(name, "")
        write("own/method.py", READER)
        run_job()
    return folder


@pytest.mark.parametrize("name", [*READ, "rules/new.txt", "optional.json"])
def test_a_file_that_a_function_reads_counts_by_its_content(after_reading, monkeypatch, name):
    monkeypatch.chdir(after_reading)
    assert version() == 0
    write(name, "1")
    os.utime(name, (1000, 1000))
    edited = version()
    write(name, "") if name in READ else Path(name).unlink()
    assert (edited, version()) == (1, 0)


@pytest.mark.parametrize(
    "name", ["own/calls.log", "notes.txt", "input.txt", "results/summary.csv", "plugen.py"]
)
def test_a_log_another_file_or_a_comment_reruns_nothing(after_reading, monkeypatch, name):
    monkeypatch.chdir(after_reading)
    write(name, "# changed")
    assert version() == 0


def test_a_log_beside_a_users_module_is_no_part_of_its_code(tmp_path):
    for name in "ab":
        write(tmp_path / name / "calls.log", name)
        write(tmp_path / name / "job.py", "open('calls.log', 'a')")
    assert code_hash(tmp_path / "a/job.py") == code_hash(tmp_path / "b/job.py")


def test_a_shared_cache_reruns_its_jobs_only_when_the_user_changes_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"own/method.py": CACHER, "cache.txt": "", "input.txt": ""}.items():
        write(name, text)
    jobs = ("reader", "first", "second")
    for job in jobs:
        run_job(job)
    assert set(map(version, jobs)) == {0}
    write("cache.txt", "corrected")
    assert set(map(version, jobs)) == {1}
    for job in reversed(jobs):
        run_job(job)
    assert set(map(version, jobs)) == {1}
    Path("cache.txt").unlink()
    assert version("reader") == 2


def test_a_cache_that_any_import_of_the_module_writes_reruns_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"own/method.py": SAVES_AT_EXIT, "cache.txt": "", "input.txt": ""}.items():
        write(name, text)
    run_job()
    subprocess.run([sys.executable, "own/method.py"], check=True)  # as a check of the config does
    assert version() == 0


def test_a_job_that_failed_runs_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("input.txt", "")
    write("own/method.py", "raise SystemExit")
    run_job()
    assert version() == 1


def test_a_file_that_changes_while_the_job_runs_reruns_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("own/method.py", "open('weights.json').read(); print(flush=True); input()")
    for name in ("weights.json", "input.txt"):
        write(name, "")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", JOB, "job"], **pipes) as job:
        job.stdout.readline()
        write("weights.json", "1")
        job.communicate(b"\n")
    assert version() == 1
