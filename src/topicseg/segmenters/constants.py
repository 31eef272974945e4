"""The default segmenter's constants. `benchmarks/tune.py` sets them, on dev documents alone."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Constants:
    words: float  # weight of repeated words
    vectors: float  # weight of embeddings
    urn_mass: float  # how closely a segment's words follow the whole text's
    urn_growth: float  # how that mass grows with the vocabulary
    dilution: float  # cost of length in the urn
    echo: float  # discount on likeness between neighbours
    tempering: float  # how much drift weakens all evidence
    size_tempering: float  # how much the text's length does
    word_dip: float  # weight of a local drop in shared words
    vector_dip: float  # the same for embeddings
    leaning: float  # cost of opening on a pronoun or a connective
    length: float  # first guess of the mean segment, for a text of 100 units
    spread: float  # deviation of the log length of segments
    penalty: float  # cost of a cut
    length_penalty: float  # its growth with the log of the mean segment
    drift_penalty: float  # its growth with drift
    caution: float  # how sure a window must be to hold a cut, above even odds
    sharpness: float  # reward for cutting at the very gap that is likeliest


LEXICAL = Constants(
    1.4, 0, 490, 0.5, 0.9, 0.29, 0.11, 0.04, 0.35, 0, 1.2, 15, 1.5, 2.2, 1.5, 0.9, 0.05, 0.14
)
EMBEDDED = Constants(
    0.32, 3.4, 490, 0.5, 0.9, 0.18, 0.11, 0.2, 0.35, 0.9, 1.2, 15, 1.5, 2.8, 1.5, 0.9, 0.05, 0.14
)
