from itertools import combinations

import numpy as np
import pytest
from samples import TOPICS, sections
from scipy import sparse, stats
from sklearn.metrics import adjusted_rand_score
from sklearn.naive_bayes import MultinomialNB

import topicseg
from topicseg.arrays import group_sums
from topicseg.cluster.cem import log_parameters
from topicseg.cluster.neighbours import neighbour_graph
from topicseg.cluster.xmeans import bic, xmeans
from topicseg.features import thesaurus
from topicseg.features.concept_space import ConceptSpace
from topicseg.features.counts import TermCounts
from topicseg.finders import salton
from topicseg.finders.base import Collection


def blobs(count, size, dimensions=12):
    rng = np.random.default_rng(0)
    labels = np.repeat(np.arange(count), size)
    centres = rng.normal(size=(count, dimensions))
    return 10 * centres[labels] + rng.normal(size=(len(labels), dimensions)), labels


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


def test_the_approximate_neighbour_graph_stays_inside_clusters():
    points, planted = blobs(10, 500)
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    first, second = neighbour_graph(points, 10, np.random.default_rng(0)).nonzero()
    assert len(first) >= 10 * len(points)
    assert (planted[first] == planted[second]).all()


def test_roget_categories_reach_french_and_heads_weigh_double():
    english = thesaurus.roget_lexicon("bread\r\n     food 298\r\nstar\r\n     world 318\r\n")
    first, second = iter([("pain", "bread")]), iter([("pain", "star"), ("astre", "star")])
    french = thesaurus.translate_lexicon(english, first, second)
    assert french == {"pain": ["298"], "astre": ["318"]}
    vectors = thesaurus.sentence_vectors([[("pain", 0), ("astre", 1)]], french, syntax=True)
    assert vectors.toarray()[0] == pytest.approx(np.array([2, 1]) / np.sqrt(5))


@pytest.mark.parametrize("count", [4, None])
def test_default_finder_recovers_and_names_planted_themes(count):
    texts = [sentence for section in sections((30,) * 4) for sentence in section]
    found = topicseg.themes(texts, themes=count)
    labels = [document[0].theme for document in found.documents]
    assert adjusted_rand_score(np.repeat(range(4), 30), labels) == 1
    for theme in found.themes:
        assert any(set(theme.keywords) <= set(topic.split()) for topic in TOPICS["en"])


@pytest.mark.parametrize("method", ("topicseg", "cos_cem", "bow_cem", "salton"))
def test_every_finder_separates_two_planted_themes(method):
    texts = [sentence for section in sections((30, 30)) for sentence in section]
    labels = [d[0].theme for d in topicseg.themes(texts, themes=2, method=method).documents]
    assert labels in ([0] * 30 + [1] * 30, [1] * 30 + [0] * 30)


def test_order_turns_flicker_into_blocks():
    bread, stars = sections((20, 20))
    bread[10] = "The comet and the bread were with the galaxy."
    text = "\n\n".join(bread + stars)
    assert len(topicseg.themes([text], themes=2, ordered=False).documents[0]) == 4
    assert [s.first_unit for s in topicseg.themes([text], themes=2).documents[0]] == [0, 20]


@pytest.mark.filterwarnings("ignore:.*asked for")
@pytest.mark.parametrize("method", ("topicseg", "cos_cem", "bow_cem", "salton"))
@pytest.mark.parametrize("count", [None, 5])
@pytest.mark.parametrize(
    "texts",
    [[], [""], ["Bread."], ["Bread.", "", "Comet."], ["the of", "and"], ["Same bread."] * 30],
)
def test_tiny_collections_lose_no_text(method, count, texts):
    found = topicseg.themes(texts, themes=count, method=method)
    assert ["".join(s.text for s in document) for document in found.documents] == texts
    assert len(found.themes) <= len(set(texts))
