"""The examples of docs/extending.md and docs/development.md, as they stand there."""

import json
import os
import random
import re
import shutil
import subprocess
import sys

import pandas as pd
import pytest
import yaml
from samples import sections, sentences
from test_leaderboard import board, overall
from tiny_study import ROOT, SNAKEMAKE, planned, run, summary

from topicseg import TopicsegError
from topicseg.cli.study import study
from topicseg.study.data.corpus import Corpus, Document
from topicseg.study.predict.cuts import Runner, predict
from topicseg.study.predict.find_cuts import export_units, import_cuts
from topicseg.study.predict.user_segmenter import UserSegmenter
from topicseg.text.terms import Tokeniser

PAGE = "".join((ROOT / f"docs/{n}.md").read_text("utf-8") for n in ("extending", "development"))
FILES = dict(re.findall(r"`([\w./]+)`:\n\n```\w+\n(.*?)```", PAGE, re.DOTALL))
MINE = [*SNAKEMAKE, "--configfile", "mine.yaml", "fewer.yaml"]
BUILT_IN = yaml.safe_load((ROOT / "config.yaml").read_bytes())
WEIGHTED = """
import json

def cut(units, count):
    print(len(units), file=open("calls.log", "a"))
    return json.load(open("weights.json"))
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mine")
    study(folder, demo=False)
    for name in (name for name in FILES if "/" not in name):
        (folder / name).write_text(FILES[name], "utf-8")
    (folder / "reports").mkdir()
    for seed in range(5):
        parts = (f"## Part\n\n{' '.join(part)}\n\n" for part in sections((8, 8, 8), seed=seed))
        (folder / f"reports/{seed}.md").write_text("".join(parts))
    records = ({"text": s, "label": i} for i, part in enumerate(sections()) for s in part)
    (folder / "tickets.jsonl").write_text("\n".join(map(json.dumps, records)))
    fewer = {
        key: {n: None for n in BUILT_IN[key] if n != "c99"} for key in ("segmenters", "finders")
    }
    (folder / "fewer.yaml").write_text(yaml.safe_dump(fewer))
    run(folder, "units", command=MINE)
    exported = map(
        json.loads, (folder / "results/mine/units/reports.jsonl").read_text().splitlines()
    )
    answers = [json.dumps({"id": record["id"], "cuts": [8]}) for record in exported]
    (folder / "answers.jsonl").write_text("\n".join(reversed(answers)))
    fewer["segmenters"] |= yaml.safe_load(re.search(r"segmenters:\n  elsewhere.*", PAGE)[0])[
        "segmenters"
    ]
    fewer["segmenters"]["c99_tuned"] = {"function": "my_method:cut", "params": {"step": 100}}
    fewer["segmenters"]["weighted"] = {"function": "weighted:cut", "experiments": ["benchmarks"]}
    (folder / "weighted.py").write_text(WEIGHTED)
    (folder / "weights.json").write_text("[8, 16]")
    (folder / "fewer.yaml").write_text(yaml.safe_dump(fewer))
    run(folder, "study", "pages", command=MINE)
    return folder


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("benchmarks reports every_nth pk", 0),
        ("benchmarks reports every_nth surplus", 0),
        ("benchmarks reports overlap_tuned recall", 100),
        ("benchmarks reports elsewhere recall", 50),
        ("benchmarks reports elsewhere surplus", 1),
        ("controlled reports every_nth f1", 100),
        ("controlled reports every_nth pk", 0),
        ("controlled reports every_nth pk_effect_no_stops", 0),
        ("controlled reports every_nth surplus_effect_no_stops", 0),
        ("benchmarks reports change_k cuts_per_gold_cut", 1),
        ("benchmarks reports openings_k cuts_per_gold_cut", 1),
    ],
)
def test_scores_of_the_users_own_work(folder, row, expected):
    scores = summary(folder / "results/mine/tables/summary.csv")
    assert scores[tuple(row.split())] == pytest.approx(expected)


def test_their_segmenter_gains_from_a_threshold_chosen_on_dev(folder):
    scores = summary(folder / "results/mine/tables/summary.csv")
    own, tuned = (scores["benchmarks", "reports", r, "pk"] for r in ("overlap", "overlap_tuned"))
    assert tuned < 5 and own > 50


def test_their_finder_experiment_curve_and_page(folder):
    results = folder / "results/mine"
    assert (
        100 / 3
        < summary(results / "tables/summary.csv")["themes", "tickets", "by_word", "micro_precision"]
        < 80
    )
    assert "every_nth,8\n" in (results / "tables/total_cuts.csv").read_text()
    estimates = pd.read_csv(results / "tables/estimates.csv.gz")
    assert len(estimates.query("method == 'overlap' and variant == 'sweep'")) >= 2
    assert "<!-- overlap -->" in (results / "figures/benchmark_curves.svg").read_text()
    page = " ".join((results / "report.html").read_text("utf-8").split())
    assert "surplus" in page and "How many cuts each method makes." in page
    assert "7sectors" not in page and "<mark>" not in page
    assert '"missed": [16]' in (results / "pages/reports.html").read_text("utf-8")


def test_scores_get_tuned_rows_and_a_trained_row_says_what_it_learned_from(folder):
    board = pd.read_csv(folder / "results/mine/tables/leaderboard.csv", index_col=0)
    for method in ("change", "openings† (dev)"):
        assert board.loc[method].filter(like="No tuning").isna().all()
        assert board.loc[method].filter(regex="Tuned on dev|Count given").notna().all()
    assert "overlap† (dev)" in board.index


def test_their_factor_is_a_column_for_every_metric(folder):
    for name, metric in (("effects", "F1"), ("pk", "Pk"), ("surplus", "surplus")):
        table = pd.read_csv(folder / f"results/mine/tables/controlled_{name}.csv", index_col=1)
        assert table[f"Change in {metric}: No stops"].notna().all() and "change" in table.index


def test_a_method_named_like_a_tuned_row_is_not_pooled_with_it(folder):
    scores = summary(folder / "results/mine/tables/summary.csv")
    assert scores["benchmarks", "reports", "c99_tuned (own method)", "recall"] == 0
    assert scores["benchmarks", "reports", "c99_tuned", "recall"] > 80


def test_claims_whose_methods_are_missing_are_left_out(folder):
    verdicts = (folder / "results/mine/tables/verdicts.csv").read_text("utf-8")
    assert verdicts.startswith("Claim") and "Concepts beat words" not in verdicts


def test_a_function_that_ignores_the_count_has_no_score_with_it_given(folder):
    tables = folder / "results/mine/tables"
    rows = {method for _, _, method, _ in summary(tables / "summary.csv")}
    assert {"weighted", "every_nth_k", "overlap_k"} <= rows and "weighted_k" not in rows
    for name in ("scores.csv.gz", "estimates.csv.gz"):
        assert pd.read_csv(tables / name).query("method == 'weighted' and variant == 'count'").empty
    board = pd.read_csv(tables / "leaderboard.csv", index_col=0)
    assert board.loc["weighted"].filter(like="Count given").isna().all()
    assert board.loc["every_nth", "Count given: Pk"] == 0


def test_a_second_run_does_nothing_until_a_file_that_a_method_read_changes(folder):
    assert planned(folder, command=MINE) == set()
    (folder / "weights.json").write_text("[8]")
    rerun = {path for path in planned(folder, command=MINE) if "/predictions/" in path}
    (folder / "weights.json").write_text("[8, 16]")
    assert rerun == {"results/mine/predictions/reports/weighted.json.gz"}


def test_an_empty_record_of_the_files_that_a_method_read_reruns_it(folder):
    records = (folder / ".snakemake/topicseg-files").glob("*.json")
    (record,) = (path for path in records if "find_cuts/reports.weighted." in path.read_text())
    whole = record.read_text()
    record.write_text("")
    rerun = {path for path in planned(folder, command=MINE) if "/predictions/" in path}
    record.write_text(whole)
    assert rerun == {"results/mine/predictions/reports/weighted.json.gz"}


def test_an_edit_to_a_metric_reruns_scores_and_no_method(folder):
    (folder / "my_metric.py").write_text(FILES["my_metric.py"] + "EDITED = 1\n")
    stages = {path.split("/")[2] for path in planned(folder, command=MINE)}
    assert "scores" in stages and "predictions" not in stages


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda record: record | {"id": "a@0"}, "no answer for a@.*the corpus has no a@0"),
        (lambda record: record | {"cuts": [99]}, "line 1: a: Cuts must rise"),
        (lambda record: record | {"cuts": "8"}, "must list the numbers"),
    ],
)
def test_a_mismatch_in_predictions_is_named(tmp_path, change, message):
    corpus = Corpus("en", (Document.of_sections("a", sections()),))
    record = json.loads(export_units({"c": corpus}))
    assert record.keys() == {"version", "id", "corpus", "language", "dev", "units"}
    (tmp_path / "a.jsonl").write_text(json.dumps(change(record | {"cuts": [12]})))
    with pytest.raises(TopicsegError, match=message):
        import_cuts(str(tmp_path / "a.jsonl"), corpus)


def test_a_count_followed_on_some_corpora_only_gives_no_mean_on_the_leaderboard():
    pks = {f"{c} {m} own": 30 for c in ("easy", "hard") for m in ("a", "b")}
    estimates, _ = board(pks | {"easy a count": 10, "hard a count": 30, "easy b count": 10})
    assert overall(estimates, "count given") == {"a": 20}


def reports(sizes):
    lengths = ((size // 2, size - size // 2) for size in sizes)
    documents = (Document.of_sections(str(i), sections(x)) for i, x in enumerate(lengths))
    return Corpus("en", tuple(documents))


def from_function(tmp_path, corpus, expression):
    source = f"import numpy as np, random\ndef cut(u, k):\n n = len(u)\n return {expression}"
    (tmp_path / "m.py").write_text(source)
    segmenter = UserSegmenter(f"{tmp_path / 'm.py'}:cut", corpus)
    return segmenter.checked(predict(corpus, Runner(segmenter, Tokeniser("en"))))


def from_file(tmp_path, corpus, expression):
    records = map(json.loads, export_units({"c": corpus}).splitlines())
    lines = (r | {"cuts": eval(expression, {"n": len(r["units"])})} for r in records)
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, lines)))
    return import_cuts(str(tmp_path / "a.jsonl"), corpus)


@pytest.mark.parametrize("read", [from_function, from_file])
@pytest.mark.parametrize(
    ("expression", "sizes", "message"),
    [
        ("[8, 8, 8]", [24], "lengths of segments"),
        ("[9, 3, 6, 2, 4]", [24], "lengths of segments"),
        ("[2, 5, n - 7]", [24, 25], "lengths of segments"),
        ("[n // 2, n - n // 2]", [24, 25, 27], "lengths of segments"),
        ("[n - 4, 4]", [24, 25, 27], "lengths of segments"),
        ("[1 / 3, 2 / 3]", [24], "whole numbers"),
        ("[n / 2]", [25], "whole numbers"),
        ("[float('nan')]", [24], "whole numbers"),
        ("[False, True]", [24], "whole numbers"),
        ("[i // 8 for i in range(n)]", [24], "a label or a score for each unit"),
        ("[[0, 8], [8, n]]", [24], "list of unit numbers"),
        ("{8: 0.9, 9: 0.1}", [24], "list"),
    ],
)
def test_what_is_no_list_of_cuts_is_refused(tmp_path, read, expression, sizes, message):
    with pytest.raises(TopicsegError, match=message):
        read(tmp_path, reports(sizes), expression)


@pytest.mark.parametrize("read", [from_function, from_file])
@pytest.mark.parametrize(
    ("expression", "sizes", "cuts"),
    [
        ("[round(n / 3), round(2 * n / 3)]", [24, 25, 26, 27], [8, 16]),
        ("[16, 8]", [24, 24, 24, 24], [8, 16]),
        ("[3, n - 3]", [24, 25, 26, 27, 6], [3, 21]),
        ("[4, 8, 12]", [24], [4, 8, 12]),
        ("[12, 6, 6]", [24, 25], [6, 12]),
        ("[0, 8.0, n]", [24], [8]),
        ("[n]", [24, 25, 26], []),
        ("list(range(n))", [4], [1, 2, 3]),
    ],
)
def test_cuts_that_only_resemble_something_else_are_kept(tmp_path, read, expression, sizes, cuts):
    assert read(tmp_path, reports(sizes), expression).test[0][0].own == cuts


@pytest.mark.parametrize(
    ("expression", "uses_count"),
    [
        ("[8, 16]", False),
        ("[5] if k else [8, 16]", False),
        ("random.sample(range(1, n), 3)", False),
        ("[i for i in range(1, n) if random.random() < 0.2]", False),
        ("np.linspace(0, n, (k or 2) + 1).round()", True),
        ("[5, 9, 14][: (k or 9) - 1]", True),
        ("random.sample(range(1, n), (k or 2) - 1)", True),
    ],
)
def test_cuts_with_the_count_given_are_kept_only_if_it_is_used(tmp_path, expression, uses_count):
    random.seed(0)
    found = from_function(tmp_path, reports([24, 25, 26]), expression)
    assert {runs[0].count is not None for runs in found.test} == {uses_count}


def test_a_method_a_format_and_a_reader_are_one_module_each(tmp_path):
    library = shutil.copytree(ROOT / "src/topicseg", tmp_path / "topicseg")
    for name in (name for name in FILES if "/" in name):
        (library / name).write_text(FILES[name], "utf-8")
    (tmp_path / "a.lrc").write_text(
        "".join(f"[00:{i:02}.00]{s}\n" for i, s in enumerate(sentences()))
    )

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.check_output(
            [sys.executable, *arguments], cwd=tmp_path, env=environment, text=True
        )

    printed = python("-m", "topicseg", "segment", "a.lrc", "--method", "halves", "-f", "lrc")
    assert re.findall(r"\[(.*)\]", printed) == ["00:00", "00:18"]
    script = (
        "from topicseg.study.data.read_corpus import read_corpus as read;"
        "print(read({'a': b'A\\nB\\n* * *\\nC'}, reader='stars', language='en', "
        "params={}).test[0].gold)"
    )
    assert "cuts=(2,)" in python("-c", script)
