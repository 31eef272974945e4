"""The demo, which runs every rule that needs no download."""

import re

import pandas as pd
import pypdfium2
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
    page = (tmp_path / "results/demo/report.html").read_text("utf-8")
    pdf = pypdfium2.PdfDocument(tmp_path / "results/demo/paper.pdf")
    for text in (page, " ".join(sheet.get_textpage().get_text_range() for sheet in pdf)):
        words = " ".join(text.split())
        assert "Demo on toy data" in words and "The leaderboard" in words
        assert "7sectors" not in words and "contradicts" not in words
    for link in re.findall(r'(?:src|href)="(?!data:|https://doi.org)([^"]*)', page):
        is_file = (tmp_path / "results/demo" / link).is_file()
        assert is_file or f'id="{link.removeprefix("#")}"' in page
    assert 'href="paper.pdf"' in page and 'href="tables/leaderboard.csv"' in page
    assert "recogniser" not in page and "Texts apart" not in page and "{if" not in page
    assert "not tested" not in page and "What to run next" in page
    assert not re.search(r"<tbody>\s*</tbody>|</h1>\s*<h1", page)
    frame = pd.read_csv(tmp_path / "results/demo/tables/scores.csv.gz", low_memory=False)
    own = frame.query("experiment == 'benchmarks' and method == 'c99' and metric == 'pk'")
    means = own.groupby("variant")["value"].mean()
    assert [means[v] for v in ("own", "tuned_pk", "count")] == pytest.approx(
        [pk["c99"], pk["c99_tuned"], pk["c99_k"]], abs=0.006
    )
