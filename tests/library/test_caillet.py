"""The methods of Caillet et al.: X-means, concepts, Classification EM and Salton's themes."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from samples import blobs
from scipy import sparse, stats
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_rand_score
from sklearn.naive_bayes import MultinomialNB

import topicseg
from topicseg.features import concept_space
from topicseg.features.concept_space import ConceptSpace, load_spaces, save_spaces
from topicseg.features.counts import TermCounts
from topicseg.finders import bow_cem, cos_cem, salton
from topicseg.finders.base import Collection
from topicseg.numeric.arrays import dense, group_sums, unit_rows
from topicseg.numeric.cem import cem, log_parameters
from topicseg.numeric.kmeans import bic, xmeans


def collection_of(rows):
    matrix = sparse.csr_array(np.array(rows, float))
    return Collection(TermCounts(matrix, [f"w{i}" for i in range(matrix.shape[1])]))


def planted_counts(themes, paragraphs, words):
    """Each theme has `words` words of its own, and each paragraph uses them about 9 times."""
    rates = np.kron(np.eye(themes), np.ones((paragraphs, words))) * 9
    return np.random.default_rng(0).poisson(rates), np.repeat(np.arange(themes), paragraphs)


NOISE = collection_of(np.random.default_rng(0).poisson(1, (60, 12)))


def test_xmeans_finds_planted_clusters_whether_sparse_or_dense():
    points, planted = blobs(5, 40)
    found = xmeans(points, max_clusters=50, seed=0)
    assert adjusted_rand_score(planted, found) == 1
    assert (xmeans(sparse.csr_array(points), max_clusters=50, seed=0) == found).all()


def test_bic_is_the_gaussian_likelihood_less_its_penalty():
    points, _ = blobs(1, 30, 4)
    error = ((points - points.mean(axis=0)) ** 2).sum()
    likelihood = stats.norm.logpdf(points, points.mean(axis=0), np.sqrt(error / (4 * 29))).sum()
    assert bic(np.array([30]), error, 4) == pytest.approx(likelihood - 5 / 2 * np.log(30))


def test_cem_parameters_agree_with_naive_bayes():
    counts, labels = np.random.default_rng(0).poisson(1, (20, 6)), np.arange(20) % 3
    theirs = MultinomialNB().fit(counts, labels).feature_log_prob_
    assert log_parameters(group_sums(counts, labels, 3), labels)[1] == pytest.approx(theirs)


def test_a_polysemic_term_follows_its_paragraph_and_a_tie_goes_to_the_nearest():
    candidates, excess = np.array([[0, 1], [1, 0], [0, 1]]), np.array([[0, 9], [0, 9], [0, 0.1]])
    space = ConceptSpace(["money", "river", "bank"], candidates, excess)
    counts = sparse.csr_array(np.array([[0.0, 2, 1], [1, 1, 1]]))
    assert space.represent(counts, 0.2).toarray().tolist() == [[0, 3], [2, 1]]
    assert space.represent(counts, 0).toarray().tolist() == [[1, 2], [2, 1]]


def test_triangles_join_by_a_shared_side_and_not_by_a_shared_corner():
    links = np.zeros((8, 8))
    for group in ((0, 1, 2), (1, 2, 3), (3, 4, 5), (6, 7)):
        for pair in combinations(group, 2):
            links[pair] = 1
    groups = salton.triangle_groups(sparse.csr_array(links)).toarray()
    assert sorted(np.flatnonzero(row).tolist() for row in groups) == [[0, 1, 2, 3], [3, 4, 5]]


def test_salton_refuses_a_large_collection_and_names_another_method():
    large = Collection(TermCounts(sparse.csr_array((salton.MAX_PARAGRAPHS + 1, 1)), ["a"]))
    with pytest.raises(topicseg.TopicsegError, match="method topicseg"):
        salton.find(large, 2, 0)


def test_xmeans_always_splits_once_and_stops_at_its_limit():
    assert xmeans(blobs(1, 200)[0], max_clusters=50, seed=0).max() + 1 == 2
    assert xmeans(blobs(8, 20)[0], max_clusters=5, seed=0).max() + 1 == 5


def test_cem_priors_are_the_smoothed_shares_of_the_clusters():
    log_priors, _ = log_parameters(np.ones((3, 2)), np.array([0, 0, 0, 1]))
    assert np.exp(log_priors) == pytest.approx([4 / 7, 2 / 7, 1 / 7])


@pytest.mark.parametrize("seed", range(3))
def test_cem_ends_at_naive_bayes_trained_on_its_own_labels(seed):
    fit = cem(NOISE.matrix, 3, rounds=100, rng=np.random.default_rng(seed))
    priors = (np.bincount(fit.labels) + 1) / (60 + 3)
    theirs = MultinomialNB(class_prior=priors).fit(NOISE.matrix, fit.labels)
    assert fit.log_joint == pytest.approx(theirs.predict_joint_log_proba(NOISE.matrix))


def test_more_restarts_keep_the_likeliest():
    def likelihood(labels):
        priors = (np.bincount(labels) + 1) / (60 + 3)
        model = MultinomialNB(class_prior=priors).fit(NOISE.matrix, labels)
        return model.predict_joint_log_proba(NOISE.matrix).max(axis=1).sum()

    found = [likelihood(bow_cem.find(NOISE, 3, 0, restarts=n).labels) for n in range(1, 13)]
    assert all(more >= fewer for fewer, more in pairwise(found))
    assert found[-1] > found[0]


@pytest.mark.parametrize("finder", [bow_cem, cos_cem])
def test_cem_finds_the_planted_number_of_themes_unless_given_another(finder):
    counts, planted = planted_counts(3, 20, 8)
    found = finder.find(collection_of(counts), None, 0, restarts=5)
    assert adjusted_rand_score(planted, found.labels) == 1
    assert (found.confidence > 0).all()
    assert set(finder.find(collection_of(counts), 2, 0).labels) == {0, 1}


def test_bic_sees_the_fewest_themes_in_noise():
    assert bow_cem.find(NOISE, None, 0).labels.max() <= 1


@pytest.mark.parametrize("finder", [bow_cem, cos_cem])
def test_the_seed_decides_the_themes(finder):
    first, again, other = (finder.find(NOISE, 3, seed).labels.tolist() for seed in (0, 0, 1))
    assert first == again != other


@pytest.mark.parametrize("term_vectors", ["raw", "unit"])
def test_a_terms_candidates_are_the_nearest_centroids(term_vectors, monkeypatch):
    monkeypatch.setattr(concept_space, "_BLOCK_TERMS", 25)
    counts = collection_of(planted_counts(3, 6, 30)[0]).counts
    space = ConceptSpace.learn(counts, term_vectors=term_vectors, max_concepts=3)
    points = dense(counts.matrix).T
    if term_vectors == "unit":
        points = points / np.linalg.norm(points, axis=1, keepdims=True)
    concepts = xmeans(points, max_clusters=3, seed=0)
    distances = cdist(points, [points[concepts == c].mean(axis=0) for c in range(3)])
    assert space.candidates.tolist() == distances.argsort().tolist()
    beyond = distances - distances.min(axis=1, keepdims=True)
    assert space.excess == pytest.approx(np.sort(beyond, axis=1), abs=1e-3)
    assert space.allowed(0).sum(axis=1).tolist() == [1] * 90


def test_the_kmeans_control_finds_the_concepts_and_the_random_control_does_not():
    counts, planted = collection_of(planted_counts(2, 6, 50)[0]).counts, np.repeat([0, 1], 50)
    kmeans, random = (
        ConceptSpace.learn(counts, clustering=name, max_concepts=2).candidates[:, 0]
        for name in ("kmeans", "random")
    )
    assert adjusted_rand_score(planted, kmeans) == 1
    assert np.bincount(random).tolist() == [50, 50]
    assert adjusted_rand_score(planted, random) < 0.1


def test_saved_concepts_count_the_known_terms_of_new_text(tmp_path):
    space = ConceptSpace(["bank", "loan", "river"], np.array([[0], [0], [1]]), np.zeros((3, 1)))
    save_spaces(tmp_path / "concepts.npz", [space, space])
    _, second = load_spaces(tmp_path / "concepts.npz")
    assert dense(second.project([["loan", "bank", "otter"], []])).tolist() == [[2, 0], [0, 0]]


def test_salton_merges_similar_themes_and_keeps_the_largest():
    # The first two groups share one word, which is too little for a link.
    rows = [[1, 1, 0, 0, 0]] * 4 + [[0, 1, 1, 0, 0]] * 3 + [[0, 0, 0, 1, 1]] * 5
    groups = collection_of(rows)
    apart = salton.find(groups, None, 0, link=0.9, merge=0.6)
    assert apart.labels.tolist() == [1] * 4 + [2] * 3 + [0] * 5
    merged = salton.find(groups, None, 0, link=0.9, merge=0.1)
    assert merged.labels.tolist() == [0] * 7 + [1] * 5
    two = salton.find(groups, 2, 0, link=0.9, merge=0.6)
    assert two.labels.tolist() == [1] * 7 + [0] * 5


def test_salton_gives_the_same_themes_when_it_works_in_blocks(monkeypatch):
    def groups():
        rows = unit_rows(NOISE.matrix)
        return dense(salton.triangle_groups(salton.similar_pairs(rows, 0.8))).tolist()

    whole = groups()
    monkeypatch.setattr(salton, "_BLOCK_ROWS", 7)
    monkeypatch.setattr(salton, "_BLOCK_LINKS", 5)
    assert len(whole) > 1
    assert sorted(groups()) == sorted(whole)


def test_a_term_never_takes_a_concept_that_is_farther_than_epsilon():
    space = ConceptSpace(["bank"], np.array([[0, 1, 2]]), np.array([[0, 0.1, 9]]))
    assert dense(space.represent(sparse.csr_array([[1.0]]), 0.2)).tolist() == [[1, 0, 0]]


def test_cos_cem_passes_on_its_epsilon():
    # With a wide epsilon the third term follows its paragraph, and no longer blurs the themes.
    candidates, excess = np.array([[0, 1], [1, 0], [0, 1]]), np.array([[0, 9], [0, 9], [0, 0.1]])
    counts = collection_of([[9, 0, 9]] * 6 + [[0, 9, 9]] * 5).counts
    given = Collection(counts, ConceptSpace(counts.vocabulary, candidates, excess))
    narrow, wide = (cos_cem.find(given, 2, 0, epsilon=e).confidence for e in (0, 0.2))
    assert wide.min() > narrow.max()
