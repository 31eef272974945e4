"""The demo, which runs every rule that needs no download."""

import re

import pandas as pd
import pytest
from tiny_study import SNAKEMAKE, run, summary

from topicseg.cli.study import study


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
    pages = {
        n: (tmp_path / "results/demo" / n).read_text("utf-8")
        for n in ("report.html", "appendix.html")
    }
    for name, page in pages.items():
        assert re.search(r"<body>\s*<p [^>]*>Demo on toy data", page)
        for link in re.findall(r'(?:src|href)="(?!data:)([^"]*)', page):
            file, _, anchor = link.partition("#")
            assert (tmp_path / "results/demo" / (file or name)).exists()
            assert not anchor or f' id="{anchor}"' in pages[file or name]
    assert pages["report.html"].count("<table") <= 10 < pages["appendix.html"].count("<table")
    findings = (tmp_path / "results/demo/tables/findings.csv").read_text("utf-8")
    assert findings.count("This run does not have the paper's corpora") == 2
    frame = pd.read_csv(tmp_path / "results/demo/tables/scores.csv.gz", low_memory=False)
    own = frame.query("experiment == 'benchmarks' and method == 'c99' and metric == 'pk'")
    means = own.groupby("variant")["value"].mean()
    assert [means[v] for v in ("own", "tuned_pk", "count")] == pytest.approx(
        [pk["c99"], pk["c99_tuned"], pk["c99_k"]], abs=0.006
    )
