"""Which edits change a job's fingerprint."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from tiny_study import ROOT

from topicseg import TopicsegError
from topicseg.study.fingerprint import fingerprint

JOBS = {
    "c99": ["find_cuts", "topicseg.segmenters.c99"],
    "u00": ["find_cuts", "topicseg.segmenters.u00"],
    "default": ["find_cuts", "topicseg.segmenters.default"],
    "finder": ["find_themes", "topicseg.finders.default"],
    "mine": ["find_cuts", "my_method"],
    "embed": ["embed"],
    "score": ["score_cuts"],
}
SEGMENTERS = {"c99", "u00", "default", "mine"}
SCRIPT = f"""
import json, pathlib
from topicseg.study.fingerprint import fingerprint
scripts = pathlib.Path({str(ROOT / "workflow/scripts")!r})
print(json.dumps({{j: fingerprint(scripts / f"{{s}}.py", *m) for j, (s, *m) in {JOBS!r}.items()}}))
"""


def fingerprints(folder, script=SCRIPT):
    environment = os.environ | {"PYTHONPATH": str(folder)}
    return json.loads(
        subprocess.check_output([sys.executable, "-c", script], cwd=folder, env=environment)
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("code")
    shutil.copytree(ROOT / "src/topicseg", folder / "topicseg")
    files = {
        "my_method.py": "from helpers.deep import cut\n",
        "helpers/__init__.py": "",
        "helpers/deep/__init__.py": "from .cutting import cut\n",
        "helpers/deep/cutting.py": "def cut(units, count):\n    from ..sizes import STEP\n",
        "helpers/sizes.py": "STEP = 8\n",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return folder, fingerprints(folder)


@pytest.mark.parametrize(
    ("name", "old", "new", "changed"),
    [
        ("helpers/sizes.py", "8", "9", {"mine"}),
        ("topicseg/segmenters/default/scores.py", "", "EDITED = 1\n", {"default"}),
        ("topicseg/segmenters/default/weights.npz", "", "x", {"default"}),
        ("topicseg/features/word_vectors/word_vectors.npz", "", "x", {"default", "finder"}),
        ("topicseg/segmenters/_search/scale.py", "= 200", "= 201", {"u00"}),
        ("topicseg/segmenters/_search/analysis.py", "", "# a comment\n", set()),
        ("topicseg/methods.py", "", "NEW = 1\n", set()),
        ("topicseg/metrics/boundaries.py", "", "def new():\n    pass\n", set()),
        ("topicseg/metrics/boundaries.py", "near / 2", "near / 3", {"score"}),
        ("topicseg/text/terms.py", "len(word) < 2", "len(word) < 3", SEGMENTERS),
    ],
)
def test_an_edit_changes_the_jobs_that_reach_it(folder, name, old, new, changed):
    folder, before = folder
    original = (folder / name).read_bytes()
    assert old.encode() in original
    edited = original.replace(old.encode(), new.encode()) if old else original + new.encode()
    (folder / name).write_bytes(edited)
    try:
        after = fingerprints(folder)
    finally:
        (folder / name).write_bytes(original)
    # Scoring and the user's finders share a module with segmenters, so they may follow those.
    found = {job for job in JOBS if after[job] != before[job]}
    assert found - ({"finder", "score"} if changed == SEGMENTERS else set()) == changed


@pytest.mark.parametrize("module", ["topicseg.segmenters.gone", "no_such_module"])
def test_a_module_that_cannot_be_found_is_an_error(module):
    with pytest.raises(TopicsegError, match=f"{module} cannot be found"):
        fingerprint(ROOT / "workflow/scripts/find_cuts.py", module)


def test_a_remembered_fingerprint_follows_an_edit_that_keeps_the_date(folder):
    root, before = folder
    script = SCRIPT.replace("import fingerprint", "import remembered_fingerprint").replace(
        "fingerprint(scripts", "remembered_fingerprint(pathlib.Path('kept'), scripts"
    )
    path = root / "topicseg/segmenters/u00.py"
    text, dates = path.read_text("utf-8"), path.stat()
    assert fingerprints(root, script) == before and len(list(root.glob("kept/*"))) == len(JOBS) - 1
    try:
        path.write_text(text.replace("= 400", "= 401"), "utf-8")
        os.utime(path, ns=(dates.st_atime_ns, dates.st_mtime_ns))
        assert {job for job, new in fingerprints(root, script).items() if new != before[job]} == {
            "u00"
        }
    finally:
        path.write_text(text, "utf-8")
