"""The claims of Labadié and Prince 2008, and the choices that they are put to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from topicseg.study import contrasts
from topicseg.study.claims.claim import Choice, Claim, Design
from topicseg.study.contrasts import Contrast
from topicseg.study.effects import Effect, Score, mean
from topicseg.study.report.names import title
from topicseg.study.rows import Variant
from topicseg.study.setup import Setup
from topicseg.study.tallies import Pooled

PAPER = "Labadié"
_COLLAPSED_RECALL = 10


class Thresholds(NamedTuple):
    c99: Variant
    transeg: Variant


# --- The choices. The first option of each is the paper's. ---

_C99 = Choice(
    "c99",
    "Which C99",
    {"LSA, unrepaired": "c99_lsa_unrepaired", "LSA, repaired": "c99_lsa", "no LSA": "c99"},
)
_PAPERS_THRESHOLDS = {"C99's own, Transeg's from dev": Thresholds(Variant.OWN, Variant.TUNED_F1)}
_EVEN_THRESHOLDS = {
    "each its own": Thresholds(Variant.OWN, Variant.OWN),
    "both from dev": Thresholds(Variant.TUNED_F1, Variant.TUNED_F1),
    "count given": Thresholds(Variant.COUNT, Variant.COUNT),
}
_THRESHOLDS = Choice("thresholds", "Thresholds", _PAPERS_THRESHOLDS | _EVEN_THRESHOLDS)
_TOLERANCE = Choice("tolerance", "Tolerance", {"2 sentences": 2, "1 sentence": 1, "exact": 0})
_FIRST = Choice("first", "First sentence", {"counted": True, "not counted": False})
# Under control, a threshold that is frozen for one method alone would be a confound.
_CONTROLLED_THRESHOLDS = Choice("thresholds", "Thresholds", _EVEN_THRESHOLDS)
_ARRANGEMENTS = {"shuffled": contrasts.SHUFFLING, "mixed": contrasts.MIXING, "both": contrasts.BOTH}


@dataclass(frozen=True)
class Pair:
    """The two methods, as one option of each choice has them."""

    c99: str
    thresholds: Thresholds
    tolerance: int
    first: bool = False

    def score(self, dataset: str, is_c99: bool, measure: str) -> Score:
        method, variant = (
            (self.c99, self.thresholds.c99) if is_c99 else ("transeg", self.thresholds.transeg)
        )
        return Score(dataset, method, variant, Pooled(measure, self.tolerance, self.first))


# --- Claims about the two methods ---


class Scores(NamedTuple):
    precision: Effect
    recall: Effect
    f1: Effect


def _corpora(setup: Setup, *, long_only: bool) -> Choice:
    cells = setup.datasets("corpus_quality")
    joined = [name for name, cell in cells.items() if cell.kind == "joined_cell"]
    options = {} if long_only else {title(name): [name] for name in cells if name not in joined}
    options |= {"Mean of the long texts": joined} if joined else {}
    speeches = (name for name, corpus in setup.datasets("benchmarks").items() if corpus.in_claims)
    return Choice("corpus", "Corpus", options | {title(name): [name] for name in speeches})


def _method_design(
    difference: Callable[[Scores, Scores], Effect], *, long_only: bool = False, count: bool = True
) -> Design:
    """`difference` takes C99's scores and Transeg's. With the count, precision equals recall."""

    def effect(corpus: Sequence[str], **options: Any) -> Effect | None:
        pair = Pair(**options)

        def scores(is_c99: bool) -> Scores:
            return Scores(
                *(mean(Effect.of(pair.score(d, is_c99, m)) for d in corpus) for m in Scores._fields)
            )

        if pair.thresholds.c99 == Variant.COUNT and not count:
            return None
        return difference(scores(True), scores(False))

    def choices(setup: Setup) -> list[Choice]:
        return [_corpora(setup, long_only=long_only), _C99, _THRESHOLDS, _TOLERANCE, _FIRST]

    return Design(choices, effect)


METHOD_CLAIMS = [
    Claim(
        "c99_leans_to_precision",
        PAPER,
        "C99 leans to precision",
        "C99's precision − its recall",
        _method_design(lambda c99, _: c99.precision - c99.recall, count=False),
    ),
    Claim(
        "c99_more_precise",
        PAPER,
        "C99 is the more precise",
        "Precision, C99 − Transeg",
        _method_design(lambda c99, transeg: c99.precision - transeg.precision),
    ),
    Claim(
        "transeg_more_recall",
        PAPER,
        "Transeg has more recall",
        "Recall, Transeg − C99",
        _method_design(lambda c99, transeg: transeg.recall - c99.recall),
    ),
    Claim(
        "transeg_better",
        PAPER,
        "Transeg is better overall",
        "F1, Transeg − C99",
        _method_design(lambda c99, transeg: transeg.f1 - c99.f1),
    ),
    Claim(
        "c99_recall_collapses",
        PAPER,
        "C99's recall collapses on long texts",
        f"{_COLLAPSED_RECALL} − C99's recall",
        _method_design(lambda c99, _: -c99.recall + _COLLAPSED_RECALL, long_only=True),
    ),
]


# --- Claims about what a factor does ---


@dataclass(frozen=True)
class Factor:
    cells: Sequence[tuple[str, str]]  # the pairs that the paper compares, before and after
    levels: Callable[[Setup], Choice]  # the same change under control


def _noise_levels(setup: Setup) -> Choice:
    return Choice("contrast", "Noise rate", {f"{r:.0%}": contrasts.noise(r) for r in setup.rates})


_NOISE = Factor([("fr_cn", "fr_rn"), ("fr_ca", "fr_ra")], _noise_levels)
_ARTIFICIAL = Factor(
    [("fr_cn", "fr_ca"), ("fr_rn", "fr_ra")],
    lambda _: Choice("contrast", "Sections are", _ARRANGEMENTS),
)
_SIZE = Factor(
    [("fr_rn", "fr_rn_big"), ("fr_ra", "fr_ra_big")],
    lambda _: Choice(
        "contrast", "Size", {"doubled": contrasts.DOUBLING, "joined": contrasts.JOINING}
    ),
)
Losses = Callable[[Effect, Effect], Effect]  # of C99's loss of F1 and Transeg's


def _in_cells(losses: Losses, corpus: Sequence[tuple[str, str]], **options: Any) -> Effect:
    pair = Pair(**options)

    def loss(is_c99: bool) -> Effect:
        scores = ([Effect.of(pair.score(cell, is_c99, "f1")) for cell in two] for two in corpus)
        return mean(before - after for before, after in scores)

    return losses(loss(True), loss(False))


def _under_control(losses: Losses, corpus: str, contrast: Contrast, **options: Any) -> Effect:
    pair = Pair(**options)
    c99, transeg = (-contrast.beyond_control(pair.score(corpus, x, "f1")) for x in (True, False))
    return losses(c99, transeg)


def _factor_claim(
    key: str, statement: str, measure: str, factor: Factor, losses: Losses, *, of_c99: bool = True
) -> Claim:
    """The paper's cells confound each factor with genre, so they count for its own set-up alone."""

    def choices(setup: Setup) -> list[Choice]:
        corpora = Choice("corpus", "Corpus", {title(d): d for d in setup.datasets("controlled")})
        c99 = _C99 if of_c99 else _C99.first_only()
        return [corpora, factor.levels(setup), c99, _CONTROLLED_THRESHOLDS, _TOLERANCE]

    def papers_choices(setup: Setup) -> list[Choice]:
        cells = Choice("corpus", "Corpus", {"The paper's cells (confounded)": factor.cells})
        return [cells, *(c.first_only() for c in (_C99, _THRESHOLDS, _TOLERANCE, _FIRST))]

    design = Design(choices, partial(_under_control, losses))
    return Claim(
        key, PAPER, statement, measure, design, Design(papers_choices, partial(_in_cells, losses))
    )


FACTOR_CLAIMS = [
    _factor_claim(
        "noise_hurts_c99", "Noise hurts C99", "C99's loss of F1", _NOISE, lambda c99, _: c99
    ),
    _factor_claim(
        "noise_hurts_transeg",
        "Noise hurts Transeg",
        "Transeg's loss of F1",
        _NOISE,
        lambda _, transeg: transeg,
        of_c99=False,
    ),
    _factor_claim(
        "noise_hurts_c99_more",
        "Noise hurts C99 more",
        "C99's loss of F1 − Transeg's",
        _NOISE,
        lambda c99, transeg: c99 - transeg,
    ),
    _factor_claim(
        "artificial_lowers_c99",
        "Artificial corpora lower C99's score",
        "C99's loss of F1",
        _ARTIFICIAL,
        lambda c99, _: c99,
    ),
    _factor_claim(
        "artificial_lowers_transeg",
        "Artificial corpora lower Transeg's score",
        "Transeg's loss of F1",
        _ARTIFICIAL,
        lambda _, transeg: transeg,
        of_c99=False,
    ),
    _factor_claim(
        "artificial_favours_c99",
        "Artificial corpora favour C99",
        "Transeg's loss of F1 − C99's",
        _ARTIFICIAL,
        lambda c99, transeg: transeg - c99,
    ),
    _factor_claim(
        "size_helps_transeg",
        "Size helps Transeg",
        "Transeg's gain of F1",
        _SIZE,
        lambda _, transeg: -transeg,
        of_c99=False,
    ),
]
