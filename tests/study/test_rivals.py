"""Today's rivals: on planted topics, and against their libraries' own plain calls."""

from functools import partial

import numpy as np
import pytest
import ruptures
from samples import sections

from topicseg import TopicsegError
from topicseg.core.methods import names
from topicseg.features.counts import count_terms
from topicseg.finders.base import Collection
from topicseg.numeric.arrays import unit_rows
from topicseg.segmenters.base import Passage
from topicseg.study.predict.rivals import is_installed, load
from topicseg.study.predict.rivals.segmenters import (
    kernel_cpd,
    texttiling_embeddings,
    treeseg,
    valley_analysis,
)
from topicseg.study.score.themes import theme_scores
from topicseg.study.vectors.topic_model import TopicSpace
from topicseg.text.terms import terms

ON_EMBEDDINGS = {
    "kernel_cpd": {},
    "treeseg": {"context": 0},
    "texttiling_embeddings": {"window": 3},
}


def planted(lengths, noise, seed=0):
    rng = np.random.default_rng(seed)
    centres = np.repeat(rng.normal(size=(len(lengths), 24)), lengths, axis=0)
    vectors = unit_rows(centres + noise * rng.normal(size=centres.shape))
    return Passage(["x"] * len(vectors), vectors=vectors)


@pytest.mark.parametrize("name", ON_EMBEDDINGS)
def test_planted_cuts_are_found_with_the_count_and_at_some_threshold(name):
    analysis = load("segmenters", name)(planted([12, 20, 9, 15], 0.3), **ON_EMBEDDINGS[name])
    splits_at = [split.cuts for split in analysis.splits_at(analysis.sweep)]
    # A maximum takes in a whole topic from one unit of it, so it can be a unit out.
    gold = pytest.approx((12, 32, 41), abs=int(name == "texttiling_embeddings"))
    assert analysis.split(4).cuts == gold and gold in splits_at
    counts = list(map(len, splits_at))
    assert counts == sorted(counts, reverse=True) and counts[-1] == 0


@pytest.mark.parametrize("name", ON_EMBEDDINGS)
@pytest.mark.parametrize("size", [3, 4, 11])
def test_any_count_is_met_in_a_short_text(name, size):
    analysis = load("segmenters", name)(planted([size], 1))
    assert [analysis.split(count).count for count in range(1, size + 1)] == [*range(1, size + 1)]


@pytest.mark.parametrize("seed", range(3))
def test_shared_work_gives_the_cuts_of_ruptures_plain_calls(seed):
    passage = planted([12, 20, 9, 15], 2, seed)
    kernel = ruptures.KernelCPD("cosine", min_size=2).fit(passage.vectors)
    tree = ruptures.Binseg("l2", min_size=5, jump=1).fit(passage.vectors)
    for ours, theirs in (
        (kernel_cpd.analyse(passage), kernel),
        (treeseg.analyse(passage, context=0), tree),
    ):
        for penalty in (0.9, 1.2, 2):
            assert list(ours.at_threshold(penalty).cuts) == theirs.predict(pen=penalty)[:-1]
        assert list(ours.split(5).cuts) == theirs.predict(n_bkps=4)[:-1]


def test_treesegs_context_is_the_units_before():
    late = treeseg.analyse(planted([20, 20], 0.01), context=4).split(2)
    assert late.cuts == (22,)


def test_each_side_of_a_gap_is_pooled_by_its_maximum():
    # The gaps' sides are 100|110, 110|011, 110|001, 011|001 and 001|001. So their cosines are
    # 0.71, 0.5, 0, 0.71 and 1, and the one valley climbs to 0.71 and to 1.
    vectors = np.array([[1.0, 0, 0], [1, 1, 0], [0, 1, 0], [0, 0, 1], [0, 0, 1], [0, 0, 1]])
    passage = Passage(["x"] * 6, vectors=vectors)
    depths = texttiling_embeddings.analyse(passage, window=2, smooth=False).evidence()
    assert depths == pytest.approx([0, 0, 0, 0.5**0.5 + 1, 0, 0])


def test_wide_smoothing_is_two_centred_passes_over_ten_gaps():
    # One gap has a cosine of 0 among ones. Two passes spread it to a triangle a tenth as deep.
    passage = Passage(["x"] * 60, vectors=np.repeat(np.eye(2), 30, axis=0))
    depths = texttiling_embeddings.analyse(passage, window=1, smooth="wide").evidence()
    assert np.flatnonzero(depths).tolist() == [30] and depths[30] == pytest.approx(0.2)


def test_a_flat_valley_gets_one_cut_at_its_middle():
    analysis = valley_analysis(np.array([0.9, 0.8, 0, 0, 0, 0.7, 0.9]), threshold=-10)
    assert analysis.split().cuts == (4,)


def test_topictiling_reads_a_text_through_topics_learned_elsewhere():
    background = [
        " ".join(part) for seed in range(1, 30) for part in sections((3, 3, 3), seed=seed)
    ]
    space = TopicSpace.fit(count_terms(terms(background, "en")), topics=3, rounds=50)
    units = [unit for part in sections() for unit in part]
    topics = space.project(terms([*units, "Xyzzy."], "en"))
    assert topics.sum(axis=1).tolist() == [*map(len, terms(units, "en")), 0]
    assert load("segmenters", "topictiling")(Passage(units, vectors=topics[:-1])).split(3).cuts == (
        12,
        24,
    )


@pytest.mark.parametrize(
    ("name", "count"),
    [("lda", 3), ("nmf", 3), ("kmeans_lsa", 3), ("sib", 3), ("bertopic", 3), ("bertopic", None)],
)
def test_planted_themes_are_found(name, count, monkeypatch):
    if name == "bertopic":
        import umap

        monkeypatch.setattr(umap, "UMAP", partial(umap.UMAP, n_epochs=20))  # uncompiled, it is slow
    if not is_installed(name):
        pytest.skip("sib-clustering has no wheel here")
    texts = [unit for part in sections((40, 40, 40)) for unit in part]
    counts = count_terms(terms([*texts, ""], "en"))
    found = load("finders", name)(
        Collection(counts, vectors=planted([40, 40, 41], 0.3).vectors), count, 0
    )
    assert theme_scores(np.repeat([0, 1, 2], 40), found.labels[:-1])["ari"] > 0.9
    assert found.confidence.shape == (121,) and np.isfinite(found.confidence).all()


def test_a_rival_says_what_it_lacks():
    with pytest.raises(TopicsegError, match="vectors: embeddings"):
        treeseg.analyse(Passage(["a", "b", "c"]))
    with pytest.raises(TopicsegError, match="Give it the count"):
        load("finders", "nmf")(Collection(count_terms([["a"], ["b"]])), None, 0)


def test_the_core_install_offers_no_rival():
    assert not {*ON_EMBEDDINGS, "topictiling"} & set(names("segmenters"))
