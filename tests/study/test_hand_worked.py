"""The scores of themes and the thesaurus, on cases that are small enough to work by hand."""

import numpy as np
import pytest

from topicseg.study.score.themes import class_counts, confidence_curve, theme_scores
from topicseg.study.vectors import thesaurus


def test_class_counts_of_a_hand_worked_case():
    classes, themes = np.array([0, 0, 0, 1, 1, 2]), np.array([0, 0, 1, 1, 1, 1])
    assert class_counts(classes, themes).tolist() == [[2, 0, 1], [2, 2, 0], [0, 0, 1]]
    assert theme_scores(classes, themes)["micro_precision"] == pytest.approx(4 / 6)
    curve = confidence_curve(classes, themes, np.array([6, 5, 1, 4, 3, 2]), 2)
    assert curve == pytest.approx(np.array([[3 / 6, 1], [4 / 6, 4 / 6]]))


def test_nmi_and_ari_of_a_hand_worked_case():
    # The themes split one class in two. Their entropy is 1.5 bits, and the classes' is 1.
    scores = theme_scores(np.array([0, 0, 1, 1]), np.array([0, 0, 1, 2]))
    assert scores == pytest.approx({"micro_precision": 1, "nmi": 1 / 1.25, "ari": 4 / 7})


def test_roget_categories_reach_french_and_heads_weigh_double():
    english = thesaurus.roget_lexicon("bread\r\n     food 298\r\nstar\r\n     world 318\r\n")
    first, second = iter([("pain", "bread")]), iter([("pain", "star"), ("astre", "star")])
    french = thesaurus.translate_lexicon(english, first, second)
    assert french == {"pain": ["298"], "astre": ["318"]}
    vectors = thesaurus.sentence_vectors([[("pain", 0), ("astre", 1)]], french, syntax=True)
    assert vectors.toarray()[0] == pytest.approx(np.array([2, 1]) / np.sqrt(5))
