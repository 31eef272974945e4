"""What the README says of the study is what the committed run holds."""

import csv
import re

from test_paper import EFFECTS, ESTIMATES, REFERENCE
from tiny_study import ROOT

from topicseg.study.report.lookup import Lookup

README = (ROOT / "README.md").read_text("utf-8")
RUN = Lookup(ESTIMATES, EFFECTS)


def test_it_is_short():
    assert len(README.split()) < 750


def test_every_figure_in_its_prose_is_the_runs():
    findings = README.partition("## What the study found")[2].partition("## Using")[0]
    expected = [
        *(RUN.score("twenty_newsgroups", m, "micro_precision") for m in ("cos_cem", "bow_cem")),
        RUN.claim("noise_hurts_c99", "elsewhere")["mean"],
        -RUN.claim("artificial_lowers_c99", "elsewhere")["mean"],
        RUN.estimate(method="CATS† (published)")["published"],
        RUN.board("topicseg", "no tuning", "pk", "wiki50_top"),
    ]
    shown = re.findall(r"\d+\.\d", re.sub(r"(?m)^\|.*", "", findings))
    assert shown == [f"{value:.1f}" for value in expected]


def test_its_rows_are_the_leaderboards():
    lines = (REFERENCE / "tables/leaderboard.csv").read_text("utf-8").splitlines()
    board = {row["Method"]: row for row in csv.DictReader(lines)}
    table = re.findall(r"(?m)^\|(.*)\|$", README.replace("\\*", "*"))
    (_, *conditions), _, *rows = ([cell.strip() for cell in line.split("|")] for line in table)
    assert len(rows) >= 5
    for method, *cells in rows:
        scores = (
            [board[method][f"{c}: {metric}"] for metric in ("Pk", "Exact")] for c in conditions
        )
        assert cells == [" / ".join(filter(None, pair)) for pair in scores]
