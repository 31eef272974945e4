"""A study small enough to run many times, laid out as a user would have it."""

import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import yaml
from samples import sections

from topicseg.cli.study import study

ROOT = Path(__file__).parents[1]
SNAKEMAKE = [sys.executable, "-m", "snakemake"]
TINY = [*SNAKEMAKE, "--configfile", "tiny.yaml"]
_KEPT = {"segmenters": ("c99", "u00", "random"), "finders": ("bow_cem",)}


def choi_text(seed):
    return "".join(
        "==========\n" + "\n".join(part) + "\n" for part in sections((9, 5 + seed, 7), seed=seed)
    )


def lay_out(folder, **changes):
    study(folder, demo=False)
    (folder / "texts").mkdir()
    for seed in range(5):
        (folder / "texts" / f"é {seed}.ref").write_text(choi_text(seed))
    records = ({"text": s, "label": i} for i, part in enumerate(sections()) for s in part)
    (folder / "labelled.jsonl").write_text("\n".join(map(json.dumps, records)))
    built_in = yaml.safe_load((ROOT / "config.yaml").read_bytes())
    config = {key: {n: None for n in built_in[key] if n not in kept} for key, kept in _KEPT.items()}
    config |= {
        "only": ["texts", "labelled"],
        "seeds": 3,
        "corpora": {
            "texts": {
                "reader": "choi",
                "path": "texts",
                "language": "en",
                "experiments": ["benchmarks"],
            }
        },
        "collections": {
            "labelled": {"reader": "jsonl", "path": "labelled.jsonl", "language": "en"}
        },
    }
    (folder / "tiny.yaml").write_text(yaml.safe_dump(config | changes))
    return folder


def run(folder, *arguments, command=TINY, ok=True, env=(), **options):
    done = subprocess.run(
        [*command[:3], *arguments, *command[3:]],
        cwd=folder,
        env=os.environ | dict(env),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        **options,
    )
    assert (done.returncode == 0) == ok, done.stdout
    assert "Traceback" not in done.stdout, done.stdout
    return done.stdout


def planned(folder, *arguments, **options):
    """The files that a run would write again."""
    lines = re.findall(r"^\s+output: (.*)", run(folder, "-n", *arguments, **options), re.MULTILINE)
    return {path for line in lines for path in line.split(", ")}


def stale(folder, *arguments, **options):
    """The predictions and data among them."""
    paths = planned(folder, *arguments, **options)
    return {path for path in paths if re.match(r"results/(predictions|data|counts)/", path)}


def tables(folder):
    return {path.name: path.read_bytes() for path in (folder / "results/tables").glob("[!.]*")}


def summary(path):
    rows = csv.DictReader(path.read_text("utf-8").splitlines())
    return {
        (r["experiment"], r["corpus"], r["method"], r["metric"]): float(r["mean"]) for r in rows
    }
