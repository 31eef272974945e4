import gc
import os
import re
import sys
from pathlib import Path

import snakemake.benchmark

gc.set_threshold(100_000)  # planning makes millions of small objects, and keeps nearly all

from topicseg.errors import TopicsegError
from topicseg.study import ledger
from topicseg.study.jobs import Jobs
from topicseg.study.left_out import reason_left_out
from topicseg.study.lock import hold_folder
from topicseg.study.needs import LEXICON_SOURCES, MODEL, PARSED, PIPELINES, Needs, lenders
from topicseg.study.plan import CONTROLLED, Plan
from topicseg.study.recipes import Job
from topicseg.study.rounding import avx2_environment, processor_extensions
from topicseg.study.validation import idle_settings, validate, with_own_methods

try:
    settings = validate(with_own_methods(config, workflow.config_settings.overwrite_config))
except TopicsegError as error:
    sys.exit(f"Error in the config: {error}")
for idle in idle_settings(settings):
    print(f"Warning: {idle}", file=sys.stderr)

# glibc gives large arrays back to the system at once, and each new one then costs page faults.
os.environ.update(MALLOC_MMAP_THRESHOLD_=str(2**25), MALLOC_TRIM_THRESHOLD_=str(2**28))
os.environ.update(avx2_environment(processor_extensions()))
# Sampling each job's memory twice a second, as Snakemake would, costs a tenth of a core.
snakemake.benchmark.BENCHMARK_INTERVAL_SHORT = 3

plan = Plan(settings)
needs, jobs = Needs(plan), Jobs(plan)
sections = jobs.sections
OUT = os.path.normpath(settings.results)
SOURCE = os.path.normpath(settings.resources) + "/{source}.zip"
DATASET = OUT + "/data/{dataset}.json.gz"
ORDERS = OUT + "/data/{dataset}.orders.npz"
COUNTS = OUT + "/counts/{dataset}/{terms}.npz"
SPACES = OUT + "/concepts/{dataset}/{space}.npz"
BACKGROUND = OUT + "/spaces/{background}/{kind}.npz"
LEXICON = OUT + "/lexicons/{language}.json.gz"
PARSES = OUT + "/parses/{dataset}.json.gz"
VECTORS = OUT + "/vectors/{dataset}/{kind}.npz"
CUTS = OUT + "/predictions/{dataset}/{method}.json.gz"
THEMES = OUT + "/predictions/{dataset}/{method}.npz"
SCORES = OUT + "/scores/{experiment}/{dataset}.npz"
DETAILS = OUT + "/scores/{kind}/{dataset}.json.gz"
SECTION = OUT + "/sections/{experiment}.{kind}.json.gz"
CUT_DATASETS = sorted({d for d, _ in plan.pairs("cuts") if not d.endswith(CONTROLLED)})


wildcard_constraints:
    dataset=r"[\w.-]+",
    method=r"[\w-]+",


def one_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


def job(script, recipe=jobs.plain, subfolder=""):
    """A rule takes `.file` as an input and `.params` as its parameters: see recipes.py."""
    path = Path(workflow.basedir, "workflow", "scripts", f"{script}.py")
    return Job(
        path, Path(OUT, "recipes", script, subfolder), Path(".snakemake/fingerprints"), recipe
    )


def log_of(name):
    return f"{OUT}/logs/{name}.log"


def timing_of(name):
    return f"{OUT}/timings/{name}.tsv"


def lift_rate_limit():
    """Under its limit on jobs per second, Snakemake wakes once a second for each job done so far.

    Late in the study that takes half a core. Only a cluster needs the limit.
    """
    if workflow.local_exec:
        workflow.scheduler.job_rate_limiter = None


def tell_what_was_left_out():
    for path in expand(SOURCE, source=needs.sources):
        if os.path.exists(path) and (reason := reason_left_out(path)):
            print(
                f"Left out: all that needs {path}. {reason} Delete it to try again.",
                file=sys.stderr,
            )
