"""Which edits change the hash of a job's code."""

import re
import shutil
import sys
from importlib.util import module_from_spec, spec_from_file_location

import pytest
from tiny_study import ROOT

from topicseg import TopicsegError
from topicseg.study.runtime.code_hash import code_hash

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
        ("topicseg/features/vocabulary_size.py", "_LONG_TEXT = 1", "u00 wrapper"),
        ("topicseg/metrics/linear.py", "NEW = 1", "score wrapper"),
        ("topicseg/text/terms.py", "np.seterr()", "c99 u00 default mine wrapper score"),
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
    assert re.findall(r'code_of\(\s*"(.*?)"', rules) == [x for x in run if x not in downloads]
    assert set(run) == {f"{stage}/{path.name}" for path in (SCRIPTS / stage).glob("*.py")}
    assert (ROOT / "src/topicseg/study" / stage).is_dir()
