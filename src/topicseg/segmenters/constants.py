"""The default segmenter's constants, set on dev documents alone by `benchmarks/tune.py`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Constants:
    bands: dict[str, float]  # weight of each score in `cohesion`
    cues: dict[str, float]  # log odds of a cut for each of `cues`
    tempering: dict[str, float]  # how each of `traits` changes the log weight of cohesion
    penalties: dict[str, float]  # how each changes the cost of a cut
    penalty: float  # cost of a cut in a usual text
    log_length: float  # mean of the log length of segments
    log_spread: float  # log of its deviation
    count_log_spread: float  # the same when the count is given
    count_tempering: float  # log weight of cohesion when the count is given
    eagerness: float  # taken off the cost of a cut, because the likeliest answer cuts too seldom
    caution: float  # see `risk.expected_gains`
    lexical_share: float = 0  # with embeddings, the weight of the posterior from words alone


LEXICAL = Constants(
    bands={"likeness": 0.221, "terms": 0.051, "style": 0.031},
    cues={
        "term_dip": 0.648,
        "style_dip": 0.54,
        "chain_ends": 0.37,
        "restated_terms": 0.396,
        "leaning": -1.201,
        "long_closing": 0.265,
    },
    tempering={"unity": -6.457, "ease": -1.41},
    penalties={
        "disorder": 1.408,
        "shortness": 2.955,
        "ease": -2.369,
        "unity": -6.139,
        "size": 1.26,
        "wordiness": -1.26,
    },
    penalty=1.313,
    log_length=1.73,
    log_spread=-0.111,
    count_log_spread=0.089,
    count_tempering=-0.013,
    eagerness=1,
    caution=0.3,
)
EMBEDDED = Constants(
    bands={"likeness": 1.194, "style": 0.067},
    cues={
        "vector_dip": 0.737,
        "term_dip": 0.204,
        "style_dip": 0.235,
        "chain_ends": 0.419,
        "restated_sense": 0.525,
        "restated_terms": 0.204,
        "leaning": -1.361,
        "long_closing": 0.235,
    },
    tempering={"unity": -4.592, "ease": -0.8, "size": 0.428},
    penalties={
        "disorder": 1.816,
        "shortness": 2.812,
        "unity": -2.351,
        "size": 0.998,
        "wordiness": -0.9,
    },
    penalty=3.118,
    log_length=1.87,
    log_spread=0.328,
    count_log_spread=-0.083,
    count_tempering=0.257,
    eagerness=0,
    caution=0,
    lexical_share=0.2,
)
