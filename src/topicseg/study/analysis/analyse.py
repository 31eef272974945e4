"""Makes one experiment's estimates and effects."""

from collections.abc import Iterable, Mapping

import pandas as pd

from topicseg.study.analysis.effects import theme_leads
from topicseg.study.analysis.estimates import beside_published, estimates_of
from topicseg.study.analysis.factors import factor_effects, recognition_effects
from topicseg.study.analysis.leaderboard import leaderboard_effects, leaderboard_estimates
from topicseg.study.analysis.published import Published
from topicseg.study.analysis.scores import Scores, by_score
from topicseg.study.analysis.tidy import EFFECTS, ESTIMATES, Record, frame_from
from topicseg.study.analysis.verdicts import claim_effects
from topicseg.study.score.frame import DatasetScores
from topicseg.study.setup import Setup


def _effects(
    name: str, scores: Scores, setup: Setup, published: Published, estimates: list[Record]
) -> Iterable[Record]:
    match name:
        case "reproduction":
            return (e for e in claim_effects(scores, setup, published) if not e["choice"])
        case "claims":
            return claim_effects(scores, setup, published)
        case "controlled":
            return factor_effects(scores, setup, estimates)
        case "real_noise":
            return recognition_effects(scores)
        case "benchmarks":
            return leaderboard_effects(scores, setup)
        case "theme_rivals":
            return theme_leads(scores)
    return []


def analyse(
    name: str, parts: Mapping[tuple[str, str], DatasetScores], setup: Setup, published: Published
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the estimates of the experiment's own scores, and the effects of all that it reads."""
    scores: Scores = {}
    own: list[Record] = []
    for (experiment, corpus), part in parts.items():
        found = by_score(corpus, part.frame)
        scores |= found
        if experiment == name:
            own += estimates_of(found, setup)
            own += ({"corpus": corpus, "condition": ""} | e for e in part.metadata["estimates"])

    effects = list(_effects(name, scores, setup, published, own))
    estimates = [*beside_published(own, published)]
    if name == "benchmarks":
        estimates += (
            e | {"experiment": "leaderboard"} for e in leaderboard_estimates(scores, setup)
        )
    return (
        frame_from(({"experiment": name} | record for record in estimates), ESTIMATES),
        frame_from(({"experiment": name} | record for record in effects), EFFECTS),
    )
