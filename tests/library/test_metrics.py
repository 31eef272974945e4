import nltk
import numpy as np
import pytest
import segeval
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_bipartite_matching

import topicseg
from topicseg.core.segmentation import Segmentation
from topicseg.metrics.boundaries import matches


@st.composite
def pairs(draw):
    size = draw(st.integers(6, 60))
    gaps = st.sets(st.integers(1, size - 1), max_size=size // 2)
    return Segmentation.at(size, draw(gaps)), Segmentation.at(size, draw(gaps))


def marks(split):
    return "".join(str(int(gap in split.cuts)) for gap in range(1, split.size))


@pytest.mark.parametrize(("window", "expected"), [(2, 6 / 11), (3, 0.4)])
def test_pk_of_a_hand_worked_case(window, expected):
    found = topicseg.evaluate(reference=[6, 3, 4], predicted=[4, 4, 5], window=window)
    assert found.pk == pytest.approx(expected)


@given(pairs())
def test_scores_agree_with_segeval_and_nltk(pair):
    gold, found = pair
    ours = topicseg.evaluate(reference=gold.lengths, predicted=found.lengths)
    assert ours.pk == pytest.approx(float(segeval.pk(found.lengths, gold.lengths)))
    assert ours.windowdiff == pytest.approx(float(segeval.window_diff(found.lengths, gold.lengths)))
    assert ours.pk == pytest.approx(nltk.pk(marks(gold), marks(found), ours.window))
    assert ours.windowdiff == pytest.approx(nltk.windowdiff(marks(gold), marks(found), ours.window))
    if gold.cuts or found.cuts:
        theirs = segeval.boundary_similarity(found.lengths, gold.lengths)
        assert ours.boundary_similarity == pytest.approx(float(theirs))


@given(pairs())
def test_strict_scores_agree_with_nltk(pair):
    gold, found = (set(split.cuts) for split in pair)
    ours = topicseg.evaluate(reference=pair[0].lengths, predicted=pair[1].lengths, tolerance=0)
    if gold and found:
        theirs = nltk.precision(gold, found), nltk.recall(gold, found), nltk.f_measure(gold, found)
        assert (ours.precision, ours.recall, ours.f1) == pytest.approx(theirs)


@given(pairs(), st.integers(0, 3))
def test_tolerant_matching_is_a_largest_one(pair, tolerance):
    gold, found = (split.cuts for split in pair)
    near = np.abs(np.subtract.outer(gold, found)) <= tolerance
    largest = (maximum_bipartite_matching(csr_array(near)) >= 0).sum() if near.size else 0
    assert len(matches(gold, found, tolerance)) == largest


def test_edge_cases_give_no_false_zero():
    assert topicseg.evaluate(reference=[10], predicted=[5, 5]).pk == 1
    wide = topicseg.evaluate(reference=[600, 600], predicted=[1200])
    assert (wide.window, wide.pk) == (300, pytest.approx(300 / 900))
    assert topicseg.evaluate(reference=[1, 1], predicted=[2], window=1).pk == 1


@pytest.mark.parametrize(
    ("reference", "predicted", "message"),
    [
        ([1, 1], [2], "window"),
        ([5, 5], [5, 6], "10 units"),
        ([0, 0, 1, 0], [4], "length of each segment"),
        ([], [], "length of each segment"),
        ("0010", "0010", "length of each segment"),
    ],
)
def test_bad_input_is_named(reference, predicted, message):
    with pytest.raises(topicseg.TopicsegError, match=message):
        topicseg.evaluate(reference=reference, predicted=predicted)


@pytest.mark.parametrize(
    ("reference", "predicted", "score"), [([10], [10], 1), ([10], [5, 5], 0), ([5, 5], [10], 0)]
)
def test_a_text_with_no_cut_scores_1_only_if_both_sides_agree(reference, predicted, score):
    found = topicseg.evaluate(reference=reference, predicted=predicted)
    assert (found.precision, found.recall, found.f1, found.boundary_similarity) == (score,) * 4
