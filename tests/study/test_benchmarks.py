"""The score and the baseline of the benchmark of minutes."""

import pytest
from minutes import rouge, textrank


def test_rouge_by_hand():
    # 3 of 4 words are shared, and 1 of 3 pairs.
    assert rouge("police kill the gunman", "police killed a gunman", 1) == 0.75
    assert rouge("police kill the gunman", "police killed a gunman", 2) == pytest.approx(1 / 3)


def test_textrank_puts_the_hub_first():
    texts = ["Bread rises.", "Comets fall.", "Bread, comets and rivers.", "Rivers flow."]
    assert textrank(texts, "en")[0] == texts[2]
