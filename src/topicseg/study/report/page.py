"""The study as two self-contained pages: a report that answers, and an appendix with the rest."""

import csv
import os
import platform
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jinja2 import Environment

from topicseg.study.report.glossary import Glossary
from topicseg.study.report.section import table_item
from topicseg.study.report.table import Table
from topicseg.study.setup import Setup

_PACKAGES = "topicseg snakemake numpy scipy scikit-learn spacy onnxruntime pystemmer matplotlib"
_RIVALS_PACKAGES = "ruptures tomotopy umap-learn"


def _cost_table(timings: Iterable[Path]) -> Table:
    """Tabulate the costs from Snakemake's `benchmark` files, one folder for each rule."""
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
    return Table(caption, ["Rule", "Jobs", "Total, s", "Longest, s", "Peak memory, MB"], rows)


def provenance(
    seeds: Mapping[str, int], sources: Mapping[str, Any], timings: Iterable[Path]
) -> dict[str, Any]:
    versions = [
        ["Python", platform.python_version()],
        *([p, version(p)] for p in f"{_PACKAGES} {_RIVALS_PACKAGES}".split()),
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
    tables = {
        "versions": Table("Versions.", ["Software", "Version"], versions),
        "seeds": Table("Seeds.", ["Use", "Seeds"], drawn),
        "checksums": Table("Sources.", ["Source", "Credit", "Licence", "SHA-256"], checksums),
        "cost": _cost_table(timings),
    }
    items = {name: table_item(name, table) for name, table in tables.items() if table.rows}
    heading = {"title": "Sources and costs", "introduction": "What this run used and cost."}
    return {**heading, "name": "provenance", "folded": True, "tables": items, "figures": {}}


def section_of(
    name: str, tables: Mapping[str, Any] | None, figures: Mapping[str, Any] | None
) -> dict[str, Any]:
    """Join what an experiment's two jobs stored into one section."""
    section = {**(figures or {}), **(tables or {}), "name": name}
    for kind, stored in (("tables", tables), ("figures", figures)):
        section[kind] = {item["name"]: item for item in stored["items"]} if stored else {}
    return section


def _words(tables: Iterable[Mapping[str, Any]], figures: Iterable[Mapping[str, Any]] = ()) -> str:
    texts = [figure["caption"] for figure in figures]
    for table in tables:
        texts += [
            table["caption"],
            *table["header"],
            *(c["text"] for r in table["rows"] for c in r),
        ]
    return " ".join(texts)


def _page_of(section: Mapping[str, Any], item: Mapping[str, Any]) -> str:
    return "appendix" if section["folded"] or item.get("folded") else "report"


def render(
    template: Path, page: str, sections: Sequence[Mapping[str, Any]], setup: Setup, notice: str = ""
) -> str:
    """Render "report" or "appendix". Each item is on one of them, and the report links all."""
    glossary, shown, places = Glossary(setup), [], {}
    for section in sections:
        parts: dict[str, Any] = {"linked": []}
        for kind, prefix in (("figures", "figure-"), ("tables", "")):
            parts[kind] = [x for x in section[kind].values() if _page_of(section, x) == page]
            for name, item in section[kind].items():
                place = f"{_page_of(section, item)}.html".removeprefix(f"{page}.html")
                places[prefix + name] = f"{place}#{prefix}{name}"
                if place and page == "report":
                    parts["linked"].append(
                        {"kind": kind, "name": name, "href": places[prefix + name]}
                    )
        words = f"{section['introduction']} {_words(parts['tables'], parts['figures'])}"
        shown.append({**section, **parts, "terms": list(glossary.new_in(words))})
    left_out = sorted({name for section in sections for name in section.get("left_out", ())})
    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(template.read_text("utf-8")).render(
        page=page, sections=shown, places=places, left_out=left_out, notice=notice
    )
