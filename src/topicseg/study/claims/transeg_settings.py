"""The claims of Labadié and Prince 2008 that Transeg's window and threshold need no tuning."""

from dataclasses import dataclass

from topicseg.study.claims.claim import CORPUS, Case, Choice, Claim, Question, every_case
from topicseg.study.claims.labadie import PAPER, TABLES
from topicseg.study.claims.protocols import CELL_MATCHING, MATCHING, PAPERS_MATCHING
from topicseg.study.report.names import title
from topicseg.study.rows import Variant
from topicseg.study.score.effects import Effect, Score
from topicseg.study.setup import Setup


@dataclass(frozen=True)
class Setting:
    method: str
    variant: Variant = Variant.TUNED_F1


@dataclass(frozen=True)
class Pair:
    first: Setting
    second: Setting


def _lead(dataset: str, pair: Pair, matching: str) -> Effect:
    first, second = (
        Effect.of(Score(dataset, setting.method, setting.variant, f"f1{matching}"))
        for setting in (pair.first, pair.second)
    )
    return first - second


@dataclass(frozen=True)
class Design:
    """The cases of one claim. The first of `pairs` is the paper's."""

    tables: tuple[int, ...]
    pairs: dict[str, Pair]

    def cases(self, question: Question, setup: Setup) -> list[Case]:
        cells = Choice(CORPUS, {title(TABLES[table]): TABLES[table] for table in self.tables})
        pairs = Choice("Number of cuts", self.pairs)
        if question == Question.REPRODUCES:
            own = next(iter(self.pairs.values()))
            return every_case(lambda cell: _lead(cell, own, PAPERS_MATCHING), cells)
        if question == Question.ROBUST:
            return every_case(_lead, cells, pairs, CELL_MATCHING)
        ablated = setup.datasets("segmenter_ablations")
        others = Choice(CORPUS, {title(d): d for d in ablated if ablated[d].kind == "corpus"})
        return every_case(_lead, others, pairs, MATCHING)


def _windows(variant: Variant) -> Pair:
    return Pair(Setting("transeg_window_5", variant), Setting("transeg_window_20", variant))


def _tuned_against(fixed: str) -> dict[str, Pair]:
    return {"tuned on dev": Pair(Setting("transeg"), Setting(fixed, Variant.OWN))}


CLAIMS = [
    Claim(
        "window_has_no_impact",
        PAPER,
        "II-B-2a",
        "The window's size has no impact",
        "Transeg's F1, with half the window − with twice the window",
        Design(
            (1, 2, 3, 4),
            {"tuned on dev": _windows(Variant.TUNED_F1), "given": _windows(Variant.COUNT)},
        ).cases,
        says_no_effect=True,
        remark="The paper reports no experiment on this.",
    ),
    Claim(
        "threshold_045_holds",
        PAPER,
        "II-B-2d",
        "The threshold 0.45 suits every corpus",
        "Transeg's F1, at the corpus's best threshold on dev − at 0.45",
        Design((1, 2, 3, 4), _tuned_against("transeg_threshold_045")).cases,
        says_no_effect=True,
        remark="The number belongs to the paper's thesaurus and formula, so the claim that a "
        "threshold carries over is the fairer test. With the formula as printed, 0.45 is as good "
        "as any threshold, because none finds the boundaries.",
    ),
    Claim(
        "threshold_carries_over",
        PAPER,
        "II-B-2d",
        "A threshold set on one corpus suits others",
        "Transeg's F1, at the corpus's best threshold on dev − at that of the clean natural cell",
        Design((3, 4), _tuned_against("transeg_carried")).cases,
        says_no_effect=True,
        remark="The paper sets its threshold on speeches and finds it again on computing and law. "
        "It adds that this is no proof.",
    ),
]
