"""Each claim as published."""

from collections.abc import Iterator

import pandas as pd

from topicseg.study.analysis.estimates import Published
from topicseg.study.analysis.scores import Scores
from topicseg.study.analysis.tidy import Record
from topicseg.study.analysis.verdicts import PUBLISHED, claim_effects
from topicseg.study.experiments.claims import cases
from topicseg.study.setup import Setup

READS = ("themes", "corpus_quality")
PART_OF = ("reproduce",)


def analyse(scores: Scores, setup: Setup, published: Published) -> Iterator[Record]:
    return (effect for effect in claim_effects(scores, setup, published) if not effect["choice"])


def claims(effects: pd.DataFrame) -> pd.DataFrame:
    """Each claim as published, in the tables that its paper cites for it. Effects are in points,
    with 95% intervals. No cut and Random are the same effect for the controls. {stand_ins}
    """
    return cases(effects, PUBLISHED)


TABLES = [claims]
