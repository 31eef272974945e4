"""Measures each claim in each of its cases, beside its controls, and gives the answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean

import pandas as pd

from topicseg.metrics.intervals import Estimate, Statistic
from topicseg.study.analysis.claims import CAILLET, CLAIMS, LABADIE, TABLES, Claim
from topicseg.study.analysis.effects import (
    RECOGNISED,
    TYPED,
    Terms,
    at_random,
    factors,
    is_defined,
    measure,
    noisy,
)
from topicseg.study.analysis.estimates import Published
from topicseg.study.analysis.scores import Score, Scores, mean_of
from topicseg.study.analysis.tidy import Record
from topicseg.study.data.controlled import middle_rate
from topicseg.study.setup import Setup, Variant

# --- The methods and scores that test each claim, as it was published and on other corpora.
#
# The first protocol of a list gives the answer. The others are choices that might reverse it.

PUBLISHED, ELSEWHERE = "as published", "elsewhere"
NO_CUT = {CAILLET: "majority", LABADIE: "no_boundary"}


@dataclass(frozen=True)
class Protocol:
    choice: str  # how it differs from the first, in words that can follow "with"
    methods: dict[str, str]  # it is not tried on a claim about a method that is not here
    metric: str = "{}"  # made from the claim's measure
    variant: Variant = Variant.OWN
    corpora: dict[str, str] = field(default_factory=dict)  # replacements


def _finders(concepts: str, words: str) -> dict[str, str]:
    return {"concepts": concepts, "words": words}


_SALTON = {"salton": "salton", "one theme": "majority"}
_PAPERS_FINDERS = _finders("cos_cem", "bow_cem") | _SALTON
_SOUND_FINDERS = _finders("cos_cem_lsa_stems_restarts", "bow_cem_stems_restarts") | _SALTON
_OTHER_FILTERS = {
    "seven_sectors": "seven_sectors_unfiltered",
    "twenty_newsgroups": "twenty_newsgroups_no_cross_posts",
}
_FEWER_TERMS = {"twenty_newsgroups": "twenty_newsgroups_fewer_terms"}
_ONE_LINE_TEXTS = dict.fromkeys(("wikipedia_paragraphs", "guide_paragraphs"), "banking77")
_PRINTED = {"c99": "c99_lsa_unrepaired", "transeg": "transeg_printed"}
_REPAIRED = {"c99": "c99_lsa", "transeg": "transeg"}
_WITH_FIRST = "{}_with_first"
APART = (
    "the raw texts kept apart"  # the paper can be read either way, so its answer is always shown
)
_KEPT_APART = {"fr_rn": "fr_rn_apart", "fr_rn_big": "fr_rn_big_apart"}

PROTOCOLS = {
    (CAILLET, PUBLISHED): [
        Protocol("", _PAPERS_FINDERS),
        Protocol("low thresholds", _PAPERS_FINDERS | {"salton": "salton_collapsed"}),
        Protocol("LSA term vectors", _PAPERS_FINDERS | {"concepts": "cos_cem_lsa"}),
        Protocol(
            "stems and restarts", _finders("cos_cem_stems_restarts", "bow_cem_stems_restarts")
        ),
        Protocol("40 themes", _finders("cos_cem_40_themes", "bow_cem_40_themes")),
        Protocol("ε = 0", _finders("cos_cem_at_epsilon_0", "bow_cem")),
        Protocol("ε = 0.1", _finders("cos_cem_at_epsilon_0.1", "bow_cem")),
        Protocol(
            "the other corpus filters", _finders("cos_cem", "bow_cem"), corpora=_OTHER_FILTERS
        ),
        Protocol("a smaller vocabulary", _finders("cos_cem", "bow_cem"), corpora=_FEWER_TERMS),
        Protocol("NMI as the score", _PAPERS_FINDERS, "nmi"),
    ],
    (CAILLET, ELSEWHERE): [
        Protocol("", _SOUND_FINDERS),
        Protocol("the paper's own methods", _PAPERS_FINDERS),
        Protocol("NMI as the score", _SOUND_FINDERS, "nmi"),
        Protocol("one-line texts", _SOUND_FINDERS, corpora=_ONE_LINE_TEXTS),
    ],
    (LABADIE, PUBLISHED): [
        Protocol("", _PRINTED, _WITH_FIRST),
        Protocol("the first sentence left out", _PRINTED),
        Protocol(APART, _PRINTED, _WITH_FIRST, corpora=_KEPT_APART),
        Protocol("C99 repaired", _PRINTED | {"c99": "c99_lsa"}, _WITH_FIRST),
        Protocol("Transeg repaired", _PRINTED | {"transeg": "transeg"}, _WITH_FIRST),
    ],
    (LABADIE, ELSEWHERE): [
        Protocol("", _REPAIRED),
        Protocol("thresholds tuned on dev", _REPAIRED, variant=Variant.TUNED_F1),
        Protocol("the count given", _REPAIRED, variant=Variant.COUNT),
        Protocol("exact matches", _REPAIRED, "{}_strict"),
    ],
}


# --- From effects to answers.

MEAN = "mean of the cases"
MARGIN = 3  # points; an effect that is surely smaller counts as none
# A case's texts: one corpus and condition, or those before and after a change.
Texts = Sequence[tuple[str, str]]


def _cases(claim: Claim, question: str, setup: Setup) -> dict[str, Texts]:
    if question == PUBLISHED:
        return {case: [(TABLES[t], "") for t in case.split(" to ")] for case in claim.tables}
    if claim.elsewhere in ("paragraphs", "benchmarks"):
        is_themes = claim.elsewhere == "paragraphs"
        corpora = setup.datasets.get("paragraphs", []) if is_themes else setup.in_claims
        return {corpus: [(corpus, "")] for corpus in corpora}
    rate = middle_rate(setup.rates)
    changes = factors(setup.rates)
    conditions, lectures = {
        "noisy text": ([noisy(rate)], [RECOGNISED]),
        "noise": (changes[f"noise_{rate}"], [TYPED, RECOGNISED]),
        "mixing": (changes["mixing"], []),
        "doubling": (changes["doubling"], []),
    }[claim.elsewhere]
    controlled = setup.datasets.get("controlled", [])
    cases: dict[str, Texts] = {c: [(c, when.name) for when in conditions] for c in controlled}
    return cases | ({RECOGNISED: [(corpus, "") for corpus in lectures]} if lectures else {})


def _terms(claim: Claim, protocol: Protocol, texts: Texts) -> Terms:
    signs, metric = (-1, 1) if len(texts) == 2 else (1,), protocol.metric.format(claim.measure)
    return [
        (weight * sign, Score(protocol.corpora.get(c, c), method, protocol.variant, metric, when))
        for role, weight in claim.methods.items()
        if (method := protocol.methods.get(role, ""))
        for sign, (c, when) in zip(signs, texts, strict=True)
    ]


def _with_no_cut(scores: Scores, claim: Claim, terms: Terms) -> float | None:
    """Return the effect when the claim's first method makes no cut, or finds one theme."""
    first, idle = terms[0][1].method, NO_CUT[claim.paper]
    swapped = [(w, s._replace(method=idle) if s.method == first else s) for w, s in terms]
    if not all(is_defined(scores, score) for _, score in swapped):
        return None
    control = measure(scores, swapped)
    return control.value if control else None


def answer(effect: Estimate, says_no_effect: bool = False) -> str:
    low, high = effect.ci_low, effect.ci_high
    is_small = low > -MARGIN and high < MARGIN
    if says_no_effect:
        holds, fails = is_small, low > MARGIN or high < -MARGIN
    else:
        holds, fails = low > 0, high < 0 or is_small
    if holds:
        return "yes"
    return "no" if fails else "unclear"


def overall_answer(mean: Estimate, cases: Sequence[str], says_no_effect: bool = False) -> str:
    """Judge a claim by the mean of its cases, unless one of them clearly fails."""
    if "no" in cases:
        return "mixed" if "yes" in cases else "no"
    return answer(mean, says_no_effect)


def _to_judge(effect: Statistic) -> Estimate:
    """A fixed run on a whole collection has no error, so its value is its interval."""
    value = effect.value
    return effect.estimate() if effect.errors else Estimate(value, value, value, 1)


def _measured(
    scores: Scores, published: Published, claim: Claim, cases: dict[str, Terms]
) -> Iterator[Record]:
    """Yield a record for each case that was scored, and then one for their mean."""
    effects, records = [], []
    for case, terms in cases.items():
        if all(is_defined(scores, s) for _, s in terms) and (effect := measure(scores, terms)):
            is_published = all(score in published for _, score in terms)
            record = {"case": case, "metric": terms[0][1].metric, **effect.estimate()._asdict()}
            record["published"] = sum(w * published[s] for w, s in terms) if is_published else None
            record["no_cut"] = _with_no_cut(scores, claim, terms)
            record["random"] = at_random(scores, terms)
            record["answer"] = answer(_to_judge(effect), claim.says_no_effect)
            effects.append(effect)
            records.append(record)
    if records:
        mean = mean_of(effects)
        overall = {"case": MEAN, "metric": records[0]["metric"], **mean.estimate()._asdict()}
        for column in ("published", "no_cut", "random"):
            values = [record[column] for record in records]
            overall[column] = None if None in values else fmean(values)
        answers = [record["answer"] for record in records]
        yield from records
        verdict = overall_answer(_to_judge(mean), answers, claim.says_no_effect)
        yield overall | {"answer": verdict}


def claim_effects(scores: Scores, setup: Setup, published: Published) -> Iterator[Record]:
    for key, claim in CLAIMS.items():
        for question in (PUBLISHED, ELSEWHERE):
            tried: list[list[Terms]] = []
            for protocol in PROTOCOLS[claim.paper, question]:
                cases: dict[str, Terms] = {}
                for case, texts in _cases(claim, question, setup).items():
                    cases[protocol.corpora.get(case, case)] = _terms(claim, protocol, texts)
                # A choice that is about other methods, or changes none of these, is no test.
                if (
                    claim.methods.keys() <= protocol.methods.keys()
                    and [*cases.values()] not in tried
                ):
                    tried.append([*cases.values()])
                    labels = {"effect": key, "question": question, "choice": protocol.choice}
                    yield from (labels | r for r in _measured(scores, published, claim, cases))


def overall(effects: pd.DataFrame, question: str) -> pd.DataFrame:
    """Return the mean of each claim's cases under the main protocol, indexed by the claim."""
    rows = effects[(effects["question"] == question) & (effects["case"] == MEAN)]
    return rows[rows["choice"] == ""].set_index("effect")


def shown_by(effect: pd.Series) -> list[str]:
    """List the controls that give at least half of an effect that holds."""
    claim = CLAIMS[effect.name]
    holds = effect["answer"] == "yes" and not claim.says_no_effect
    # Making no cut always has full precision and the least recall, so it cannot rank two methods.
    controls = ["no_cut", "random"] if len(claim.methods) == 1 else ["random"]
    return [name for name in controls if holds and effect[name] >= effect["mean"] / 2]
