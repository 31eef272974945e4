"""The claims of Labadié and Prince 2008 about C99, Transeg and the corpora that they run on."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from topicseg.study.claims.claim import Claim
from topicseg.study.claims.protocols import (
    TRANSEG,
    BetweenCells,
    Change,
    Design,
    Protocol,
    Text,
    UnderControl,
)
from topicseg.study.data.variants.controlled import ARTIFICIAL, NATURAL, Condition, middle_rate
from topicseg.study.report.names import title
from topicseg.study.score import contrasts
from topicseg.study.score.contrasts import Contrast
from topicseg.study.score.effects import Effect
from topicseg.study.setup import Setup

PAPER = "Labadié"
# The cells, by the numbers of the paper's tables.
TABLES = {1: "fr_cn", 2: "fr_rn", 3: "fr_ca", 4: "fr_ra", 5: "fr_rn_big", 6: "fr_ra_big"}
_KINDS = {"natural": NATURAL, "artificial": ARTIFICIAL}
_CONFOUNDED = "The paper's cells also differ in genre and length; the controlled corpora do not."

# --- The corpora of each claim ---


def _cells(*tables: int) -> dict[str, Text]:
    return {title(TABLES[table]): Text(TABLES[table]) for table in tables}


def _changes(*pairs: tuple[int, int]) -> dict[str, Change]:
    cells = (BetweenCells(TABLES[before], TABLES[after]) for before, after in pairs)
    return {f"{title(c.before)} to {title(c.after).lower()}": c for c in cells}


def _benchmarks(setup: Setup) -> dict[str, Text]:
    return {title(d): Text(d) for d, e in setup.datasets("benchmarks").items() if e.in_claims}


def _raw_or_long_natural_texts(setup: Setup) -> dict[str, Text]:
    conditions = {
        "noisy": Condition(quality="noisy", rate=middle_rate(setup.rates)),
        "joined": replace(NATURAL, length="single"),
    }
    return {title("physics_asr"): Text("physics_asr")} | {
        f"{title(dataset)}, {label}": Text(dataset, condition.name)
        for dataset in setup.datasets("controlled")
        for label, condition in conditions.items()
    }


def _controlled(
    factor: Callable[[Condition], Contrast], setup: Setup, kinds: Mapping[str, Condition] = _KINDS
) -> dict[str, Change]:
    return {
        f"{title(dataset)}, {kind}": UnderControl(dataset, factor(base))
        for dataset in setup.datasets("controlled")
        for kind, base in kinds.items()
    }


def _noise(setup: Setup, kinds: Mapping[str, Condition] = _KINDS) -> dict[str, Change]:
    """Return the contrasts of noise at the middle rate. A figure shows the other rates."""
    return _controlled(partial(contrasts.noise, middle_rate(setup.rates)), setup, kinds)


def _noise_in_both_kinds(setup: Setup) -> dict[str, Any]:
    noise = [contrasts.noise(middle_rate(setup.rates), base) for base in _KINDS.values()]
    return {title(d): [UnderControl(d, c) for c in noise] for d in setup.datasets("controlled")}


def _mixing(setup: Setup) -> dict[str, Change]:
    return {
        f"{title(d)}, mixed": UnderControl(d, contrasts.MIXING)
        for d in setup.datasets("controlled")
    }


# --- The effects ---


def _leaning(protocol: Protocol, text: Text) -> Effect:
    c99 = protocol.c99
    return protocol.score(c99, text, "precision") - protocol.score(c99, text, "recall")


def _c99s_loss(protocol: Protocol, change: Change, measure: str = "f1") -> Effect:
    return protocol.loss(protocol.c99, change, measure)


def _transegs_loss(protocol: Protocol, change: Change) -> Effect:
    return protocol.loss(TRANSEG, change)


def _interaction(protocol: Protocol, changes: list[Change]) -> Effect:
    natural, artificial = map(protocol.c99s_extra_loss, changes)
    return natural - artificial


_ALL_CELLS, _NOISY_CELLS = _cells(*TABLES), _changes((1, 2), (3, 4))
_BIGGER_CELLS, _DOUBLING = _changes((2, 5), (4, 6)), partial(_controlled, contrasts.doubling)

CLAIMS = [
    Claim(
        "c99_leans_to_precision",
        PAPER,
        "IV-A and D",
        "C99 leans to precision",
        "C99's precision − its recall",
        Design(_leaning, _ALL_CELLS, _benchmarks, with_count=False).cases,
    ),
    Claim(
        "c99_more_precise",
        PAPER,
        "IV-B, Tables I, III, IV and VI",
        "C99 is more precise than Transeg",
        "Precision, C99 − Transeg",
        Design(
            lambda protocol, text: -protocol.transegs_lead(text, "precision"),
            _cells(1, 3, 4, 6),
            _benchmarks,
        ).cases,
        remark="The paper makes an exception of raw natural text.",
    ),
    Claim(
        "transeg_more_recall",
        PAPER,
        "IV-A and B, Tables I to VI",
        "Transeg has more recall than C99",
        "Recall, Transeg − C99",
        Design(partial(Protocol.transegs_lead, measure="recall"), _ALL_CELLS, _benchmarks).cases,
    ),
    Claim(
        "transeg_better",
        PAPER,
        "IV-A and C, Tables II and V",
        "Transeg beats C99 on raw natural text",
        "F1, Transeg − C99",
        Design(Protocol.transegs_lead, _cells(2, 5), _raw_or_long_natural_texts).cases,
        remark="The paper does not claim that Transeg is better overall.",
    ),
    Claim(
        "c99_recall_collapses",
        PAPER,
        "IV-D, Tables II, V and VI",
        "C99's recall collapses on long raw texts",
        "C99's loss of recall, from separate texts to one long one",
        Design(
            partial(_c99s_loss, measure="recall"),
            _changes((1, 2), (1, 5), (1, 6)),
            partial(_controlled, contrasts.joining),
        ).cases,
        remark=_CONFOUNDED,
    ),
    Claim(
        "noise_hurts_c99",
        PAPER,
        "IV-A and D, Tables I and II",
        "Noise hurts C99",
        "C99's loss of F1",
        Design(_c99s_loss, _changes((1, 2)), _noise).cases,
        remark=_CONFOUNDED,
    ),
    Claim(
        "noise_hurts_transeg",
        PAPER,
        "IV-A and D, Tables I to IV",
        "Noise hurts Transeg",
        "Transeg's loss of F1",
        Design(_transegs_loss, _NOISY_CELLS, _noise, of_c99=False).cases,
        remark=_CONFOUNDED,
    ),
    Claim(
        "noise_hurts_c99_more",
        PAPER,
        "IV-D, Tables I and II",
        "On natural text, noise hurts C99 more",
        "C99's loss of F1 − Transeg's",
        Design(
            Protocol.c99s_extra_loss, _changes((1, 2)), partial(_noise, kinds={"natural": NATURAL})
        ).cases,
        remark="The paper claims this of natural text alone. On artificial text its tables show "
        f"the reverse. {_CONFOUNDED}",
    ),
    Claim(
        "noise_interacts",
        PAPER,
        "IV-D, Tables I to IV",
        "Noise and naturalness interact",
        "C99's loss of F1 − Transeg's, on natural text less on artificial",
        Design(
            _interaction, {"The four cells": list(_NOISY_CELLS.values())}, _noise_in_both_kinds
        ).cases,
        remark=_CONFOUNDED,
    ),
    Claim(
        "artificial_lowers_c99",
        PAPER,
        "IV-B and D, Tables I and III",
        "Artificial corpora lower C99's score",
        "C99's loss of F1",
        Design(_c99s_loss, _changes((1, 3)), _mixing).cases,
        remark=_CONFOUNDED,
    ),
    Claim(
        "artificial_lowers_transeg",
        PAPER,
        "IV-B and D, Tables I to IV",
        "Artificial corpora lower Transeg's score",
        "Transeg's loss of F1",
        Design(_transegs_loss, _changes((1, 3), (2, 4)), _mixing, of_c99=False).cases,
        remark=_CONFOUNDED,
    ),
    Claim(
        "artificial_favours_c99",
        PAPER,
        "IV-D and V, Tables II and IV",
        "Artificial corpora favour C99",
        "Transeg's loss of F1 − C99's",
        Design(
            lambda protocol, change: -protocol.c99s_extra_loss(change), _changes((2, 4)), _mixing
        ).cases,
        remark=_CONFOUNDED,
    ),
    Claim(
        "size_helps_transeg",
        PAPER,
        "IV-C and D, Tables V and VI",
        "Size helps Transeg",
        "Transeg's gain of F1 when the text doubles",
        Design(
            lambda protocol, change: -_transegs_loss(protocol, change),
            _BIGGER_CELLS,
            _DOUBLING,
            of_c99=False,
        ).cases,
    ),
    Claim(
        "size_hurts_c99",
        PAPER,
        "IV-C and D, Tables V and VI",
        "Size hurts C99",
        "C99's loss of F1 when the text doubles",
        Design(_c99s_loss, _BIGGER_CELLS, _DOUBLING).cases,
        remark="In the paper's own tables, C99's recall and F1 rise with size on artificial text. "
        "In the paper's set-up our C99 scores next to 0 at both sizes, so it has nothing to lose.",
    ),
]
