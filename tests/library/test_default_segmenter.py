"""The default segmenter, on planted topics; its parts, against brute force and worked cases."""

from dataclasses import replace
from itertools import combinations
from math import lgamma, log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import TOPICS, cuts_of, sentences
from scipy import sparse

from topicseg.core.segmentation import Segmentation
from topicseg.numeric.bands import dot_products
from topicseg.segmenters import default
from topicseg.segmenters.base import Passage
from topicseg.segmenters.default import scores
from topicseg.segmenters.default.count import LONGEST, Fitted, Granularity, log_usual_count
from topicseg.segmenters.default.features import Text, gap_features
from topicseg.segmenters.default.posterior import Posterior, cuts_missed
from topicseg.segmenters.default.weights import shipped

seeds = st.integers(0, 10**6)


def split(units, count=None):
    return default.analyse(Passage(units)).split(count)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "lengths", [(5, 5), (40, 40), (8, 20, 6, 14), (60, 90, 40), (150, 150, 150), (9,) * 80]
)
def test_the_planted_count_is_chosen(lengths, seed):
    assert list(split(sentences(lengths, seed=seed)).cuts) == cuts_of(lengths)


@pytest.mark.parametrize("size", [25, 300])
def test_a_text_on_one_topic_is_left_whole(size):
    assert split(sentences((size,))).cuts == ()


@pytest.mark.parametrize("size", [3, 4, 10, 25, 40, 60, 100, 300, 1000])
def test_a_text_on_one_topic_is_nearly_always_left_whole(size):
    counts = [split(sentences((size,), seed=seed)).count for seed in range(8)]
    assert counts.count(1) >= 6
    assert max(counts) <= 2


@pytest.mark.parametrize("seed", range(3))
def test_a_low_count_is_spent_on_true_cuts(seed):
    lengths = (12,) * 8
    assert set(split(sentences(lengths, seed=seed), 3).cuts) < set(cuts_of(lengths))


@pytest.mark.parametrize("lengths", [(450, 40, 60, 50), (700, 300, 500), (2500, 1200, 1800)])
def test_segments_can_be_longer_than_the_band(lengths):
    assert list(split(sentences(lengths), len(lengths)).cuts) == cuts_of(lengths)


@pytest.mark.parametrize(
    ("units", "noise"),
    # In prose, words that recur by chance can move a cut that noisy vectors place only weakly.
    [(["A line.", "Another."] * 25, 1), (sentences((50,)), 0.3)],
    ids=["two lines", "prose"],
)
def test_vectors_are_followed_where_words_say_nothing(units, noise):
    rng = np.random.default_rng(0)
    topics = np.repeat(rng.normal(size=(3, 50)), (14, 20, 16), axis=0)
    vectors = topics + noise * rng.normal(size=(50, 50))
    assert default.analyse(Passage(units, vectors=vectors)).split(3).cuts == (14, 34)
    assert split(units, 3).cuts != (14, 34)


@given(seeds, st.integers(1, 12), st.booleans())
def test_banded_products_are_those_of_the_full_matrix(seed, width, dense):
    rows = sparse.random_array((9, 6), density=0.4, random_state=seed, format="csr")
    full, band = (rows @ rows.T).toarray(), dot_products(rows.toarray() if dense else rows, width)
    for back in range(min(width, 9)):
        assert band[back:, back] == pytest.approx(np.diagonal(full, -back), abs=1e-5)


@given(seeds, st.integers(1, 5))
def test_the_chance_of_an_uncut_window_agrees_with_brute_force(seed, window):
    band = np.random.default_rng(seed).normal(size=(7, 7))
    splits = [Segmentation(7, cuts) for k in range(7) for cuts in combinations(range(1, 7), k)]
    weights = np.exp([sum(band[b - 1, b - 1 - a] for a, b in s.spans) for s in splits])
    expected = [
        weights[[not any(unit < cut <= unit + window for cut in s.cuts) for s in splits]].sum()
        for unit in range(7 - window)
    ]
    found = Posterior.of(band, 0).undivided(window)[:-window]
    assert found == pytest.approx(np.array(expected) / weights.sum(), abs=1e-5)


def test_a_lower_threshold_adds_cuts_in_proportion_and_keeps_the_clear_ones():
    analysis = default.analyse(Passage(sentences((20,) * 4), "en"))
    everywhere, doubled, own, none = analysis.splits_at([-100, -5, 0, 100])
    assert [split.count for split in (everywhere, doubled, own, none)] == [80, 8, 4, 1]
    assert set(own.cuts) < set(doubled.cuts)


@pytest.mark.parametrize("language", TOPICS)
def test_only_the_word_vectors_depend_on_the_language_that_is_named(language):
    units = sentences((12, 20, 9), language)
    named, other = (default.analyse(Passage(units, code)) for code in (language, "fi"))
    assert list(named.split().cuts) == [12, 32]
    assert (named.evidence().tolist() == other.evidence().tolist()) == (language != "en")


def test_every_contrast_and_chain_marks_the_very_gap_where_subject_and_voice_change():
    units = sentences((30, 30))
    units[30:] = [u.replace("and the", "or my").replace("were with", "am at") for u in units[30:]]
    features = gap_features(Text.of(units))
    assert set(features["contrasts"][1:].argmin(axis=0) + 1) == {30}
    _, _, beginning, ending, *continuing = features["chains"].T
    assert (ending.argmax(), beginning.argmax()) == (29, 30)
    assert {chain.argmin() for chain in continuing} == {30}


@pytest.mark.parametrize(
    ("language", "opener", "embedded"),
    [("en", "But it", False), ("fr", "Mais elle", False), ("en", "But it", True)],
)
def test_a_sentence_that_leans_back_is_less_likely_to_open_a_topic(language, opener, embedded):
    units = sentences((30,), language)
    # The same words at either end, so that only their place differs.
    leaning = [*units[:15], f"{opener} {units[15]}", *units[16:]]
    units[15] += f" {opener}"
    vectors = np.random.default_rng(0).normal(size=(30, 8)) if embedded else None
    before, after = (
        default.analyse(Passage(text, language, vectors)).evidence()[15]
        for text in (units, leaning)
    )
    assert after < 0.9 * before


def test_contrasts_dip_and_chains_begin_where_the_subject_changes():
    features = gap_features(Text.of(sentences((40, 40))))
    assert features["contrasts"][1:, -1].argmin() + 1 == 40
    assert features["chains"][10:, 0].argmax() + 10 in (40, 41)


@pytest.mark.parametrize(
    ("leaning", "plain"),
    [
        ("however", "in"),
        ("cependant", "dans"),
        ("jedoch", "im"),
        ("однако", "в"),
        ("ayrıca", "bir"),
        ("inoltre", "nel"),
    ],
)
def test_a_connective_makes_a_cut_less_likely_in_any_language(leaning, plain):
    def odds(word, seed):
        units = sentences((30,), seed=seed)
        units[15] = f"{word} {units[15].removeprefix('The ')}"
        return default.cue_of(Text.of(units), shipped())[15]

    for seed in range(5):
        assert odds(leaning, seed) < odds(plain, seed) - 0.2


@given(seeds)
def test_the_urn_is_a_dirichlet_multinomial(seed):
    terms = 1.0 * (np.random.default_rng(seed).random((6, 9)) < 0.4)
    terms[0] = 1
    prior = terms.sum(axis=0) + scores._SMOOTHING
    prior *= scores._MASS / prior.sum()
    band = scores.urn(sparse.csr_array(terms), 6)
    for first, stop in combinations(range(7), 2):
        uses = terms[first:stop].sum(axis=0)
        drawn = sum(lgamma(a + n) - lgamma(a) for a, n in zip(prior, uses, strict=True))
        drawn -= lgamma(prior.sum() + uses.sum()) - lgamma(prior.sum())
        by_rates = uses @ np.log(prior / prior.sum())
        assert band[stop - 1, stop - 1 - first] == pytest.approx(drawn - by_rates, abs=1e-4)


@given(seeds)
def test_missed_cuts_agree_with_a_count_by_hand(seed):
    rng = np.random.default_rng(seed)
    probabilities, starts = (
        rng.random(30),
        np.array([0, *sorted(rng.choice(range(1, 30), 9, False))]),
    )
    chosen = Segmentation.at(10, rng.choice(range(1, 10), rng.integers(4), False))
    cuts, band = starts[list(chosen.cuts)], cuts_missed(probabilities, starts, 10)
    away = [min(abs(cuts - gap), default=99) for gap in range(30)]
    expected = sum(
        probabilities[g] * (0.2 * (away[g] > 0) + 0.8 * (away[g] > 2)) for g in range(1, 30)
    )
    assert sum(band[b - 1, b - 1 - a] for a, b in chosen.spans) == pytest.approx(expected, abs=1e-4)


@given(seeds)
def test_a_posterior_has_the_count_that_is_asked_for(seed):
    band = np.random.default_rng(seed).normal(size=(60, 60))
    found = [posterior.count for posterior in Posterior.with_counts(band, [20, 6, 2])]
    assert found == pytest.approx([20, 6, 2], rel=0.1)


def test_past_the_longest_document_segments_grow_only_in_number():
    count_model = replace(shipped().count_model, level=log(8), growth=0.5)
    sizes = (LONGEST / 40, LONGEST / 10, LONGEST, 3 * LONGEST)
    counts = [np.exp(log_usual_count(size, count_model)) for size in sizes]
    assert counts == pytest.approx([4, 8, 8 * 10**0.5, 24 * 10**0.5])


def test_an_ordinary_text_with_many_clear_breaks_gets_more_than_its_usual_count():
    always_ordinary = replace(
        shipped().count_model, kinds=np.eye(3, 6).tolist()[:1] + [[0] * 6] * 2
    )
    weights = replace(shipped(), count_model=always_ordinary)
    model = default.model_of(Passage(sentences((12,) * 30)), weights)
    assert model.usual_granularity.count < 10 and model.granularity.count == 30
    analysis = default.analysis_of(model, model.granularity)
    assert list(analysis.split().cuts) == cuts_of((12,) * 30)
    assert 0.5 < analysis.probabilities().max() < 0.8


def test_examples_count_for_more_as_they_grow_in_number():
    count_model = replace(shipped().count_model, deviation=0.5, deviation_within=0.3)
    one, many = (Fitted(1, n).applied(Granularity(10, 0.5), count_model) for n in (1, 10**6))
    # One example is trusted by 0.16 / (0.16 + 0.09).
    assert (one.count, many.count) == pytest.approx((10 * 2**0.64, 20), rel=1e-4)
    assert 0.5 > one.deviation > many.deviation == pytest.approx(0.3, rel=1e-4)
