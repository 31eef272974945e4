# What all stages share: the checked config, the paths of their files, and a few helpers.
import os
import re
import sys
from functools import cache
from pathlib import Path

from topicseg.core.errors import TopicsegError
from topicseg.study.config import params as job_params
from topicseg.study.config.dependencies import LEXICON_SOURCES, MODEL, PARSED, PIPELINES
from topicseg.study.config.dependencies import Dependencies, background_corpora
from topicseg.study.config.dependencies import fetch_optional_sources, without_failed_sources
from topicseg.study.config.outputs import Outputs
from topicseg.study.config.plan import BOARD, WHOLE_BOARD, Plan
from topicseg.study.config.unused import refuse_dropped_arguments
from topicseg.study.config.validation import check_dropped, doubts, validate
from topicseg.study.runtime import snakemake_internals as internals
from topicseg.study.runtime.code_hash import code_hash
from topicseg.study.runtime.environment import prepare_environment
from topicseg.study.runtime.job import begin_run, records_stamp
from topicseg.study.runtime.user_code import module_of
from topicseg.study.runtime.watched_files import planned_version
from topicseg.study.setup import CONTROLLED

prepare_environment()
internals.make_python_safe_for_the_shell()
internals.type_command_line_values(workflow, config)
try:
    refuse_dropped_arguments(sys.argv[1:])
    settings = without_failed_sources(validate(config, trains=TRAINS))
    check_dropped(config, internals.config_files(workflow))
except TopicsegError as error:
    sys.exit(f"Error in the config: {error}")
for doubt in doubts(settings):
    print(f"Warning: {doubt}", file=sys.stderr)

plan = Plan(settings)
dependencies = Dependencies(plan)
TEMPLATES = ROOT / "workflow/report"
outputs = Outputs(plan)
planned_once = cache(planned_version)  # Snakemake asks again when other jobs have already run

OUT = os.path.normpath(settings.results)
STAMP = records_stamp(OUT)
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
FITTED = OUT + "/fitted/{method}.pickle"
# `methods` is empty for all of an experiment's methods, or names a few, as in "/c99+u00".
SCORES = OUT + "/scores/{experiment}/{dataset}{methods}.npz"
ESTIMATES = OUT + "/estimates/{experiment}/{dataset}{methods}.csv"
EFFECTS = OUT + "/effects/{experiment}/{dataset}{methods}.csv"
OVERALL_ESTIMATES = OUT + "/estimates/{experiment}.csv"
OVERALL_EFFECTS = OUT + "/effects/{experiment}.csv"
CUT_DATASETS = sorted({d for d, _ in plan.pairs("cuts") if not d.endswith(CONTROLLED)})


wildcard_constraints:
    dataset=r"[\w.-]+",
    experiment=r"[\w-]+",
    method=r"[\w-]+",
    methods=r"(/[\w+-]+)?",


def begin():
    begin_run(OUT)
    fetch_optional_sources(settings, internals.sources_to_fetch(workflow))
    internals.lift_rate_limit(workflow)
    internals.shorten_progress(workflow, logger)


def one_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


def code_of(script, modules=lambda wildcards: ()):
    """Return a rule's parameter `code`, which reruns a job when the code that it uses changes."""
    path = ROOT / "workflow/scripts" / script
    return lambda wildcards: code_hash(path, *modules(wildcards)) + STAMP.read_text()


def files_read(job, wildcards, users_code):
    """Return a rule's parameter `files`, which changes with the files that the user's code read."""
    if not users_code:
        return None
    timing = timing_of(job.format(**wildcards))
    version = planned_once(timing) if internals.is_planning(workflow) else None
    return {"timing": timing, "results": OUT, "version": version}


def log_of(name):
    return f"{OUT}/logs/{name}.log"


def timing_of(name):
    return f"{OUT}/timings/{name}.tsv"
