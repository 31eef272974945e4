"""Three answers for each claim: does it reproduce, is it robust, and does it generalise?"""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module

import pandas as pd

from topicseg.study.claims import papers_claims
from topicseg.study.claims.claim import CORPUS, Claim, Question
from topicseg.study.claims.findings import findings_table
from topicseg.study.claims.plots import cases_of, choice_plot, overview_plot, shares_plot
from topicseg.study.claims.verdict import (
    BOUND,
    MOST,
    Answer,
    Outcome,
    answer,
    count,
    is_testable,
    median_effect,
)
from topicseg.study.report.experiment import Experiment
from topicseg.study.report.names import stand_ins
from topicseg.study.report.style import Picture
from topicseg.study.report.table import Cell, Table, number, with_bounds
from topicseg.study.score.results import Results
from topicseg.study.setup import Setup
from topicseg.text.terms import without_accents

EXPERIMENT = Experiment(
    "The papers' claims",
    "We ask three questions of each claim. Does it reproduce in the paper's own set-up? Is it "
    "robust to other choices that an analyst had on the paper's corpora? Does it generalise to "
    "other corpora and to repaired methods? A case holds if its 95% interval is above 0. It fails "
    f"if the interval is below 0 or, as no effect, within ±{BOUND} points. A claim is robust, or "
    f"generalises, if {MOST:.0%} of its cases hold, and is not if too many fail for that.",
    reads=(
        *("themes", "theme_ablations", "corpus_filters", "short_texts"),
        *("corpus_quality", "transeg_settings", "controlled", "benchmarks", "segmenter_ablations"),
    ),
    position=0,
)
_NO_EFFECT = f"A claim marked * says that there is no effect, and holds within ±{BOUND} points."
_VARIED = (Question.ROBUST, Question.GENERALISES)


def _claims(setup: Setup) -> list[Claim]:
    modules = (import_module(setup.modules[name]) for name in setup.experiments)
    return [*papers_claims(), *(c for module in modules for c in getattr(module, "CLAIMS", ()))]


def _answers(results: Results, claims: Sequence[Claim]) -> dict[Claim, dict[Question, Answer]]:
    return {claim: {q: answer(claim, q, results) for q in Question} for claim in claims}


def _stand_ins(results: Results, *claims: Claim) -> str:
    if all(claim.paper == "Caillet" for claim in claims):
        return ""
    cells = stand_ins(results.setup, *results.setup.datasets("corpus_quality"))
    return (
        f" {cells} Noise is synthetic. As in the paper, the cells also differ in genre and length."
    )


def _reproduction(results: Results, found: Answer) -> list[str | Cell]:
    if not found.overall:
        return [found.verdict, "", f"This run lacks {', '.join(found.missing)}."]
    published = number(results.published.effect(found.overall.case.effect), "+z.1f")
    ours = with_bounds(found.overall.estimate)
    failing = [j.case.labels[CORPUS] for j in found.cases if j.outcome == Outcome.FAILS]
    if failing and found.overall.outcome != Outcome.FAILS:
        ours = Cell(f"fails on {' and '.join(failing)}; mean {ours.text}", ours.numbers)
    return [found.verdict, published, ours]


def _variation(found: Answer) -> list[str | Cell]:
    if not found.cases:
        return [found.verdict, "", ""]
    size, median = len(found.cases), median_effect(found.cases)
    holding, failing = (count(found.cases, o) / size for o in (Outcome.HOLDS, Outcome.FAILS))
    text = f"median {median:+z.1f}; of {size}, {holding:.0%} hold and {failing:.0%} fail"
    numbers = {"median": median, "cases": size, "% hold": 100 * holding, "% fail": 100 * failing}
    return [found.verdict, Cell(text, numbers), found.main_choice or ""]


def _verdicts(results: Results) -> Table:
    rows: list[list[str | Cell]] = []
    for claim, found in _answers(results, _claims(results.setup)).items():
        link = f"claim_{claim.key}" * any(each.cases for each in found.values())
        source = f"({claim.paper}, §{claim.section.partition(',')[0]})"
        rows.append(
            [
                Cell(f"{claim.statement}{'*' * claim.says_no_effect} {source}", link=link),
                *_reproduction(results, found[Question.REPRODUCES]),
                *(cell for question in _VARIED for cell in _variation(found[question])),
            ]
        )
    header = ["Claim", Question.REPRODUCES, "Published effect", "Our effect"]
    header += [Question.ROBUST, "Across choices", "Choice that matters most"]
    header += [Question.GENERALISES, "Elsewhere", "What matters most there"]
    caption = (
        "Three answers for each claim. Effects are in points, and ours is the mean over the tables "
        "that the paper cites, with its paired 95% interval. Each median is followed by the number "
        f"of cases, and the shares that hold and fail. {_NO_EFFECT}"
    )
    return Table(caption + _stand_ins(results, *_claims(results.setup)), header, rows)


def _claim_table(results: Results, claim: Claim) -> Table:
    rows: list[list[str | Cell]] = []
    for question, found in _answers(results, [claim])[claim].items():
        if question == Question.REPRODUCES:
            groups = {(CORPUS, j.case.labels[CORPUS]): [j] for j in found.cases}
        else:
            groups = {("All", ""): found.cases} if found.cases else {}
            for choice in found.choices:
                groups |= {(choice, o): cases for o, cases in found.by_option(choice).items()}
        for names, cases in groups.items():
            median = number(median_effect(cases), "+z.1f")
            effect = median if cases[1:] else with_bounds(cases[0].estimate)
            counts = (number(count(cases, outcome)) for outcome in Outcome)
            rows.append([f"{question}: {found.verdict}", *names, effect, *counts])
    caption = (
        f"{claim.statement} ({claim.paper}, §{claim.section}). The effect is: {claim.measure}. A "
        f"row of several cases shows their median. {claim.remark}"
    )
    header = ["Answer", "Choice", "Option", "Effect", *map(str.capitalize, Outcome)]
    return Table(caption.strip() + _stand_ins(results, claim), header, rows, folded=True)


def _claim_figure(results: Results, claim: Claim) -> Picture:
    found = _answers(results, [claim])[claim]
    drawn = [found[question] for question in _VARIED if found[question].cases]
    caption = (
        f"{claim.statement}. Each case's effect ({claim.measure}) with its paired 95% interval, "
        f"sorted, above the options that it was made with. The grey band is ±{BOUND} points."
    )
    points = cases_of(list(found.values()))
    return Picture(caption + _stand_ins(results, claim), choice_plot(drawn), points, folded=True)


def _paper_figure(results: Results, claims: Sequence[Claim]) -> Picture:
    caption = f"{claims[0].paper}'s claims: the share of cases that hold and fail. {_NO_EFFECT}"
    caption += _stand_ins(results, *claims)
    return Picture(caption, *shares_plot(_answers(results, claims)), folded=True)


def _overview(results: Results, claims: Sequence[Claim]) -> Picture:
    answers, rows = _answers(results, claims), []
    for claim, found in answers.items():
        if overall := found[Question.REPRODUCES].overall:
            ours, low, high, _ = overall.estimate
            published = results.published.effect(overall.case.effect)
            row = {"claim": claim.statement, "published": published, "ours": ours}
            rows.append(
                row | {"low": low, "high": high} | {q.lower(): found[q].verdict for q in Question}
            )
    effects = pd.DataFrame(rows).astype({"published": float})
    caption = (
        "The whole study: each claim's effect in its paper's own set-up, and its three answers, "
        "where ? is undecided. Caillet et al. are above the line, and Labadié and Prince below. "
        f"The grey band is ±{BOUND} points, and a claim needs an effect right of 0. An effect is "
        f"a mean over the paper's tables, and one table that fails makes a no. {_NO_EFFECT}"
    )
    return Picture(caption + _stand_ins(results, *claims), overview_plot(effects, answers), effects)


def tables(setup: Setup) -> dict[str, Callable[[Results], Table]]:
    testable = (claim for claim in _claims(setup) if is_testable(claim, setup))
    each = {f"claim_{claim.key}": partial(_claim_table, claim=claim) for claim in testable}
    return {"findings": findings_table, "verdicts": _verdicts, **each}


def figures(setup: Setup) -> dict[str, Callable[[Results], Picture]]:
    found: dict[str, Callable[[Results], Picture]] = {}
    if reproduced := [c for c in _claims(setup) if is_testable(c, setup, Question.REPRODUCES)]:
        found["claims_overview"] = partial(_overview, claims=reproduced)
    varied = [claim for claim in _claims(setup) if is_testable(claim, setup, *_VARIED)]
    for paper in dict.fromkeys(claim.paper for claim in varied):
        name = "".join(filter(str.isalnum, without_accents(paper).lower()))
        own = [claim for claim in varied if claim.paper == paper]
        found[f"verdicts_{name}"] = partial(_paper_figure, claims=own)
    return found | {f"claim_{c.key}": partial(_claim_figure, claim=c) for c in varied}
