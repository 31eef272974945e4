"""How C99 and Transeg are run and scored for each question about Labadié and Prince's claims."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from topicseg.study.claims.claim import CORPUS, Case, Choice, Question, every_case
from topicseg.study.rows import Variant
from topicseg.study.score.contrasts import Contrast
from topicseg.study.score.counts import CONVENTIONS, Pooled
from topicseg.study.score.effects import Effect, Score
from topicseg.study.setup import Setup

TRANSEG, UNREPAIRED, REPAIRED = "transeg", "c99_lsa_unrepaired", "c99_lsa"


class Text(NamedTuple):
    """A corpus, or one condition of its controlled experiment."""

    dataset: str
    condition: str = ""


class BetweenCells(NamedTuple):
    before: str
    after: str


class UnderControl(NamedTuple):
    dataset: str
    contrast: Contrast


Change = BetweenCells | UnderControl


class Stopping(NamedTuple):
    """How each method settles on its number of cuts."""

    c99: Variant
    transeg: Variant


# The paper ran C99 as Choi ships it, and set Transeg's threshold on labelled speeches.
_AS_IN_THE_PAPER = Stopping(Variant.OWN, Variant.TUNED_F1)
OWN_RULES = Stopping(Variant.OWN, Variant.OWN)
_EVEN_HANDED = {
    "tuned on dev": Stopping(Variant.TUNED_F1, Variant.TUNED_F1),
    "given": Stopping(Variant.COUNT, Variant.COUNT),
}
# Each option is the suffix of the scores that the tables show.
PAPERS_MATCHING = "_with_first"
MATCHING = Choice("Tolerance", {"2 sentences": "", "0 sentences": "_strict"})
CELL_MATCHING = Choice(
    MATCHING.name,
    {"2, with the first sentence": PAPERS_MATCHING, "1 sentence": "_within_1", **MATCHING.options},
)


@dataclass(frozen=True)
class Protocol:
    c99: str
    stopping: Stopping
    matching: str

    def _score(self, method: str, dataset: str, measure: str, condition: str = "") -> Score:
        variant = self.stopping.transeg if method == TRANSEG else self.stopping.c99
        pooled = Pooled(measure, *CONVENTIONS[self.matching])
        metric = pooled if dataset.endswith(".controlled") else measure + self.matching
        return Score(dataset, method, variant, metric, condition)

    def score(self, method: str, text: Text, measure: str = "f1") -> Effect:
        return Effect.of(self._score(method, text.dataset, measure, text.condition))

    def transegs_lead(self, text: Text, measure: str = "f1") -> Effect:
        return self.score(TRANSEG, text, measure) - self.score(self.c99, text, measure)

    def loss(self, method: str, change: Change, measure: str = "f1") -> Effect:
        if isinstance(change, UnderControl):
            return -change.contrast.beyond_control(self._score(method, change.dataset, measure))
        before, after = (self.score(method, Text(cell), measure) for cell in change)
        return before - after

    def c99s_extra_loss(self, change: Change) -> Effect:
        return self.loss(self.c99, change) - self.loss(TRANSEG, change)


@dataclass(frozen=True)
class Design:
    """The cases of one claim. `effect` takes a protocol and a corpus, or a change of corpus."""

    effect: Callable[[Protocol, Any], Effect]
    papers_corpora: Mapping[str, Any]
    other_corpora: Callable[[Setup], Mapping[str, Any]]
    with_count: bool = True  # a given count makes precision equal recall
    of_c99: bool = True

    def _effect(self, corpus: Any, c99: str, stopping: Stopping, matching: str) -> Effect | None:
        if stopping.c99 == Variant.COUNT and not self.with_count:
            return None
        # Choi's stopping rule is broken on LSA vectors. Only a given count does without it.
        if c99 == UNREPAIRED and stopping.c99 != Variant.COUNT:
            return None
        return self.effect(Protocol(c99, stopping, matching), corpus)

    def cases(self, question: Question, setup: Setup) -> list[Case]:
        papers = Choice(CORPUS, self.papers_corpora)
        if question == Question.REPRODUCES:
            protocol = Protocol(UNREPAIRED, _AS_IN_THE_PAPER, PAPERS_MATCHING)
            return every_case(lambda corpus: self.effect(protocol, corpus), papers)
        if question == Question.ROBUST:
            c99s = {"words": "c99"} | ({"LSA": UNREPAIRED} if self.of_c99 else {})
            by_rule = {"as in the paper": _AS_IN_THE_PAPER} if self.of_c99 else {}
            corpora, matching = papers, CELL_MATCHING
        else:
            # A threshold that is frozen for one method alone would confound a change of corpus.
            c99s, by_rule = {"LSA, repaired": REPAIRED}, {"by each method's rule": OWN_RULES}
            repaired = self.papers_corpora if self.of_c99 else {}
            corpora, matching = Choice(CORPUS, {**repaired, **self.other_corpora(setup)}), MATCHING
        stopping = Choice("Number of cuts", by_rule | _EVEN_HANDED)
        return every_case(self._effect, corpora, Choice("C99's vectors", c99s), stopping, matching)
