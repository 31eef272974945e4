"""Each method's parts, against brute force, hand-worked cases and the papers' examples."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import sentences
from scipy import sparse, stats

from topicseg.search import optimal as search
from topicseg.search.limits import Limits
from topicseg.segmentation import Segmentation
from topicseg.segmenters import bayesseg, c99, texttiling, transeg, u00
from topicseg.segmenters.base import Passage
from topicseg.segmenters.transeg.concordance import Ranked, angular_distance, thematic_distance

seeds = st.integers(0, 10**6)


def all_splits(size):
    gaps = range(1, size)
    return [Segmentation(size, cuts) for k in range(size) for cuts in combinations(gaps, k)]


def total(band, split):
    return sum(band[end - 1, end - 1 - start] for start, end in split.spans)


@given(seeds)
def test_searches_agree_with_brute_force(seed):
    band, splits = np.random.default_rng(seed).normal(size=(7, 7)), all_splits(7)
    assert search.best_split(band, 0.3) == max(splits, key=lambda s: total(band, s) - 0.3 * s.count)
    with_three = (split for split in splits if split.count == 3)
    assert search.best_with_count(band, 3) == max(with_three, key=lambda s: total(band, s))
    weights = np.exp([total(band, split) for split in splits])
    opens = [weights[[gap in s.cuts for s in splits]].sum() / weights.sum() for gap in range(1, 7)]
    assert search.segment_posteriors(band)[1][1:] == pytest.approx(opens, abs=1e-5)


@given(seeds, st.integers(0, 8), st.integers(5, 20), st.integers(1, 6))
def test_limits_find_the_best_allowed_split_whenever_one_exists(seed, smallest, largest, count):
    rng = np.random.default_rng(seed)
    limits, worth = Limits(rng.integers(2, 6, 8), smallest, largest), rng.uniform(-1, 1, 8)
    allowed = [split for split in all_splits(8) if limits.allow(split) and split.count == count]
    best = max(allowed, key=lambda split: worth[list(split.cuts)].sum(), default=None)
    assert limits.best_with_count(worth, count) == best


def test_u00_minimises_the_papers_cost():
    passage = Passage(sentences((3, 2, 3)))
    counts = passage.counts.matrix.toarray()

    def cost(split):
        pooled = [counts[start:end].sum(axis=0) for start, end in split.spans]
        words = sum(f @ np.log((f.sum() + len(f)) / (f + 1)) for f in pooled)
        return words + split.count * np.log(counts.sum())

    assert u00.analyse(passage).split() == min(all_splits(8), key=cost)


def test_dirichlet_multinomial_agrees_with_scipy():
    counts = np.random.default_rng(0).poisson(0.8, (6, 9))
    pooled = counts[1:5].sum(axis=0)
    orderings = stats.multinomial.logpmf(pooled, pooled.sum(), [1 / 9] * 9) + pooled.sum() * np.log(
        9
    )
    theirs = stats.dirichlet_multinomial.logpmf(pooled, [0.3] * 9, pooled.sum()) - orderings
    assert bayesseg.log_likelihoods(sparse.csr_array(counts), 6, 0.3, 9)[4, 3] == pytest.approx(
        theirs
    )


def test_c99_ranks_agree_with_a_plain_loop():
    vectors = np.random.default_rng(0).random((70, 5))
    rows = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines, ranks = (rows @ rows.T).round(6), c99.rank_matrix(vectors)
    for i, j in np.ndindex(70, 70):
        mask = cosines[max(0, i - 5) : i + 6, max(0, j - 5) : j + 6]
        assert ranks[i, j] == pytest.approx((mask < cosines[i, j]).sum() / (mask.size - 1))


@pytest.mark.parametrize("size", [2, 12, 40])
def test_c99_splits_for_the_highest_density_and_cuts_each_gap_once(size):
    ranks = c99.rank_matrix(np.random.default_rng(size).random((size, 4)))

    def density(cuts):
        spans = list(pairwise([0, *sorted(cuts), size]))
        return sum(ranks[a:b, a:b].sum() for a, b in spans) / sum((b - a) ** 2 for a, b in spans)

    made = []
    for cut, _ in c99.greedy_cuts(ranks):
        best = max(density([*made, gap]) for gap in range(1, size) if gap not in made)
        made.append(cut)
        assert density(made) == pytest.approx(best, abs=1e-5)
    assert sorted(made) == list(range(1, size))


def test_texttiling_depths_of_a_hand_worked_curve():
    depths = texttiling.valley_depths(np.array([0.8, 0.5, 0.2, 0.6, 0.4, 0.5]))
    assert depths == pytest.approx([0, 0, 1.0, 0, 0.3, 0])


def test_concordance_of_the_papers_worked_example():
    a, b = np.zeros((2, 1, 15))
    a[0, :2], b[0, :2] = (1, 2), (2, 1)
    assert angular_distance(a, b) == pytest.approx(0.4097, abs=1e-4)
    assert thematic_distance(Ranked.of(a), Ranked.of(b), "printed") == pytest.approx(
        0.568, abs=1e-3
    )


def test_repaired_distance_runs_from_0_for_equal_vectors_to_1_for_disjoint_ones():
    a = np.array([[3.0, 2, 1, 0, 0, 0, 0, 0, 0]])
    assert thematic_distance(Ranked.of(a), Ranked.of(a), "repaired") == pytest.approx(0, abs=1e-6)
    assert thematic_distance(Ranked.of(a), Ranked.of(a[:, ::-1]), "repaired") == 1


def test_a_transition_zone_needs_two_sentences_and_keeps_its_best():
    transition = np.array([0, 0.9, 0.1, 0.6, 0.8, 0.7, 0.1])
    assert transeg.zone_winners(transition, np.array([0, 9, 0, 1, 2, 3, 0]), 0.5) == [5]
