"""Transeg exactly as Labadié and Prince print it: their Eq. 4, and their threshold."""

from topicseg.segmenters import transeg
from topicseg.segmenters.base import Analysis, Passage


def analyse(passage: Passage, *, threshold: float = 0.45) -> Analysis:
    return transeg.analyse(passage, distance="printed", threshold=threshold)
