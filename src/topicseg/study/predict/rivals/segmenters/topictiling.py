"""TopicTiling (Riedl and Biemann 2012): TextTiling on the counts of LDA topics."""

from scipy import sparse

from topicseg.numeric.arrays import Positive
from topicseg.segmenters.base import Analysis, Passage
from topicseg.segmenters.texttiling import block_similarities
from topicseg.study.predict.rivals.segmenters import valley_analysis, vectors_of


def analyse(passage: Passage, *, window: Positive = 2, threshold: float = -0.5) -> Analysis:
    """Compares the `window` units on each side of a gap."""
    topics = sparse.csr_array(vectors_of(passage, "topics"))
    return valley_analysis(block_similarities(topics, window), threshold)
