"""Each claim of the two papers, as a difference that must be above zero."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

import numpy as np

from topicseg.arrays import Array
from topicseg.metrics.intervals import Estimate, of_replicates, over_seeds
from topicseg.report.effects import Effects
from topicseg.report.names import title
from topicseg.report.results import Results

Score = Callable[..., Array]
Difference = Callable[[Score], Array]
_C99, _TRANSEG = "c99_lsa", "transeg"
_LONG_CELLS = ("fr_rn", "fr_ca", "fr_ra", "fr_rn_big", "fr_ra_big")

# A claim, what is measured, and the difference in terms of score(method, metric).
_THEMES: list[tuple[str, str, Difference]] = [
    ("COS beats BOW", "Micro precision, COS − BOW", lambda s: s("cos_cem") - s("bow_cem")),
    (
        "COS beats Salton",
        "Micro precision, COS − Salton at its best",
        lambda s: s("cos_cem") - s("salton"),
    ),
    (
        "BOW beats Salton",
        "Micro precision, BOW − Salton at its best",
        lambda s: s("bow_cem") - s("salton"),
    ),
    (
        "COS has the better curve",
        "Mean precision along the curve, COS − BOW",
        lambda s: s("cos_cem", "curve_precision") - s("bow_cem", "curve_precision"),
    ),
    (
        "Salton collapses at low thresholds",
        "Majority + 2 − Salton",
        lambda s: s("majority") + 2 - s("salton_collapsed"),
    ),
    (
        "Salton collapses even at its best",
        "Majority + 2 − Salton",
        lambda s: s("majority") + 2 - s("salton"),
    ),
]
_WITHIN_CELL: list[tuple[str, str, Difference]] = [
    (
        "C99 leans to precision",
        "C99's precision − recall",
        lambda s: s(_C99, "precision") - s(_C99, "recall"),
    ),
    (
        "C99 is the more precise",
        "Precision, C99 − Transeg",
        lambda s: s(_C99, "precision") - s(_TRANSEG, "precision"),
    ),
    (
        "Transeg has more recall",
        "Recall, Transeg − C99",
        lambda s: s(_TRANSEG, "recall") - s(_C99, "recall"),
    ),
    ("Transeg is better overall", "F1, Transeg − C99", lambda s: s(_TRANSEG, "f1") - s(_C99, "f1")),
]
# The same, in terms of the F1 that a method loses to a factor.
_ACROSS: list[tuple[str, str, str, Difference]] = [
    ("Noise hurts C99", "noise", "C99's loss of F1", lambda loss: loss(_C99)),
    ("Noise hurts Transeg", "noise", "Transeg's loss of F1", lambda loss: loss(_TRANSEG)),
    (
        "Noise hurts C99 more",
        "noise",
        "C99's loss − Transeg's",
        lambda loss: loss(_C99) - loss(_TRANSEG),
    ),
    (
        "Artificial corpora lower C99's score",
        "shuffling",
        "C99's loss of F1",
        lambda loss: loss(_C99),
    ),
    (
        "Artificial corpora lower Transeg's score",
        "shuffling",
        "Transeg's loss of F1",
        lambda loss: loss(_TRANSEG),
    ),
    (
        "Artificial corpora favour C99",
        "shuffling",
        "Transeg's loss − C99's",
        lambda loss: loss(_TRANSEG) - loss(_C99),
    ),
    ("Size helps Transeg", "doubling", "Transeg's gain of F1", lambda loss: -loss(_TRANSEG)),
]
# The cells that the paper compares for each factor, before and after.
_CELL_PAIRS = {
    "noise": [("fr_cn", "fr_rn"), ("fr_ca", "fr_ra")],
    "shuffling": [("fr_cn", "fr_ca"), ("fr_rn", "fr_ra")],
    "doubling": [("fr_rn", "fr_rn_big"), ("fr_ra", "fr_ra_big")],
}


@dataclass(frozen=True)
class Claim:
    paper: str
    statement: str
    measure: str
    corpus: str
    published: float | None
    ours: Estimate
    stand_in: bool = False
    exact: bool = False  # nothing in it is random, so its one run decides

    @property
    def verdict(self) -> str:
        mean, low, high, _ = self.ours
        if self.exact:
            low = high = mean
        return "holds" if low > 0 else "fails" if high < 0 else "undecided"


def _published(
    results: Results, difference: Difference, datasets: Sequence[str], default: str = ""
) -> float | None:
    def score(method: str, metric: str = default) -> Array:
        return np.mean([results.published_scores(d, metric)[method] for d in datasets], axis=0)

    with suppress(KeyError):
        return float(difference(score))
    return None


def _theme_claim(
    results: Results, dataset: str, statement: str, measure: str, difference: Difference
) -> Claim:
    def score(method: str, metric: str = "micro_precision") -> Array:
        return results.samples("themes", dataset, method, metric)

    known = _published(results, difference, [dataset], "micro_precision")
    ours = over_seeds(difference(score))
    return Claim(
        "Caillet",
        statement,
        measure,
        title(dataset),
        known,
        ours,
        exact=statement.startswith("Salton"),
    )


def _reduction_claim(results: Results, dataset: str) -> Claim:
    stored, paper = (
        results.scores["concepts"][dataset],
        results.published["collections"].get(dataset),
    )
    ours = over_seeds(stored["vocabulary"] / np.array(stored["concepts"]) - 10)
    known = paper["vocabulary"] / paper["concepts"] - 10 if paper else None
    return Claim(
        "Caillet",
        "Concepts shrink the space",
        "Terms per concept − 10",
        title(dataset),
        known,
        ours,
    )


def _cell_claim(
    results: Results, cells: Sequence[str], statement: str, measure: str, difference: Difference
) -> Claim:
    def score(method: str, metric: str) -> Array:
        return np.mean(
            [results.samples("corpus_quality", c, method, metric) for c in cells], axis=0
        )

    ours = results.interval("corpus_quality", cells[0], difference(score))
    corpus = title(cells[0]) if len(cells) == 1 else "Mean of the five long texts"
    return Claim(
        "Labadié", statement, measure, corpus, _published(results, difference, cells), ours, True
    )


def _factor_claim(
    results: Results,
    dataset: str,
    statement: str,
    factor: str,
    measure: str,
    difference: Difference,
    without_lsa: bool = False,
) -> Claim:
    def published_loss(method: str) -> Array:
        pairs = [
            [results.published_scores(c, "f1")[method] for c in p] for p in _CELL_PAIRS[factor]
        ]
        return np.mean([before - after for before, after in pairs], axis=0)

    known = float(difference(published_loss))
    if dataset == "cells":
        # Only the joined cells have one sample for each seed.
        pairs = [pair for pair in _CELL_PAIRS[factor] if "fr_cn" not in pair]

        def cell_loss(method: str) -> Array:
            f1 = np.array(
                [[results.samples("corpus_quality", c, method, "f1") for c in p] for p in pairs]
            )
            return (f1[:, 0] - f1[:, 1]).mean(axis=0)

        corpus, ours = "The paper's long cells (confounded)", over_seeds(difference(cell_loss))
    else:
        design = Effects(results.scores["controlled"][dataset])
        contrasts = [name for name in design.contrasts if name.startswith(factor)]

        def loss(method: str) -> Array:
            name = "c99" if without_lsa and method == _C99 else method
            return -np.mean([design.effect(name, contrast) for contrast in contrasts], axis=0)

        corpus = f"{title(dataset)}, controlled{', C99 without LSA' * without_lsa}"
        ours = of_replicates(difference(loss), design.documents)
    return Claim("Labadié", statement, measure, corpus, known, ours, True)


def claims(results: Results) -> Iterator[Claim]:
    """A claim whose methods or corpora are not in this run is left out."""
    themes, controlled = (list(results.scores.get(name, ())) for name in ("themes", "controlled"))
    cells = list(results.scores.get("corpus_quality", ()))
    others = [[cell] for cell in cells if cell not in _LONG_CELLS]
    collapse = (
        "C99's recall collapses on long texts",
        "10 − C99's recall",
        lambda s: 10 - s(_C99, "recall"),
    )
    cases: list[tuple[Callable[..., Claim], object, Sequence[object]]] = [
        *((_theme_claim, d, claim) for claim, d in product(_THEMES, themes)),
        *((_reduction_claim, d, ()) for d in themes),
        *((_cell_claim, c, claim) for claim, c in product(_WITHIN_CELL, [*others, _LONG_CELLS])),
        (_cell_claim, _LONG_CELLS, collapse),
    ]
    for across in _ACROSS:
        cases += [(_factor_claim, dataset, across) for dataset in ("cells", *controlled)]
        # With LSA, C99 scores so low that it has little to lose, so the plain one is judged too.
        cases += [(_factor_claim, d, (*across, True)) for d in controlled if "C99" in across[0]]
    for judge, where, claim in cases:
        with suppress(KeyError):
            yield judge(results, where, *claim)
