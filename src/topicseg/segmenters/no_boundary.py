"""Baseline: the whole text is one segment."""

from topicseg.segmenters.base import Analysis, Passage, no_evidence


def analyse(passage: Passage) -> Analysis:
    return no_evidence(passage.size)
