"""From a claim's cases to one verdict."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from topicseg.metrics.intervals import Estimate, simultaneous
from topicseg.study.claims.claim import Case, Design
from topicseg.study.results import Results
from topicseg.study.setup import Setup

Outcome = Literal["holds", "fails", "undecided"]
OUTCOMES: tuple[Outcome, ...] = ("holds", "undecided", "fails")
NOT_TESTED = "not tested"
_SIGNS = {"holds": 1, "undecided": 0, "fails": -1}


@dataclass(frozen=True)
class Judged:
    case: Case
    estimate: Estimate

    @property
    def outcome(self) -> Outcome:
        if self.estimate.ci_low > 0:
            return "holds"
        return "fails" if self.estimate.ci_high < 0 else "undecided"


def tally(cases: Sequence[Judged]) -> Counter[Outcome]:
    return Counter(judged.outcome for judged in cases)


@dataclass(frozen=True)
class Verdict:
    cases: list[Judged]
    missing: list[str]  # what the run lacks, for the cases that could not be scored

    @property
    def word(self) -> str:
        outcomes = tally(self.cases)
        return "depends" if len(outcomes) > 1 else next(iter(outcomes), NOT_TESTED)

    @property
    def choices(self) -> list[str]:
        """Those with more than one option in this run."""
        names = self.cases[0].case.labels if self.cases else {}
        return [name for name in names if len(self.by_option(name)) > 1]

    def by_option(self, choice: str) -> dict[str, list[Judged]]:
        found: dict[str, list[Judged]] = {}
        for judged in self.cases:
            found.setdefault(judged.case.labels[choice], []).append(judged)
        return found

    @property
    def deciding_choice(self) -> str | None:
        """The choice whose options explain the most of how the outcomes vary."""

        def explained(choice: str) -> float:
            groups = self.by_option(choice).values()
            return sum(sum(_SIGNS[j.outcome] for j in group) ** 2 / len(group) for group in groups)

        return max(self.choices, key=explained) if self.word == "depends" else None


def is_testable(design: Design, setup: Setup) -> bool:
    return any(not case.lacks(setup) for case in design.cases(setup))


def judge(design: Design, results: Results) -> Verdict:
    """The intervals are corrected for the number of cases."""
    cases = list(design.cases(results.setup))
    lacking = [case.lacks(results.setup) for case in cases]
    scored = [case for case, lack in zip(cases, lacking, strict=True) if not lack]
    missing = sorted(set(filter(None, lacking))) if cases else ["a corpus of the right kind"]
    if not scored:
        return Verdict([], missing)
    replicates = np.array([results.replicates(case.effect) for case in scored])
    # With one seed and nothing to resample, a difference has no interval and shows nothing.
    estimates = (
        e if e.ci_low < e.ci_high else e._replace(ci_low=np.nan, ci_high=np.nan)
        for e in simultaneous(replicates)
    )
    return Verdict(list(map(Judged, scored, estimates)), missing)
