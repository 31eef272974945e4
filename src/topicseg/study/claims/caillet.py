"""The claims of Caillet, Pessiot, Amini and Gallinari 2004, and the choices that they
are put to.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from topicseg.study.claims.claim import Choice, Claim, Design
from topicseg.study.effects import Effect, Score
from topicseg.study.report.names import title
from topicseg.study.rows import Variant
from topicseg.study.setup import Setup

PAPER = "Caillet"
_OTHER_FILTER = {
    "seven_sectors": "seven_sectors_unfiltered",
    "twenty_newsgroups": "twenty_newsgroups_no_cross_posts",
}
_COLLAPSE_MARGIN, _REDUCTION = 2, 10


@dataclass(frozen=True)
class Change:
    """One change to the paper's set-up, made to both methods alike."""

    suffix: str = ""  # of the finders' names
    other_filter: bool = False

    def dataset(self, corpus: str) -> str | None:
        return _OTHER_FILTER.get(corpus) if self.other_filter else corpus


_VECTORS = Choice("cos", "Term vectors", {"raw counts": "cos_cem", "LSA": "cos_cem_lsa"})
_CHANGES = Choice(
    "change",
    "Set-up",
    {
        "as in the paper": Change(),
        "stems and 10 restarts": Change("_stems_restarts"),
        "40 themes": Change("_40_themes"),
        "the other corpus filter": Change(other_filter=True),
    },
)
_SALTON = Choice(
    "salton", "Salton's thresholds", {"low": "salton_collapsed", "best on dev": "salton"}
)
_FINDERS = Choice(
    "finder",
    "Method",
    {
        "COS": "cos_cem",
        "BOW": "bow_cem",
        "COS, LSA term vectors": "cos_cem_lsa",
        "COS, stems and 10 restarts": "cos_cem_stems_restarts",
        "BOW, stems and 10 restarts": "bow_cem_stems_restarts",
    },
)


def _design(effect: Callable[..., Effect | None], *others: Choice) -> Design:
    def choices(setup: Setup) -> list[Choice]:
        return [
            Choice("corpus", "Corpus", {title(d): d for d in setup.datasets("themes")}),
            *others,
        ]

    return Design(choices, effect)


def _score(dataset: str, finder: str, metric: str = "micro_precision") -> Effect:
    return Effect.of(Score(dataset, finder, Variant.OWN, metric))


def _cos_lead(corpus: str, cos: str, change: Change, metric: str) -> Effect | None:
    if not (dataset := change.dataset(corpus)):
        return None
    concepts, words = (_score(dataset, f + change.suffix, metric) for f in (cos, "bow_cem"))
    return concepts - words


def _lead_over_salton(corpus: str, finder: str, salton: str) -> Effect:
    return _score(corpus, finder) - _score(corpus, salton)


def _collapse(corpus: str, salton: str) -> Effect:
    return _score(corpus, "majority") + _COLLAPSE_MARGIN - _score(corpus, salton)


def _reduction(corpus: str, cos: str, change: Change) -> Effect | None:
    dataset = change.dataset(corpus)
    if not dataset or change.suffix == "_40_themes":  # the number of themes leaves concepts alone
        return None
    return _score(dataset, cos + change.suffix, "terms_per_concept") - _REDUCTION


CLAIMS = [
    Claim(
        "cos_beats_bow",
        PAPER,
        "COS beats BOW",
        "Micro precision, COS − BOW",
        _design(partial(_cos_lead, metric="micro_precision"), _VECTORS, _CHANGES),
    ),
    Claim(
        "cos_curve",
        PAPER,
        "COS has the better curve",
        "Mean precision along the curve, COS − BOW",
        _design(partial(_cos_lead, metric="curve_precision"), _VECTORS, _CHANGES),
    ),
    Claim(
        "cem_beats_salton",
        PAPER,
        "CEM beats Salton",
        "Micro precision, CEM − Salton",
        _design(_lead_over_salton, _FINDERS, _SALTON),
    ),
    Claim(
        "salton_collapses",
        PAPER,
        "Salton collapses into one theme",
        f"Micro precision, majority + {_COLLAPSE_MARGIN} − Salton",
        _design(_collapse, _SALTON),
    ),
    Claim(
        "concepts_shrink",
        PAPER,
        "Concepts shrink the space tenfold",
        f"Terms per concept − {_REDUCTION}",
        _design(_reduction, _VECTORS, _CHANGES),
    ),
]
