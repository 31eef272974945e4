"""The study's protocol, on planted answers: what is tuned on what, and what each
variant changes.
"""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from samples import sections

from topicseg.numeric.search import best_split, best_splits
from topicseg.segmenters import c99_lsa, even, u00
from topicseg.segmenters.base import Passage
from topicseg.study.data.arrange import build_cell
from topicseg.study.data.controlled import NATURAL, Condition, build_controlled
from topicseg.study.data.corpus import Corpus, Document, with_dev_split
from topicseg.study.predict.cuts import Runner, best_threshold, predict
from topicseg.study.predict.predictions import Predictions, Run, Tuned, choose
from topicseg.study.score import themes as score_themes
from topicseg.study.score.cuts import CutScorer
from topicseg.study.setup import Variant
from topicseg.study.vectors.background import background_counts
from topicseg.text.terms import Tokeniser


def document(name, lengths, dev=False):
    """Each unit says which document and section it is from."""
    parts = [[f"{name} part{i} line{j} here." for j in range(n)] for i, n in enumerate(lengths)]
    return Document.of_sections(name, parts, dev=dev)


def means(scored, method=None):
    frame = scored.frame if method is None else scored.frame.query("method == @method")
    return frame.groupby(["variant", "metric"], observed=True)["value"].mean()


@pytest.mark.parametrize("aim", [Variant.TUNED_PK, Variant.TUNED_F1])
def test_the_threshold_is_the_best_on_dev_though_test_would_choose_another(aim):
    corpus = Corpus("en", (document("dev", [20] * 3, dev=True), document("test", [6] * 10)))
    predictions = predict(corpus, Runner(even.analyse, Tokeniser("en")), sweeps=True)
    assert choose(corpus.dev, predictions, aim).level == 20
    scores = means(CutScorer(corpus).score({"even": predictions}))
    assert (scores[aim, "cuts"], scores["own", "cuts"], scores["count", "pk"]) == (2, 5, 0)


def test_without_a_curve_only_devs_threshold_is_run_and_every_score_is_the_same():
    corpus = Corpus("en", (document("dev", [20] * 3, dev=True), document("test", [6] * 10)))
    runner = Runner(even.analyse, Tokeniser("en"))
    whole, lean = (predict(corpus, runner, sweeps=True, curve=curve) for curve in (True, False))
    assert [cuts for cuts in lean.test[0][0].sweep if cuts is not None] == [[20, 40]]
    with_curve, without = (CutScorer(corpus).score({"even": p}, curves=True) for p in (whole, lean))
    assert without.frame.equals(with_curve.frame)
    assert "sweep" in {row.get("variant") for row in with_curve.metadata["estimates"]}
    assert "sweep" not in {row.get("variant") for row in without.metadata["estimates"]}


def test_other_parameters_are_chosen_on_dev_too():
    def analyse(passage, *, step):
        return replace(even.analyse(passage, threshold=step), sweep=())

    corpus = Corpus("en", (document("dev", [20] * 3, dev=True), document("test", [6] * 10)))
    predictions = predict(corpus, Runner(analyse, Tokeniser("en")), tune={"step": [6, 20, 30]})
    assert (predictions.chosen, predictions.test[0][0].own) == ({"step": 20}, [20, 40])


def test_a_method_whose_settings_dev_chose_is_also_scored_at_its_defaults():
    def analyse(passage, *, step=30):
        return replace(even.analyse(passage, threshold=step), sweep=())

    corpus = Corpus("en", (document("dev", [20] * 3, dev=True), document("test", [6] * 10)))
    predictions = predict(corpus, Runner(analyse, Tokeniser("en")), tune={"step": [20, 30]})
    scores = means(CutScorer(corpus).score({"m": predictions}))
    assert (scores["own", "cuts"], scores["untuned", "cuts"]) == (2, 1)


@pytest.mark.parametrize(
    ("sweep", "at_end"), [([[5, 9], [9], [20]], True), ([[5], [20], []], False)]
)
def test_a_best_value_at_the_end_of_its_grid_is_flagged(sweep, at_end):
    predictions = Predictions([], [Run([], sweep=sweep)], [1, 2, 3])
    assert choose([document("dev", [20, 20])], predictions, Variant.TUNED_F1).at_end == at_end


def test_saltons_setting_is_chosen_by_dev_labels_and_scored_on_the_rest():
    documents = [Document.of_sections(f"{i:02}", [["x"]], [str(i % 2)]) for i in range(20)]
    corpus, truth = Corpus("en", with_dev_split(documents)), np.arange(20) % 2
    on_dev = np.array([d.dev for d in corpus.documents])
    labels = np.array([[truth * ~on_dev], [truth * on_dev]])
    stored = {"tune": [{"link": 1}, {"link": 2}]}, {"labels": labels, "confidence": labels * 0.0}
    scored = score_themes.ThemeScorer(corpus, {}).score({"salton": stored})
    chosen = [e["condition"] for e in scored.metadata["estimates"] if e["metric"] == "chosen"]
    assert chosen == ["link = 2"]
    assert means(scored, "salton")["own", "micro_precision"] == 50


@pytest.mark.parametrize(
    ("cut", "expected"),
    [(10, [100, 100, 100]), (11, [0, 100, 100]), (12, [0, 0, 100]), (13, [0, 0, 0])],
)
def test_the_tolerance_is_two_sentences(cut, expected):
    corpus, stored = Corpus("en", (document("a", [10, 10]),)), Predictions([[Run([cut])]])
    scores = means(CutScorer(corpus, as_paper=True).score({"m": stored}))["own"]
    assert [scores[metric] for metric in ("f1_strict", "f1_within_1", "f1")] == expected
    assert [100 * scores[f"hits_within_{t}"] for t in range(3)] == expected
    assert scores["precision_with_first"] == (100 + expected[2]) / 2


def test_curves_pool_cuts_so_that_a_document_with_none_costs_no_precision():
    corpus = Corpus("en", (document("a", [10] * 6), document("b", [10] * 6)))
    stored = Predictions(
        [[Run([], sweep=[[10, 20, 30, 40, 50]])], [Run([], sweep=[[]])]], levels=[1]
    )
    points = CutScorer(corpus).curve("m", Tuned(stored, {}))
    swept = {point["metric"]: point["mean"] for point in points if point["variant"] == "sweep"}
    assert swept == {"point_precision": 100, "point_recall": 50}


def test_the_random_control_makes_as_many_cuts_and_hits_as_often_as_chance_would():
    corpus = Corpus("en", tuple(document(f"d{i}", [20] * 5) for i in range(50)))
    stored = Predictions([[Run([20])]] * 50)
    scores = means(CutScorer(corpus, as_paper=True).score({"transeg": stored}), "transeg at random")
    # 20 of the 99 gaps are within 2 of a gold cut, and 4 are on one.
    assert scores["own", "cuts"] == 1
    assert scores["own", "precision"] == pytest.approx(100 * 20 / 99, abs=3)
    assert scores["own", "precision_strict"] == pytest.approx(100 * 4 / 99, abs=1.5)
    assert scores["own", "precision_with_first"] == pytest.approx(
        50 + scores["own", "precision"] / 2
    )


def test_the_random_control_of_a_finder_keeps_its_themes_sizes():
    documents = [Document.of_sections(f"{i:03}", [["x"]], [str(i % 2)]) for i in range(1000)]
    labels = np.array([[np.arange(1000) % 2]])
    stored = [""], {"labels": labels, "confidence": labels * 0.0}
    scored = score_themes.ThemeScorer(Corpus("en", tuple(documents)), {}).score({"m": stored})
    assert means(scored, "m")["own", "micro_precision"] == 100
    assert 50 <= means(scored, "m at random")["own", "micro_precision"] < 55


def test_no_space_is_fitted_on_scored_text():
    def about(word, dev=False):
        return Document.of_sections(
            word, [[f"The {word} and the orchard, the meadow, the harbour."] * 10], dev=dev
        )

    own = Corpus("en", (about("granite", dev=True), about("basalt")))
    other = Corpus("en", (about("basalt"), about("marble")))
    assert {"granit", "basalt"} & set(background_counts([own], [True]).vocabulary) == {"granit"}
    assert {"marbl", "basalt"} & set(background_counts([other], [False], [own]).vocabulary) == {
        "marbl"
    }


def test_noise_never_crosses_a_gold_boundary():
    parts = [[f"{digit} {digit} {digit} {digit}."] * 6 for digit in "123"]
    source = Corpus("en", with_dev_split(Document.of_sections(name, parts) for name in "abcde"))
    controlled = build_controlled(source, words=10**6, rates=[0.5], seeds=1)
    cell = build_cell(source, words=None, documents=3, skip=0, joined=True, noise=0.5, seeds=[0])
    for corpus in (controlled, cell):
        noisy = {section for text in corpus.test for section in text.sections}
        assert noisy - set(map(tuple, parts))
        assert {len(set(filter(str.isdigit, "".join(section)))) for section in noisy} == {1}


def test_pk_and_f1_each_get_their_own_threshold():
    # Cuts 3 off find nothing, but split most windows rightly. Cuts everywhere do the reverse.
    stored = Predictions([], [Run([], sweep=[list(range(4, 60, 4)), [23, 43]])], [1, 2])
    dev = [document("dev", [20] * 3)]
    assert [choose(dev, stored, aim).level for aim in (Variant.TUNED_F1, Variant.TUNED_PK)] == [
        1,
        2,
    ]


def test_the_leaderboards_threshold_weighs_pk_and_f1_together():
    dev, far, dense = [document("dev", [20] * 3)], [23, 43], list(range(4, 60, 4))
    stored = Predictions([], [Run([], sweep=[dense, [20, 30, 50], far])], [1, 2, 3])
    assert choose(dev, stored, Variant.TUNED_PK).level == 3
    assert choose(dev, stored, Variant.TUNED_BOTH).level == 2


def test_the_floor_keeps_c99_cutting_on_dense_vectors():
    rng = np.random.default_rng(0)
    topics = np.repeat(rng.normal(size=(40, 12)), 8, axis=0)
    passage = Passage(["x"] * 320, vectors=topics + 0.5 * rng.normal(size=(320, 12)))
    gold = set(range(8, 320, 8))
    repaired, as_it_is = (set(c99_lsa.analyse(passage, floor=f).split().cuts) for f in (0.85, 0))
    assert len(repaired & gold) > len(as_it_is & gold)


SOURCE = Corpus("en", with_dev_split(document(f"d{i}", [3] * 6) for i in range(20)))


@pytest.fixture(scope="module")
def by_condition():
    found = {}
    for text in build_controlled(SOURCE, words=10**6, rates=[0.2], seeds=1).test:
        found.setdefault(text.tags["condition"], []).append(text)
    return found


@pytest.mark.parametrize(("shuffled", "mixed"), [(False, False), (True, False), (False, True)])
def test_order_and_mixing_are_two_factors(by_condition, shuffled, mixed):
    texts = by_condition[Condition(shuffled, mixed, redrawn=shuffled or mixed).name]
    places = [[section[0].split()[:2] for section in text.sections] for text in texts]
    in_order = np.mean(
        [[part for _, part in text] == [f"part{i}" for i in range(6)] for text in places]
    )
    one_source = np.mean([len({source for source, _ in text}) == 1 for text in places])
    assert (in_order, one_source) == (not shuffled, not mixed)


def test_half_mixing_leaves_about_half_of_the_sections_at_home(by_condition):
    def at_home(share):
        texts = by_condition[Condition(mixed=share, redrawn=True).name]
        return np.mean([label == text.name for text in texts for label in text.labels])

    assert 0.5 <= at_home(0.5) < 0.65 and at_home(1) < 0.15


def test_further_seeds_redraw_the_arrangement_and_add_no_sentence():
    one, three = (
        build_controlled(SOURCE, words=10**6, rates=[0.2], seeds=1, arrangement_seeds=n)
        for n in (1, 3)
    )
    assert set(one.distinct_units) == set(three.distinct_units)
    mixed = [t for t in three.test if t.tags["condition"] == Condition(mixed=1, redrawn=True).name]
    assert len({text.labels for text in mixed if text.name == "d1"}) == 3
    runs = predict(three, Runner(even.analyse, Tokeniser("en")), seeds=4).test
    draws = {
        (t.tags["condition"].endswith(("shuffled", "mixed")), len(r))
        for t, r in zip(three.test, runs, strict=True)
    }
    assert draws == {(True, 1), (False, 4)}


def test_each_dose_of_noise_is_drawn_anew_under_its_own_seeds():
    documents = (Document.of_sections(str(i), sections(seed=i)) for i in range(3))
    source = Corpus("en", tuple(documents))
    built = build_controlled(source, words=9000, rates=[0.3], seeds=1, noise_seeds=3)
    draws = {}
    for text in built.test:
        draws.setdefault(text.tags["condition"], {}).setdefault(text.tags["seed"], set())
        draws[text.tags["condition"]][text.tags["seed"]].update(text.units)
    assert {name for name in draws if len(draws[name]) == 3} == {"30% noise", "30% noise, cleaned"}
    assert draws["30% noise"][0] != draws["30% noise"][1] and len(draws["untouched"]) == 1


def test_a_carried_threshold_is_the_best_on_the_other_corpus_dev():
    corpus = Corpus("en", (document("dev", [20] * 3, dev=True), document("test", [6] * 10)))
    assert best_threshold(Runner(even.analyse, Tokeniser("en")), corpus) == 20


def test_every_condition_holds_the_same_sections_and_no_dev_text(by_condition):
    original = Counter(section for text in SOURCE.test for section in text.sections)
    for name, texts in by_condition.items():
        held = Counter(section for text in texts for section in text.sections)
        assert held.total() == original.total()
        assert (held == original) == ("noise" not in name)
    lengths = (Condition(length=length) for length in ("separate", "single", "double"))
    assert [len(by_condition[condition.name]) for condition in lengths] == [16, 2, 1]


def test_cleaning_brings_noisy_text_closer_to_the_original(by_condition):
    def words(name):
        return Counter(w for text in by_condition[name] for u in text.units for w in u.split())

    original = words(NATURAL.name)
    noisy, cleaned = (words(Condition(quality=q, rate=0.2).name) for q in ("noisy", "cleaned"))
    assert (cleaned & original).total() > (noisy & original).total()


def test_a_cell_draws_its_order_by_seed_and_keeps_dev_apart():
    cell = build_cell(SOURCE, words=None, documents=8, skip=0, joined=True, noise=0, seeds=[0, 1])
    first, second = cell.test
    assert first.labels != second.labels and sorted(first.labels) == sorted(second.labels)
    assert set(first.labels).isdisjoint(cell.dev[0].labels)


def test_one_pass_over_many_penalties_gives_each_ones_best_split():
    band, penalties = np.random.default_rng(0).normal(size=(40, 9)), [-1, 0, 0.5, 3]
    assert best_splits(band, penalties) == [best_split(band, penalty) for penalty in penalties]


def test_u00_on_a_long_text_needs_a_local_vocabulary():
    rng = np.random.default_rng(0)
    topics = [[f"w{t}x{i}" for i in range(40)] for t in range(60)]
    passage = Passage([" ".join(rng.choice(topic, 4)) for topic in topics for _ in range(15)])
    whole, local = (set(u00.analyse(passage, context=c).split().cuts) for c in (None, 50))
    gold = set(range(15, 900, 15))
    assert len(local & gold) > 45 and len(local - gold) <= len(whole - gold) + 5
    short = Passage([unit for part in sections() for unit in part])
    assert u00.analyse(short, context=5).evidence() == pytest.approx(
        u00.analyse(short, context=None).evidence()
    )
