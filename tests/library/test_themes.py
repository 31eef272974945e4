"""The theme finders on planted themes and on tiny collections."""

import numpy as np
import pytest
from samples import TOPICS, blobs, sections
from sklearn.metrics import adjusted_rand_score

import topicseg
from topicseg.numeric.smoothing import neighbour_graph


def test_the_approximate_neighbour_graph_stays_inside_clusters():
    points, planted = blobs(10, 500)
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    first, second = neighbour_graph(points, 10, np.random.default_rng(0)).nonzero()
    assert len(first) >= 10 * len(points)
    assert (planted[first] == planted[second]).all()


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
