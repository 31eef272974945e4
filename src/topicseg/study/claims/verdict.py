"""Judges a claim's cases, and answers each question. docs/methods.md gives the rules in prose."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import median

from topicseg.metrics.intervals import Estimate
from topicseg.study.claims.claim import CORPUS, Case, Claim, Question
from topicseg.study.score.effects import mean
from topicseg.study.score.results import Results
from topicseg.study.setup import Setup

BOUND = 3  # points; a smaller effect counts as none
MOST = 0.75  # the share of cases that must hold


class Outcome(StrEnum):
    HOLDS = "holds"
    UNDECIDED = "undecided"
    FAILS = "fails"


class Verdict(StrEnum):
    YES = "yes"
    UNDECIDED = "undecided"
    NO = "no"
    NOT_TESTED = "not tested"


@dataclass(frozen=True)
class CaseResult:
    case: Case
    estimate: Estimate
    says_no_effect: bool = False

    @property
    def shows_no_effect(self) -> bool:
        return self.estimate.ci_low > -BOUND and self.estimate.ci_high < BOUND

    @property
    def outcome(self) -> Outcome:
        low, high = self.estimate.ci_low, self.estimate.ci_high
        if self.says_no_effect:
            holds, fails = self.shows_no_effect, low > BOUND or high < -BOUND
        else:
            holds, fails = low > 0, high < 0 or self.shows_no_effect
        return Outcome.HOLDS if holds else Outcome.FAILS if fails else Outcome.UNDECIDED

    @property
    def reason(self) -> str:
        """Return the outcome, and for a failure which kind it is."""
        if self.outcome != Outcome.FAILS or self.says_no_effect:
            return self.outcome
        return "fails: reversed" if self.estimate.ci_high < 0 else "fails: no effect"


def count(cases: Sequence[CaseResult], outcome: Outcome) -> int:
    return sum(result.outcome == outcome for result in cases)


def median_effect(cases: Sequence[CaseResult]) -> float:
    return median(result.estimate.mean for result in cases)


@dataclass(frozen=True)
class Answer:
    question: Question
    cases: list[CaseResult]
    missing: list[str]  # what the run lacks, for the cases that could not be scored
    overall: CaseResult | None = None  # the mean over the paper's own tables

    @property
    def verdict(self) -> Verdict:
        if not self.cases:
            return Verdict.NOT_TESTED
        holding, failing = (count(self.cases, o) for o in (Outcome.HOLDS, Outcome.FAILS))
        if self.overall:
            # The paper makes its claim of each table, so a mean must not hide one that fails.
            is_yes = self.overall.outcome == Outcome.HOLDS
            is_no = self.overall.outcome == Outcome.FAILS or failing > 0
        else:
            is_yes = holding >= MOST * len(self.cases)
            is_no = len(self.cases) - failing < MOST * len(self.cases)
        return Verdict.NO if is_no else Verdict.YES if is_yes else Verdict.UNDECIDED

    @property
    def choices(self) -> list[str]:
        """Return the choices that have more than one option in this run."""
        names = self.cases[0].case.labels if self.cases else {}
        return [name for name in names if len(self.by_option(name)) > 1]

    def by_option(self, choice: str) -> dict[str, list[CaseResult]]:
        found: dict[str, list[CaseResult]] = {}
        for result in self.cases:
            found.setdefault(result.case.labels[choice], []).append(result)
        return found

    @property
    def main_choice(self) -> str | None:
        """Return the choice that moves the effect most when the others stay fixed.

        For robustness the corpora are the paper's, so they do not count as a choice.
        """

        def reach(choice: str) -> float:
            effects: dict[tuple[str, ...], list[float]] = {}
            for result in self.cases:
                rest = tuple(x for name, x in result.case.labels.items() if name != choice)
                effects.setdefault(rest, []).append(result.estimate.mean)
            return median([max(x) - min(x) for x in effects.values() if len(x) > 1] or [0])

        is_given = {CORPUS: self.question == Question.ROBUST}
        return max((c for c in self.choices if not is_given.get(c)), key=reach, default=None)


def is_testable(claim: Claim, setup: Setup, *questions: Question) -> bool:
    cases = (case for question in questions or Question for case in claim.cases(question, setup))
    return any(not case.missing_for(setup) for case in cases)


def answer(claim: Claim, question: Question, results: Results) -> Answer:
    def result(case: Case) -> CaseResult:
        return CaseResult(case, results.estimate(case.effect), claim.says_no_effect)

    cases = claim.cases(question, results.setup)
    lacking = [case.missing_for(results.setup) for case in cases]
    scored = [result(case) for case, lack in zip(cases, lacking, strict=True) if not lack]
    missing = sorted(set(filter(None, lacking))) if cases else ["a corpus of the right kind"]
    if question != Question.REPRODUCES or not scored:
        return Answer(question, scored, missing)
    overall = Case({CORPUS: "Mean"}, mean(part.case.effect for part in scored))
    return Answer(question, scored, missing, result(overall))
