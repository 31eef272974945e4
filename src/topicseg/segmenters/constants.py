"""The default segmenter's constants, set on dev documents alone: see `benchmarks/tune.py`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Constants:
    words: float  # weight of repeated terms
    style: float  # weight of repeated stop words
    vectors: float  # weight of embeddings
    urn_mass: float  # how closely a segment's terms follow the whole text's
    urn_growth: float  # how that mass changes with the vocabulary
    small_urn_growth: float  # the same for a small vocabulary
    dilution: float  # cost of length in the urn of terms
    style_dilution: float  # the same for stop words
    drift_tempering: float  # how much drift weakens all evidence
    size_tempering: float  # how much the text's length does
    typical_tempering: float  # how much the score of an arbitrary window does
    unity_tempering: float  # how much likeness across the whole text does
    word_dip: float  # weight of a local drop in shared terms
    vector_dip: float  # the same for embeddings
    leaning: float  # cost of opening on a pronoun or a connective
    length: float  # first guess of the mean segment, for a text of 100 units
    spread: float  # deviation of the log length of segments
    penalty: float  # cost of a cut
    length_penalty: float  # its growth with the log of the mean segment
    drift_penalty: float  # its growth with drift
    unity_penalty: float  # its growth with likeness across the whole text
    short_penalty: float  # its growth in short texts, which often have one topic
    caution: float  # how sure a window must be to hold a cut, above even odds
    sharpness: float  # reward for cutting at the very gap that is likeliest
    count_weight: float  # weight of all evidence when the count is given
    count_spread: float  # `spread` when the count is given


LEXICAL = Constants(
    words=1.5,
    style=0.92,
    vectors=0,
    urn_mass=820,
    urn_growth=-1.2,
    small_urn_growth=0.68,
    dilution=1,
    style_dilution=0.9,
    drift_tempering=0.59,
    size_tempering=-0.051,
    typical_tempering=0.51,
    unity_tempering=2,
    word_dip=0.42,
    vector_dip=0,
    leaning=2,
    length=20,
    spread=2.6,
    penalty=4.5,
    length_penalty=-0.23,
    drift_penalty=-0.26,
    unity_penalty=-4.6,
    short_penalty=3.2,
    caution=0.6,
    sharpness=0.12,
    count_weight=3.5,
    count_spread=0.45,
)
EMBEDDED = Constants(
    words=0.23,
    style=0.047,
    vectors=7.1,
    urn_mass=580,
    urn_growth=-0.5,
    small_urn_growth=0.3,
    dilution=0.52,
    style_dilution=0.9,
    drift_tempering=0,
    size_tempering=0,
    typical_tempering=0.3,
    unity_tempering=0.52,
    word_dip=0.73,
    vector_dip=1.7,
    leaning=0.61,
    length=57,
    spread=1.7,
    penalty=3,
    length_penalty=2.2,
    drift_penalty=0.12,
    unity_penalty=-0.15,
    short_penalty=7.3,
    caution=0.31,
    sharpness=0.093,
    count_weight=1.5,
    count_spread=0.45,
)
