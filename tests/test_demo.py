"""The two runs that the docs promise: the demo, and a researcher's own corpus and method."""

import csv
import re

import pytest
from samples import sections
from tiny_study import ROOT, SNAKEMAKE, run

from topicseg.cli.study import study


def summary(path):
    rows = csv.DictReader(path.read_text("utf-8").splitlines())
    return {
        (r["experiment"], r["corpus"], r["method"], r["metric"]): float(r["mean"]) for r in rows
    }


def test_the_demo_runs_with_no_download(tmp_path):
    study(tmp_path, demo=False)
    command = [*SNAKEMAKE, "--configfile", "workflow/demo.yaml"]
    run(tmp_path, command=command, env={"TOPICSEG_MIRROR": ""})
    assert not (tmp_path / "resources").exists()
    scores = summary(tmp_path / "results/demo/tables/summary.csv")
    themes = {
        key[2]: x for key, x in scores.items() if key[0] == "themes" and key[3] == "micro_precision"
    }
    assert themes["topicseg"] > themes["bow_cem"] > themes["majority"]
    pk = {key[2]: x for key, x in scores.items() if key[0] == "benchmarks" and key[3] == "pk"}
    assert pk["topicseg"] < pk["no_boundary"] - 10
    page = (tmp_path / "results/demo/report.html").read_text("utf-8")
    assert re.findall(r'<figure id="(\w+)"', page)[0] == "claims"
    assert {link[:1] for link in re.findall(r'(?:src|href)="(?!data:)([^"]*)', page)} == {"#"}


def test_the_documented_corpus_and_segmenter(tmp_path):
    study(tmp_path, demo=False)
    blocks = dict(
        re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/extending.md").read_text("utf-8"), re.S)
    )
    dropped = "c99_lsa transeg transeg_printed texttiling u00 bayesseg topicseg_embeddings random"
    (tmp_path / "mine.yaml").write_text(
        blocks["yaml"] + "".join(f"  {n}: null\n" for n in dropped.split())
    )
    (tmp_path / "my_method.py").write_text(blocks["python"])
    (tmp_path / "reports").mkdir()
    for seed in range(5):
        parts = (f"## Part\n\n{' '.join(part)}\n\n" for part in sections((8, 8, 8), seed=seed))
        (tmp_path / f"reports/{seed}.md").write_text("".join(parts))
    command = [*SNAKEMAKE, "--configfile", "mine.yaml"]
    run(tmp_path, command=command)
    scores = summary(tmp_path / "results/mine/tables/summary.csv")
    assert scores["benchmarks", "reports", "every_nth", "pk"] == 0
    assert scores["benchmarks", "reports", "no_boundary", "pk"] == pytest.approx(40)
    assert scores["controlled", "reports", "every_nth", "f1_effect_shuffling"] == pytest.approx(
        0, abs=10
    )
    (tmp_path / "my_method.py").write_text(blocks["python"] + "EDITED = 1\n")
    planned = re.findall(
        r"output: .*predictions/.*/(.*)\.json", run(tmp_path, "-n", command=command)
    )
    assert set(planned) == {"every_nth"}
