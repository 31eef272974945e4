"""What a user's method is taught and asked, and what becomes of its scores."""

import sys
from types import ModuleType

import numpy as np
import pytest
from test_protocol import document, means

from topicseg import TopicsegError
from topicseg.study.data.controlled import build_controlled
from topicseg.study.data.corpus import Corpus, with_dev_split
from topicseg.study.predict.find_cuts import find_cuts
from topicseg.study.predict.predictions import Predictions, Run
from topicseg.study.predict.user_functions import fit_on_training, load_fitted, save_fitted
from topicseg.study.score.cuts import CutScorer


def corpus_of(documents):
    return Corpus("en", with_dev_split(document(f"d{i:02}", [6, 4, 5]) for i in range(documents)))


@pytest.fixture
def mine(monkeypatch):
    """Return a function that gives a function a path, as if it were in a user's module."""
    module = ModuleType("mine")
    monkeypatch.setitem(sys.modules, "mine", module)

    def path_of(function):
        module.method = function
        return "mine:method"

    return path_of


def run(path, corpus, thresholds=(), **more):
    protocol = {"sweeps": bool(thresholds), "counts": True, "tune": {}}
    job = {"function": path, "file": None, "params": {}, "thresholds": thresholds}
    return find_cuts(corpus, job | {"protocol": protocol}, **more)


def memoriser(dev):
    """It knows every opening that it was taught, and nothing else."""
    known = {units[cut] for units, cuts in dev for cut in cuts}
    taught = {unit for units, _ in dev for unit in units}

    def scores(units):
        assert taught and taught.isdisjoint(units)
        return [float(unit in known) for unit in units]

    return scores


@pytest.mark.parametrize("documents", [2, 10, 60])
def test_no_method_is_asked_about_text_whose_gold_it_was_given(mine, documents):
    def at_each_call(units, count, dev, threshold=0.5):
        return np.flatnonzero(np.array(memoriser(dev)(units)) > threshold)

    corpus = corpus_of(documents)
    for function, thresholds in ((memoriser, ()), (at_each_call, [0.1, 0.9])):
        found = run(mine(function), corpus, thresholds)
        assert len(found.dev) == len(corpus.dev) and found.levels
        assert not any(cuts for each in found.dev for cuts in each.sweep)


def test_a_copy_of_a_dev_document_among_the_scored_ones_is_not_taught_either(mine):
    corpus = corpus_of(30)
    copy = document(corpus.dev[1].name, [6, 4, 5])
    assert len(run(mine(memoriser), Corpus("en", (*corpus.documents, copy))).test) == 25


def test_a_method_is_fitted_once_on_all_of_dev_and_once_for_each_fold(mine):
    sizes, calls = [], []

    def fit(dev):
        sizes.append(len(dev))
        return lambda units: calls.append(units) or [float("line0" in unit) for unit in units]

    corpus = corpus_of(50)
    scores = means(CutScorer(corpus).score({"m": run(mine(fit), corpus)}))
    assert sorted(sizes) == [8, 8, 8, 8, 8, 10] and len(calls) == 50
    assert scores["tuned_both", "f1_strict"] == scores["count", "f1_strict"] == 100
    assert "own" not in scores


def test_the_halves_of_a_lone_dev_document_have_their_own_gold_and_join_again(mine):
    lessons = []

    def fit(dev):
        lessons.extend([units[cut] for cut in cuts] for units, cuts in dev)
        return lambda units, threshold=0: [i for i, u in enumerate(units) if "line0" in u]

    assert run(mine(fit), corpus_of(2), [0]).dev[0].sweep == [[6, 10]]
    assert lessons[1:] == [["d00 part2 line0 here."], ["d00 part1 line0 here."]]


def test_a_method_fitted_on_the_training_corpora_is_stored_and_given_no_dev(mine, tmp_path):
    def fit(training, shift=0):
        ((_, cuts),) = training
        return lambda units: [cut + shift for cut in cuts]

    save_fitted(tmp_path / "m", fit_on_training(mine(fit), [(["a"] * 9, [5])], {"shift": 1}))
    found = run(mine(fit), corpus_of(5), trained=lambda: load_fitted(tmp_path / "m"))
    assert [runs[0].own for runs in found.test] == [[6]] * 4


@pytest.mark.parametrize(
    "scores",
    [
        lambda peaks: peaks,
        lambda peaks: peaks[1:],
        lambda peaks: np.array(peaks, np.float32) * 1e-9 - 5e-8,
        lambda peaks: [np.nan, *np.where(peaks[1:], np.inf, -np.inf)],
        lambda peaks: {"scores": [int(peak) for peak in peaks]},
    ],
)
def test_a_score_belongs_to_the_gap_before_its_unit_on_any_scale(mine, scores):
    corpus = corpus_of(10)
    found = run(mine(lambda units: scores([float("line0" in u) for u in units])), corpus)
    assert found.test[0][0].count == [6, 10]
    assert means(CutScorer(corpus).score({"m": found}))["tuned_both", "f1_strict"] == 100


def test_cuts_beside_scores_are_the_untuned_row(mine):
    found = run(mine(lambda units: {"cuts": [3], "scores": range(len(units))}), corpus_of(5))
    assert (found.test[0][0].own, found.test[0][0].count) == ([3], [13, 14])


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda units: {"scores": [0.5] * 3}, "d01: There are 3 scores for 15 units"),
        (lambda units: [0.5] * 14 + [np.nan], "unit 14 is not a number"),
        (lambda units: [[0.5, 0.5]] * 15, "Scores must be a list of numbers"),
        (lambda units: [0.5] * 15 if "d01" in units[0] else {"cuts": [3]}, "for every text"),
        (lambda dev: [3], "must return the function"),
        (lambda training, dev: None, "takes no `dev`"),
        (lambda units, count, training: [], "takes that first"),
    ],
)
def test_a_wrong_answer_is_named(mine, function, message):
    with pytest.raises(TopicsegError, match=message):
        run(mine(function), corpus_of(5))


def controlled(**factors):
    return build_controlled(corpus_of(10), words=10**6, rates=[0.2], seeds=1, factors=factors)


def test_a_factor_makes_its_own_gold_and_leaves_dev_and_the_other_conditions_alone(mine):
    changed = controlled(short=mine(lambda segments, seed: [s[: seed + 2] for s in segments]))
    short = [text for text in changed.documents if text.tags.get("condition") == "short"]
    assert [text.gold.cuts for text in short] == [(2, 4)] * 8
    assert [text for text in changed.documents if text not in short] == [*controlled().documents]
    with pytest.raises(TopicsegError, match="must return a list of segments"):
        controlled(flat=mine(lambda segments: segments[0]))


def test_a_joined_text_has_the_scores_of_its_documents_cut_alike():
    corpus = controlled()
    answers = [[Run([cut for cut in d.gold.cuts if cut % 15 != 6])] for d in corpus.test]
    scorer = CutScorer(corpus, controlled=True, metrics={"found": lambda _, cuts, n: len(cuts)})
    frame = scorer.score({"m": Predictions(answers)}).frame
    by_condition = frame.groupby(["condition", "metric"], observed=True)["value"].agg(list)
    for condition in ("untouched", "joined to 1/2 length", "joined to full length"):
        # The window is 2, so 2 of 13 windows span the cut that was missed.
        assert by_condition[condition, "pk"] == pytest.approx([200 / 13] * 8)
        assert by_condition[condition, "found"] == [1] * 8
