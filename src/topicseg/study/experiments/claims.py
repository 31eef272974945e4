"""Verdicts on the claims of every experiment in the run."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from typing import Any

from topicseg.study.claims.claim import Claim
from topicseg.study.claims.verdict import OUTCOMES, Judged, Verdict, is_testable, judge, tally
from topicseg.study.experiments import Experiment
from topicseg.study.report.choice_plot import choice_plot, shares_plot, sorted_cases
from topicseg.study.report.names import stand_ins
from topicseg.study.report.style import Picture
from topicseg.study.report.table import Cell, Table, number, with_bounds
from topicseg.study.results import Results
from topicseg.study.setup import Setup
from topicseg.study.tallies import Pooled
from topicseg.text.terms import without_accents

EXPERIMENT = Experiment(
    "The papers' claims",
    "Each claim is an effect that must be above 0. It is tested under every combination of the "
    "choices that a careful researcher might have made. It holds or fails if it does so under all "
    "of them, is undecided if none shows anything, and otherwise depends on a choice.",
    reads=(
        *("themes", "theme_ablations", "corpus_filters"),
        *("corpus_quality", "controlled", "benchmarks"),
    ),
    position=0,
)
_INTERVALS = (
    "Intervals are 95%, paired over documents and seeds, and corrected for the number of "
    "combinations. Effects of a controlled factor are net of its effect on random cuts."
)


def _claims(setup: Setup) -> list[Claim]:
    modules = (import_module(setup.modules[name]) for name in setup.experiments)
    return [claim for module in modules for claim in getattr(module, "CLAIMS", ())]


def _testable(setup: Setup) -> list[Claim]:
    return [claim for claim in _claims(setup) if is_testable(claim.design, setup)]


def _note(results: Results, verdict: Verdict) -> str:
    scores = [score for judged in verdict.cases for score in judged.case.effect.weights]
    if not any(isinstance(score.metric, Pooled) for score in scores):
        return ""  # a claim about themes has no stand-in
    return " " + stand_ins(results.setup, *dict.fromkeys(score.dataset for score in scores))


def _counts(cases: Sequence[Judged]) -> str:
    found = tally(cases)
    if len(found) == 1:
        return next(iter(found))
    return ", ".join(f"{outcome} {found[outcome]}" for outcome in OUTCOMES if found[outcome])


def _condition(verdict: Verdict) -> str:
    """On what the verdict rests, in words."""
    lacking = f"This run lacks {', '.join(verdict.missing)}." * bool(verdict.missing)
    if not (choice := verdict.deciding_choice):
        return lacking
    options = "; ".join(f"{o}: {_counts(cases)}" for o, cases in verdict.by_option(choice).items())
    never = "".join(f"It never {o}. " for o in ("holds", "fails") if not tally(verdict.cases)[o])
    return f"{choice}. {options}. {never}{lacking}".strip()


def _range(cases: Sequence[Judged]) -> Cell:
    if not cases:
        return Cell("")
    lowest, highest = (f(judged.estimate.mean for judged in cases) for f in (min, max))
    return Cell(f"{lowest:+z.1f} to {highest:+z.1f}", {"lowest": lowest, "highest": highest})


def _verdicts(results: Results) -> Table:
    rows: list[list[str | Cell]] = []
    for claim in _claims(results.setup):
        verdict, own = judge(claim.design, results), judge(claim.own_design, results)
        rows.append(
            [
                *(
                    claim.paper,
                    Cell(claim.statement, link=f"claim_{claim.key}" * bool(verdict.cases)),
                ),
                *(verdict.word, _condition(verdict), number(len(verdict.cases))),
                *(_range(verdict.cases), own.word),
            ]
        )
    header = ["Paper", "Claim", "Verdict", "Decided by", "Combinations", "Effect", "Paper's set-up"]
    caption = f"One verdict for each claim. {_INTERVALS} {stand_ins(results.setup)}"
    return Table(caption, header, rows)


def _own_set_up(results: Results) -> Table:
    entries = {d: e for datasets in results.setup.experiments.values() for d, e in datasets.items()}
    rows: list[list[str | Cell]] = []
    for claim in _claims(results.setup):
        verdict = judge(claim.own_design, results)
        for judged in verdict.cases:
            effect, corpus = judged.case.effect, next(iter(judged.case.labels.values()))
            is_stand_in = any(entries[score.dataset].stands_in_for for score in effect.weights)
            rows.append(
                [
                    *(claim.paper, claim.statement, corpus, claim.measure),
                    *(
                        number(results.published.effect(effect), "+.1f"),
                        with_bounds(judged.estimate),
                    ),
                    *(judged.outcome, "yes" if is_stand_in else "no"),
                ]
            )
        if not verdict.cases:
            measure = f"{claim.measure}. {_condition(verdict)}"
            rows.append([claim.paper, claim.statement, "", measure, "", "", verdict.word, ""])
    caption = (
        "Each claim under the paper's own set-up, by corpus. For the second paper that is C99 with "
        "unrepaired LSA, Transeg with a threshold from dev, and the first sentence counted; a "
        "factor is the mean over the two pairs of cells that differ in it. Published effects are "
        f"the same sums over the papers' tables. {stand_ins(results.setup)}"
    )
    header = "Paper,Claim,Corpus,Measure,Published,Ours,Verdict,Stand-in corpus".split(",")  # noqa: SIM905
    return Table(caption, header, rows, folded=True)


def _claim_table(results: Results, claim: Claim) -> Table:
    verdict = judge(claim.design, results)
    groups = {("All", ""): verdict.cases}
    for choice in verdict.choices:
        groups |= {(choice, option): cases for option, cases in verdict.by_option(choice).items()}
    for judged in judge(claim.own_design, results).cases:
        groups["Paper's set-up", next(iter(judged.case.labels.values()))] = [judged]
    rows: list[list[str | Cell]] = [
        [
            *(choice, option, with_bounds(cases[0].estimate) if len(cases) == 1 else _range(cases)),
            *(number(tally(cases)[outcome]) for outcome in OUTCOMES),
        ]
        for (choice, option), cases in groups.items()
    ]
    caption = f"{claim.statement}: {claim.measure}, by each option.{_note(results, verdict)}"
    return Table(caption, ["Choice", "Option", "Effect", *map(str.capitalize, OUTCOMES)], rows)


def _claim_figure(results: Results, claim: Claim) -> Picture:
    verdict = judge(claim.design, results)
    caption = f"{claim.measure}, under each combination of choices. {_INTERVALS}"
    return Picture(
        caption + _note(results, verdict), choice_plot(claim, verdict), sorted_cases(verdict)
    )


def _paper_name(paper: str) -> str:
    return "verdicts_" + "".join(filter(str.isalnum, without_accents(paper).lower()))


def _paper_figure(results: Results, paper: str) -> Picture:
    claims = (claim for claim in _testable(results.setup) if claim.paper == paper)
    caption = f"{paper}'s claims: under how many combinations of choices each holds or fails."
    return Picture(caption, *shares_plot({c.statement: judge(c.design, results) for c in claims}))


def findings(results: Results) -> list[dict[str, Any]]:
    """What the report opens with."""
    found = []
    for claim in _claims(results.setup):
        verdict = judge(claim.design, results)
        choice = verdict.deciding_choice
        options = verdict.by_option(choice) if choice else {}
        found.append(
            {
                "paper": claim.paper,
                "figure": _paper_name(claim.paper),
                "statement": claim.statement,
                "link": f"claim_{claim.key}" * bool(verdict.cases),
                "verdict": verdict.word,
                "counts": dict(tally(verdict.cases)),
                "choice": choice,
                "options": {option: dict(tally(cases)) for option, cases in options.items()},
                "own": judge(claim.own_design, results).word,
                "missing": verdict.missing,
            }
        )
    return found


def tables(setup: Setup) -> dict[str, Callable[[Results], Table]]:
    each = {f"claim_{c.key}": partial(_claim_table, claim=c) for c in _testable(setup)}
    return {"verdicts": _verdicts, "claims": _own_set_up, **each}


def figures(setup: Setup) -> dict[str, Callable[[Results], Picture]]:
    claims = _testable(setup)
    return {
        **{_paper_name(c.paper): partial(_paper_figure, paper=c.paper) for c in claims},
        **{f"claim_{c.key}": partial(_claim_figure, claim=c) for c in claims},
    }
