"""The README's figures are those of the reference tables."""

import csv
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text("utf-8")
CORPORA = {
    "Choi 3-11": "choi_3_11",
    "Wiki-50": "wiki50",
    "Wikipedia articles": "wikipedia_articles",
    "Clinical": "clinical",
    "Physics, manual": "physics_manual",
    "Physics, ASR": "physics_asr",
    "Talks": "talks",
    "French debates": "fr_debates",
}
METHODS = {
    "No cut": "No boundary",
    "C99 with LSA": "C99 with LSA, tuned for Pk",
    "U00": "U00, tuned for Pk",
    "BayesSeg": "BayesSeg, tuned for Pk",
    "topicseg": "topicseg (trained)",
    "With embeddings": "topicseg, embeddings (trained)",
}
NEWSGROUPS = "20 Newsgroups: Micro precision"
# Each figure in the findings, in order: its table, the start of its row, and its column.
FINDINGS = [
    ("theme_ablations", ["BOW with CEM"], NEWSGROUPS),
    ("theme_ablations", ["COS with CEM"], NEWSGROUPS),
    ("theme_ablations", ["COS with CEM, LSA term vectors"], NEWSGROUPS),
    ("theme_ablations", ["topicseg"], NEWSGROUPS),
    ("themes", ["20 Newsgroups", "Salton, collapsed"], "Micro precision"),
    ("themes", ["20 Newsgroups", "Salton"], "Micro precision"),
    ("corpus_quality", ["Transeg, tuned for F1"], "Clean artificial"),
    ("corpus_quality", ["C99 with LSA, unrepaired"], "Clean artificial"),
    ("corpus_quality", ["C99 with LSA"], "Clean artificial"),
    ("controlled_net_effects", ["Wikipedia openings", "C99"], "Mixing"),
    ("controlled_net_effects", ["Wikipedia openings", "C99"], "Shuffling"),
    ("controlled_net_effects", ["Wikipedia openings", "C99"], "Noise 0.3"),
]


def rows(table):
    path = ROOT / "results/reference/tables" / f"{table}.csv"
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def figure(table, start, column):
    found = [row for row in rows(table) if list(row.values())[: len(start)] == start]
    return found[0][column].split()[0] if found else ""


def scores(corpus, method):
    columns = ("Pk", "F1", "Cuts per gold cut")
    found = [figure(f"scores_{CORPORA[corpus]}", [METHODS[method]], c) for c in columns]
    return " / ".join(found[:1] if method == "No cut" else filter(None, found))


def section(title):
    return README.partition(f"## {title}\n")[2].partition("\n## ")[0]


def test_the_table_of_scores():
    lines = re.findall(r"^\|(.*)\|$", section("How well it cuts"), re.MULTILINE)
    (_, *methods), _, *body = ([cell.strip() for cell in line.split("|")] for line in lines)
    assert body == [[corpus, *(scores(corpus, m) for m in methods)] for corpus in CORPORA]


def test_the_figures_in_the_findings():
    shown = re.findall(r"[+-]?\d+\.\d", section("What the study found"))
    assert shown == [figure(*place) for place in FINDINGS]


def test_no_claim_holds_or_fails_under_every_choice():
    assert {row["Verdict"] for row in rows("verdicts")} <= {"depends", "undecided"}


@pytest.mark.parametrize(
    ("claim", "option", "never"),
    [
        ("cos_beats_bow", "raw counts", "Holds"),
        ("salton_collapses", "best on dev", "Holds"),
        ("transeg_better", "LSA, repaired", "Holds"),
        ("transeg_better", "no LSA", "Holds"),
        ("c99_recall_collapses", "LSA, repaired", "Holds"),
        ("artificial_lowers_c99", "shuffled", "Fails"),
        ("artificial_lowers_c99", "mixed", "Undecided"),
        ("noise_hurts_c99", "5%", "Holds"),
        ("noise_hurts_transeg", "5%", "Holds"),
        ("size_helps_transeg", "", "Holds"),
    ],
)
def test_the_conditions_in_the_findings(claim, option, never):
    assert [row[never] for row in rows(f"claim_{claim}") if row["Option"] == option] == ["0"]
