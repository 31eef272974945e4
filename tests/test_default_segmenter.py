"""The default segmenter, on planted topics; its parts, against brute force and worked cases."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import cuts_of, sentences
from scipy import sparse

from topicseg.segmentation import Segmentation
from topicseg.segmenters import default
from topicseg.segmenters._search.analysis import Passage
from topicseg.segmenters._search.bands import dot_products
from topicseg.segmenters._search.optimal import segment_posteriors
from topicseg.segmenters.default.cues import cues
from topicseg.segmenters.default.decision import undivided
from topicseg.segmenters.default.profile import Profile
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


@pytest.mark.parametrize("cue", ["term_dip", "style_dip", "chain_ends"])
def test_a_cue_peaks_where_subject_and_voice_change(cue):
    first, second = sentences((30, 30))[:30], sentences((30, 30))[30:]
    second = [unit.replace("and the", "or my").replace("were with", "am at") for unit in second]
    assert cues(Profile.of(Passage(first + second), None))[cue].argmax() == 30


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
