"""The whole study as one self-contained page."""

import csv
import os
import platform
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jinja2 import Environment

from topicseg.report.table import Table

_PACKAGES = "topicseg snakemake numpy scipy scikit-learn spacy onnxruntime pystemmer matplotlib"


def _cost_table(timings: Iterable[Path]) -> Table:
    """From the files that Snakemake's `benchmark` writes, one folder for each rule."""
    jobs = defaultdict(list)
    for path in sorted(timings):
        for row in csv.DictReader(path.read_text().splitlines(), delimiter="\t"):
            memory = row.get("max_rss") or ""
            if memory.replace(".", "").isdigit():
                jobs[path.parent.name].append((float(row["s"]), float(memory)))
    jobs["all"] = [job for rule in jobs.values() for job in rule]
    rows = []
    for rule, costs in jobs.items():
        seconds, megabytes = zip(*costs or [(0, 0)], strict=True)
        figures = (len(costs), sum(seconds), max(seconds), max(megabytes))
        rows.append([rule, *(f"{figure:.0f}" for figure in figures)])
    caption = (
        f"Run times of the jobs, one thread each, on {os.cpu_count()} {platform.machine()} cores."
    )
    return Table(
        "cost", caption, ["Rule", "Jobs", "Total, s", "Longest, s", "Peak memory, MB"], rows
    )


def provenance(
    seeds: Mapping[str, int], sources: Mapping[str, Any], timings: Iterable[Path]
) -> dict[str, Any]:
    versions = [
        ["Python", platform.python_version()],
        *([p, version(p)] for p in _PACKAGES.split()),
    ]
    checksums = [
        [
            name,
            source["credit"],
            source["licence"],
            " ".join(source["sha256"].values()) or source["digest"],
        ]
        for name, source in sources.items()
    ]
    drawn = [[use, f"0 to {count - 1}"] for use, count in seeds.items()]
    tables = [
        Table("versions", "Versions.", ["Software", "Version"], versions),
        Table("seeds", "Seeds.", ["Use", "Seeds"], drawn),
        Table("checksums", "Sources.", ["Source", "Credit", "Licence", "SHA-256"], checksums),
        _cost_table(timings),
    ]
    items = [asdict(table) for table in tables if table.rows]
    return {"title": "Provenance", "introduction": "What this run used and cost.", "items": items}


def render(template: Path, sections: Iterable[Mapping[str, Any]]) -> str:
    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(template.read_text("utf-8")).render(sections=list(sections))
