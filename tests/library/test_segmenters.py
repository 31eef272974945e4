"""Each method's parts, against brute force, hand-worked cases and the papers' examples."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import sentences
from scipy import sparse, stats

from topicseg.core.segmentation import Segmentation
from topicseg.numeric import search as search
from topicseg.numeric.search import Limits
from topicseg.segmenters import bayesseg, c99, c99_lsa, texttiling, transeg, transeg_printed, u00
from topicseg.segmenters.base import Passage
from topicseg.segmenters.transeg import Ranked, angular_distance, thematic_distance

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
    for cut, gain in c99.greedy_cuts(ranks):
        assert gain == pytest.approx(density([*made, cut]) - density(made), abs=1e-5)
        best = max(density([*made, gap]) for gap in range(1, size) if gap not in made)
        made.append(cut)
        assert density(made) == pytest.approx(best, abs=1e-5)
    assert sorted(made) == list(range(1, size))


@pytest.mark.parametrize("threshold", [-0.2, 0, 0.5])
def test_c99_stops_at_the_first_smoothed_gain_under_chois_threshold(threshold):
    vectors = np.repeat(np.eye(8), 6, axis=0) + np.random.default_rng(0).random((48, 8)) / 2
    cuts, gains = zip(*c99.greedy_cuts(c99.rank_matrix(vectors)), strict=True)
    smooth = []
    for i in range(len(gains)):
        near = range(max(0, i - 3), min(len(gains), i + 4))
        smooth.append(
            np.average([gains[j] for j in near], weights=[0.5 ** abs(i - j) for j in near])
        )
    bar = np.mean(smooth) + threshold * np.std(smooth)
    kept = next(i for i, gain in enumerate(smooth) if gain <= bar)
    assert kept > 0
    assert c99.analyse_vectors(vectors, 11, threshold).split().cuts == tuple(sorted(cuts[:kept]))


def test_c99_gives_the_rank_0_to_every_cosine_under_the_floor():
    vectors = np.random.default_rng(0).random((40, 5))
    assert (c99.rank_matrix(vectors, floor=0.85) == 0).mean() == pytest.approx(0.85, abs=0.01)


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
    assert transeg.zone_winners(transition, np.array([0, 9, 0, 9, 3, 2, 9]), 0.6) == [4]


def concordance_by_the_paper(a, b, kind, beta):
    """Eq. 1 to 5 of Labadié and Prince, one component at a time."""
    angle = np.arccos(min(1, a @ b / np.linalg.norm(a) / np.linalg.norm(b))) / (np.pi / 2)

    def one_way(a, b):
        ours, theirs = (np.argsort(-v)[: len(v) // 3].tolist() for v in (a, b))
        kept, total = len(ours), 0
        for i, component in enumerate(ours):
            if component in theirs:
                rank = (i - theirs.index(component)) ** 2 / (kept**2 + 1 + i / 2)
                intensity = abs(a[component] - b[component]) / (kept**2 + (1 + i) / 2)
                total += 1 / (1 + rank * intensity)
        if not total:
            return 1
        p = (total / kept) ** 2 if kind == "printed" else 1 - (total / kept) ** 2
        return p * angle / (beta * p + (1 - beta) * angle)

    return (one_way(a, b) + one_way(b, a)) / 2


@pytest.mark.parametrize("kind", ["printed", "repaired"])
def test_concordance_agrees_with_the_papers_equations(kind):
    # Large values make the intensity term large enough to be seen.
    a, b = 500 * np.random.default_rng(0).random((2, 40, 9))
    expected = [concordance_by_the_paper(x, y, kind, 0.3) for x, y in zip(a, b, strict=True)]
    assert thematic_distance(Ranked.of(a), Ranked.of(b), kind, 0.3) == pytest.approx(expected, 1e-5)


def test_transeg_scores_agree_with_a_plain_loop():
    vectors = np.random.default_rng(0).random((12, 15))
    rows = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def centre(first, end):
        window = rows[max(0, first) : end]
        mean = np.arange(len(window), 0, -1) @ window
        return mean / np.linalg.norm(mean)

    def distance(a, b):
        return concordance_by_the_paper(a, b, "repaired", 0.3)

    transition, breaking = transeg.scores(vectors, 4, beta=0.3)
    for i in range(2, 12):
        assert transition[i] == pytest.approx(
            distance(centre(i - 4, i), centre(i, i + 4)), abs=1e-4
        )
        to_previous = distance(rows[i - 1], centre(i - 5, i - 1))
        to_next = distance(rows[i - 1], centre(i, i + 4))
        assert breaking[i] == pytest.approx(1 - abs(to_previous - to_next), abs=1e-4)


def test_c99_lsa_cuts_by_the_given_vectors_and_not_by_the_words():
    vectors = np.repeat(np.eye(2), (18, 22), axis=0) + np.random.default_rng(0).random((40, 2)) / 10
    passage = Passage(sentences((10, 30)), vectors=vectors)
    assert c99_lsa.analyse(passage, floor=0.5).split(2).cuts == (18,)


def test_transeg_as_printed_keeps_the_papers_distance_and_threshold():
    vectors = np.random.default_rng(0).random((60, 9)) ** 4
    passage = Passage(sentences((60,)), vectors=vectors)
    transition, breaking = transeg.scores(vectors, distance="printed")
    expected = transeg.zone_winners(transition, transition * breaking, 0.45)
    assert expected
    assert list(transeg_printed.analyse(passage).split().cuts) == expected


def test_the_floor_repairs_chois_stopping_rule_on_dense_vectors():
    rng = np.random.default_rng(0)
    vectors = np.repeat(rng.normal(size=(10, 30)), 7, axis=0) + rng.normal(size=(70, 30))
    passage = Passage(sentences((70,)), vectors=vectors)
    assert c99_lsa.analyse(passage, floor=0).split().count <= 5
    assert c99_lsa.analyse(passage).split().count >= 8


def test_transeg_spends_a_count_on_peaks_and_not_on_their_neighbours():
    passage = Passage(sentences((20, 20, 20)), vectors=np.repeat(np.eye(3, 9), 20, axis=0) + 0.01)
    analysis = transeg.analyse(passage)
    first, second = analysis.split(3).cuts
    assert analysis.evidence().argmax() in (first, second)
    assert second - first > 10
