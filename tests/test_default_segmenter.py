"""The default segmenter, on planted topics; its parts, against brute force and worked cases."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import cuts_of, sentences
from scipy import sparse

from topicseg.learning.examples import Example
from topicseg.learning.placement import fit_placement
from topicseg.segmentation import Segmentation
from topicseg.segmenters import default
from topicseg.segmenters._search.analysis import Passage
from topicseg.segmenters._search.bands import dot_products
from topicseg.segmenters._search.optimal import segment_posteriors
from topicseg.segmenters.default.cues import cues
from topicseg.segmenters.default.decision import undivided
from topicseg.segmenters.default.network import forward
from topicseg.segmenters.default.profile import Profile
from topicseg.segmenters.default.weights import SHIPPED, Placement, shipped
from topicseg.study.training import cue
from topicseg.text.openers import leans_back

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


def test_vectors_are_followed_where_words_say_nothing():
    rng = np.random.default_rng(0)
    vectors = np.repeat(rng.normal(size=(3, 50)), (14, 20, 16), axis=0) + rng.normal(size=(50, 50))
    assert default.analyse(Passage(sentences((50,)), vectors=vectors)).split().cuts == (14, 34)


@pytest.mark.parametrize("name", ["term_dip", "style_dip", "chain_ends"])
def test_a_cue_peaks_where_subject_and_voice_change(name):
    first, second = sentences((30, 30))[:30], sentences((30, 30))[30:]
    second = [unit.replace("and the", "or my").replace("were with", "am at") for unit in second]
    assert cues(Profile.of(Passage(first + second), None))[name].argmax() == 30


def test_pronouns_lean_back_from_the_first_words_and_conjunctions_only_from_the_first():
    units = ["in 1900 he left", "and rain fell", "salt and flour mix", "a b c d e however"]
    assert leans_back([unit.split() for unit in units], "en") == [True, True, False, False]


@given(seeds, st.integers(1, 12), st.booleans())
def test_banded_products_are_those_of_the_full_matrix(seed, width, dense):
    rows = sparse.random_array((9, 6), density=0.4, rng=seed, format="csr")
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
    found = undivided(segment_posteriors(band)[0], window)[:-window]
    assert found == pytest.approx(np.array(expected) / weights.sum(), abs=1e-5)


@pytest.mark.parametrize("reading", ["english", "any_language", "embeddings", "unlearned"])
def test_a_sentence_that_leans_back_is_less_likely_to_open_a_topic(reading):
    language, learned = "fr" if reading == "any_language" else "en", reading != "unlearned"
    units = sentences((30,), language)
    # The same words at either end, so that only their place differs.
    opener = "Mais elle" if language == "fr" else "But it"
    leaning = [*units[:15], f"{opener} {units[15]}", *units[16:]]
    units[15] += f" {opener}"
    vectors = np.random.default_rng(0).normal(size=(30, 8)) if reading == "embeddings" else None
    before, after = (
        default.analyse(Passage(text, language, vectors), learned=learned).evidence()[15]
        for text in (units, leaning)
    )
    assert after < 0.9 * before
    assert shipped().settings[reading].placement.cues["leaning"] < 0


def test_the_shipped_weights_are_small_and_name_their_training_text():
    provenance = shipped().provenance
    assert SHIPPED.stat().st_size < 2_000_000
    assert provenance["trained_on"] == ["wikipedia_training", "talks_training"]
    assert not [name for name in provenance["dev_of"] if "choi" in name or "brown" in name]


def test_the_networks_gradients_agree_with_finite_differences():
    rng = np.random.default_rng(0)
    weights = {name: x.astype(float) for name, x in cue._start(5, 7, rng).items()}
    wording = sparse.random_array((30, 7), density=0.3, rng=0, format="csr")
    batch = cue.Sample(rng.normal(size=(30, 5)), wording, 1.0 * (rng.random(30) < 0.2))

    def loss(values):
        odds = forward(values, batch.features, batch.wording)[0]
        return np.mean(np.logaddexp(0, odds) - odds * batch.opens)

    for name, gradient in cue.gradients(weights, batch).items():
        step = 1e-7 * rng.normal(size=gradient.shape)
        change = loss(weights | {name: weights[name] + step}) - loss(weights)
        assert change == pytest.approx(np.vdot(gradient, step), rel=1e-2), name


def test_fitting_finds_the_cue_that_marks_the_gold_cuts():
    def example(seed):
        gold = Segmentation.at(
            40, np.random.default_rng(seed).choice(range(3, 38, 3), 4, replace=False)
        )
        evidence = default.evidence_of(Passage(sentences((40,), seed=seed)), None)
        planted = {
            "marks": np.isin(range(40), gold.cuts) - 0.1,
            "noise": np.random.default_rng(seed).normal(size=40),
        }
        return Example(replace(evidence, cues=planted), gold)

    start = Placement({}, {"marks": 0, "noise": 0.5}, {}, {}, 0)
    fitted = fit_placement([list(map(example, range(6)))], start, steps=30, rate=0.2).cues
    assert fitted["marks"] > 2 and abs(fitted["noise"]) < 0.4


def test_a_lower_threshold_adds_cuts_in_proportion_and_keeps_the_clear_ones():
    analysis = default.analyse(Passage(sentences((20,) * 4), "en"))
    everywhere, doubled, own, none = analysis.swept([-100, -5, 0, 100])
    assert [split.count for split in (everywhere, doubled, own, none)] == [80, 8, 4, 1]
    assert set(own.cuts) < set(doubled.cuts)
