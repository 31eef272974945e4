"""The claims of Labadié and Prince 2008 that Transeg's window and threshold need no tuning."""

from dataclasses import dataclass, replace

from topicseg.study.claims.claim import CORPUS, Case, Choice, Claim, Question, every_case
from topicseg.study.claims.labadie import PAPER, TABLES
from topicseg.study.claims.protocols import CELL_MATCHING, MATCHING, PAPERS_MATCHING
from topicseg.study.effects import Effect, Score
from topicseg.study.report.names import title
from topicseg.study.rows import Variant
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
    """The first of `pairs` is the paper's. `repaired` takes their place on other corpora."""

    tables: tuple[int, ...]
    pairs: dict[str, Pair]
    repaired: dict[str, Pair] | None = None

    def cases(self, question: Question, setup: Setup) -> list[Case]:
        cells = Choice(CORPUS, {title(TABLES[table]): TABLES[table] for table in self.tables})
        if question == Question.REPRODUCES:
            own = next(iter(self.pairs.values()))
            return every_case(lambda cell: _lead(cell, own, PAPERS_MATCHING), cells)
        if question == Question.ROBUST:
            return every_case(_lead, cells, Choice("Number of cuts", self.pairs), CELL_MATCHING)
        ablated = setup.datasets("segmenter_ablations")
        others = {title(d): d for d, entry in ablated.items() if entry.kind == "corpus"}
        corpora = replace(cells, options={**cells.options, **others} if self.repaired else others)
        pairs = Choice("Number of cuts", self.repaired or self.pairs)
        return every_case(_lead, corpora, pairs, MATCHING)


def _windows(variant: Variant) -> Pair:
    return Pair(Setting("transeg_window_5", variant), Setting("transeg_window_20", variant))


def _tuned_against(tuned: str, fixed: str) -> dict[str, Pair]:
    return {"tuned on dev": Pair(Setting(tuned), Setting(fixed, Variant.OWN))}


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
        Design(
            (1, 2, 3, 4),
            _tuned_against("transeg_printed_swept", "transeg_printed_swept"),
            _tuned_against("transeg", "transeg_threshold_045"),
        ).cases,
        says_no_effect=True,
        remark="0.45 belongs to the formula as printed, which the first two questions use. It "
        "also belongs to the paper's thesaurus, so the next claim is the fairer test.",
    ),
    Claim(
        "threshold_carries_over",
        PAPER,
        "II-B-2d",
        "A threshold set on one corpus suits others",
        "Transeg's F1, at the corpus's best threshold on dev − at that of the clean natural cell",
        Design((3, 4), _tuned_against("transeg", "transeg_carried")).cases,
        says_no_effect=True,
        remark="The paper sets its threshold on speeches and finds it again on computing and law. "
        "It adds that this is no proof.",
    ),
]
