"""The leaderboard, on planted scores."""

import numpy as np
import pandas as pd
import pytest

from topicseg.study.analysis import estimates
from topicseg.study.analysis.scores import Score
from topicseg.study.experiments import benchmarks, generations
from topicseg.study.experiments.benchmarks import leaderboard
from topicseg.study.score.frame import DatasetScores, RunScores, frame_of
from topicseg.study.setup import ALL, COUNTED, TUNED, UNTUNED, Row, Setup


def planted(pks, **settings):
    """`pks` maps "CORPUS METHOD VARIANT" to a Pk. F1 is 100 less that."""
    rng, scores, rows = np.random.default_rng(0), {}, {}
    for key, pk in pks.items():
        corpus, method, variant = key.split()
        noise = rng.normal(size=(1, 30))
        pk = pk + noise - noise.mean()
        values = {"pk": pk, "f1": 100 - pk, "f1_strict": 100 - pk, "cuts": pk, "gold_cuts": pk}
        values["windowdiff"] = pk
        scores |= {Score(corpus, method, variant, name): x for name, x in values.items()}
        rows.setdefault(corpus, []).append(Row(method, "own", method))
    return scores, Setup(rows=rows, **settings)


def board(pks, **settings):
    return estimates.overall("benchmarks", benchmarks.analyse, *planted(pks, **settings), {})


def overall(estimates, condition, metric="pk"):
    rows = estimates[(estimates["corpus"] == ALL) & (estimates["condition"] == condition)]
    return rows[rows["metric"] == metric].set_index("method")["mean"].round(6).to_dict()


def test_related_corpora_count_once_in_the_mean_and_in_the_rank():
    pks = {f"choi{i} {m} own": pk for i in range(4) for m, pk in (("a", 10), ("b", 20))}
    pks |= {"wiki a own": 40, "wiki b own": 20}
    estimates, _ = board(pks, counts_as={f"choi{i}": "choi" for i in range(4)})
    assert overall(estimates, UNTUNED) == {"a": 25, "b": 20}
    assert overall(estimates, UNTUNED, "rank") == {"a": 1.5, "b": 1.5}
    rest = estimates.query("corpus == 'all but wiki' and metric == 'pk' and method == 'a'")
    assert rest["mean"].iloc[0] == pytest.approx(10)


def test_each_condition_compares_like_with_like():
    pks = {"c u00 untuned": 40, "c u00 own": 35, "c u00 tuned_both": 30, "c u00 count": 25}
    pks |= {"c kernel own": 5, "c kernel tuned_both": 20, "c kernel count": 15}
    pks |= {"c fixed own": 33, "c no_boundary own": 45, "c no_boundary count": 50}
    estimates, _ = board(pks, need_tuning=["kernel"])
    assert overall(estimates, UNTUNED) == {"u00": 40, "fixed": 33, "no_boundary": 45}
    assert overall(estimates, TUNED) == {"u00": 30, "kernel": 20, "fixed": 33, "no_boundary": 45}
    assert overall(estimates, COUNTED) == {"u00": 25, "kernel": 15, "no_boundary": 45}


def test_every_ranked_method_ran_on_every_ranked_corpus():
    pks = {f"{c} {m} own": 30 for c in ("en1", "en2", "en3") for m in ("words", "vectors")}
    estimates, _ = board(pks | {"fr words own": 0, "en1 stored own": 0})
    assert overall(estimates, UNTUNED) == {"words": 30, "vectors": 30}


def test_only_a_significant_difference_from_the_proposed_method_is_starred():
    pks = {"c topicseg own": 30, "c near own": 30.1, "c worse own": 40, "c better own": 20}
    table = leaderboard(*board(pks))
    assert table["No tuning: Pk"].to_dict() == {
        "better": "20.0*",
        "topicseg": "30.0",
        "near": "30.1",
        "worse": "40.0*",
    }
    assert list(table.index) == ["better", "topicseg", "near", "worse"]


def test_a_corpus_table_is_sorted_and_tests_every_method_against_the_best():
    pks = {"c topicseg own": 40, "c near own": 20.1, "c best own": 20}
    scores, setup = planted(pks)
    frames = estimates.of_corpus(
        "benchmarks", benchmarks.analyse_corpus, "c", scores, [], setup, {}
    )
    table = benchmarks.scores(*frames, "c")
    assert list(table["No tuning: Pk"].items()) == [
        ("best", "20.0•"),
        ("near", "20.1"),
        ("topicseg", "40.0*"),
    ]
    assert list(table["No tuning: F1"]) == ["80.0•", "79.9", "60.0*"]


def test_every_generation_is_scored_on_the_language_models_documents_alone():
    def part(method, pks):
        metrics = [*benchmarks.TESTED, "cuts", "gold_cuts"]
        values = np.repeat(list(pks.values()), len(metrics)).reshape(len(pks), -1)
        return DatasetScores(frame_of([RunScores(method, "own", 0, list(pks), metrics, values)]))

    parts = {
        ("benchmarks", "c"): part("c99", {"a": 30, "b": 40, "unread": 100}),
        ("generations", "c"): part("llm_in_windows", {"a": 10, "b": 14}),
    }
    rows = pd.DataFrame(generations.analyse(parts)).query("metric == 'pk'")
    means = rows.query("condition == @UNTUNED").set_index("method")["mean"].to_dict()
    assert means == {"c99": 35, "llm_in_windows": 12}
    assert set(rows.dropna(subset="effect")["mean"]) == {-23}
