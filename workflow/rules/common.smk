import os
import re
import sys
from pathlib import Path

from topicseg.errors import TopicsegError
from topicseg.methods import module_name
from topicseg.study.fingerprint import fingerprint
from topicseg.study.lock import hold_folder
from topicseg.study.plan import (
    CONTROLLED,
    EXPERIMENTS,
    LEXICON_SOURCES,
    LINEAR_EXPERIMENTS,
    MODEL,
    PIPELINES,
    THEME_EXPERIMENTS,
    Plan,
)
from topicseg.study.rounding import avx2_environment, processor_extensions
from topicseg.study.validation import validate

try:
    settings = validate(config)
except TopicsegError as error:
    sys.exit(f"Error in the config: {error}")

os.environ.update(avx2_environment(processor_extensions()))

plan = Plan(settings)
OUT = os.path.normpath(settings.results)
SOURCE = os.path.normpath(settings.resources) + "/{source}.zip"
DATASET = OUT + "/data/{dataset}.json.gz"
ORDERS = OUT + "/data/{dataset}.orders.npz"
COUNTS = OUT + "/counts/{dataset}/{terms}.npz"
SPACES = OUT + "/concepts/{dataset}/{space}.npz"
LEXICON = OUT + "/lexicons/{language}.json.gz"
PARSES = OUT + "/parses/{dataset}.json.gz"
VECTORS = OUT + "/vectors/{dataset}/{kind}.npz"
CUTS = OUT + "/predictions/{dataset}/{method}.json.gz"
THEMES = OUT + "/predictions/{dataset}/{method}.npz"
SCORES = OUT + "/scores/{experiment}/{dataset}.json.gz"
SECTION = OUT + "/sections/{experiment}.json.gz"


wildcard_constraints:
    dataset=r"[\w.-]+",
    method=r"[\w-]+",


def one_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


def code(script, *modules):
    """As a parameter, this reruns a job when library code that it uses changes."""
    return fingerprint(Path(workflow.basedir, "workflow", "scripts", f"{script}.py"), *modules)


def log_of(job):
    return f"{OUT}/logs/{job}.log"


def timing_of(job):
    return f"{OUT}/timings/{job}.tsv"
