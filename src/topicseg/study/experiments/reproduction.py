"""Each claim as published."""

from collections.abc import Iterator

import pandas as pd

from topicseg.study.analysis.estimates import Published
from topicseg.study.analysis.scores import Scores
from topicseg.study.analysis.tidy import Record
from topicseg.study.analysis.verdicts import APART, PUBLISHED, claim_effects
from topicseg.study.experiments.claims import cases
from topicseg.study.setup import Setup

READS = ("themes", "corpus_quality", "texts_apart")
PART_OF = ("reproduce",)


def analyse(scores: Scores, setup: Setup, published: Published) -> Iterator[Record]:
    effects = claim_effects(scores, setup, published)
    return (effect for effect in effects if effect["choice"] in ("", APART))


def claims(effects: pd.DataFrame) -> pd.DataFrame:
    """Each claim as published, in the tables that its paper cites for it. Effects are in points,
    with 95% intervals. No cut and Random are the same effect for the controls. {if Texts apart:
    Texts apart is the answer if the raw natural texts of Tables II and V are not joined into one.}
    {stand_ins}
    """
    return cases(effects, PUBLISHED)


TABLES = [claims]
