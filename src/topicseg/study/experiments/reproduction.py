"""Whether each claim reproduces in its paper's own set-up. It needs only the papers' corpora."""

from collections.abc import Callable

from topicseg.study.claims import papers_claims
from topicseg.study.claims.claim import CORPUS, Question
from topicseg.study.claims.verdict import BOUND, answer
from topicseg.study.report.experiment import Experiment
from topicseg.study.report.names import stand_ins
from topicseg.study.report.table import Cell, Table, number, with_bounds
from topicseg.study.score.results import Results
from topicseg.study.setup import Setup

EXPERIMENT = Experiment(
    "The papers' own set-ups",
    "Each claim is scored on the tables that its paper cites for it, as near as we can build them.",
    reads=("themes", "corpus_quality", "transeg_settings"),
    folded=True,
    position=5,
)


def _own_set_ups(results: Results) -> Table:
    rows: list[list[str | Cell]] = []
    for claim in papers_claims():
        found = answer(claim, Question.REPRODUCES, results)
        start = [claim.paper, claim.section, claim.statement, claim.measure, found.verdict]
        for result in [
            *found.cases,
            *([found.overall] if found.overall and found.cases[1:] else []),
        ]:
            published = number(results.published.effect(result.case.effect), "+z.1f")
            corpus = result.case.labels[CORPUS]
            rows.append([*start, corpus, published, with_bounds(result.estimate), result.reason])
        if not found.cases:
            rows.append([*start, f"This run lacks {', '.join(found.missing)}.", "", "", ""])
    caption = (
        "Each claim in its paper's own set-up, with paired 95% intervals. For the second paper "
        "that is C99 with LSA and Choi's stopping rule, Transeg with 1 − P and a threshold from "
        "dev, and the first sentence counted. Published effects are the same sums over the papers' "
        f"tables. “No effect” means an interval within ±{BOUND} points. "
        f"{stand_ins(results.setup, *results.setup.datasets('corpus_quality'))}"
    )
    header = ["Paper", "Section", "Claim", "Measure", Question.REPRODUCES, "Corpus"]
    return Table(caption, [*header, "Published", "Ours", "Outcome"], rows)


def tables(setup: Setup) -> dict[str, Callable[[Results], Table]]:
    return {"claims": _own_set_ups}
