"""The claims of the two papers. Each says that a weighted sum of scores is above 0."""

from dataclasses import dataclass
from typing import Literal

CAILLET, LABADIE = "Caillet", "Labadié"
# The datasets, by the numbers of the papers' tables.
TABLES = {
    "4": "seven_sectors",
    "5": "twenty_newsgroups",
    "I": "fr_cn",
    "II": "fr_rn",
    "III": "fr_ca",
    "IV": "fr_ra",
    "V": "fr_rn_big",
    "VI": "fr_ra_big",
}
NUMERALS = {dataset: numeral for numeral, dataset in TABLES.items()}


def random_precision(density: float, tolerance: int) -> float:
    """Return the percentage of random cuts that match, given the gold cuts per sentence."""
    return 100 - 100 * (1 - density) ** (2 * tolerance + 1)


@dataclass(frozen=True)
class Claim:
    paper: str
    section: str
    statement: str
    measure: str
    methods: dict[str, int]  # the weight of each one's score; a protocol says what runs for it
    tables: tuple[str, ...]  # that the paper cites for it; "I to II" is the second less the first
    elsewhere: Literal["paragraphs", "benchmarks", "noisy text", "noise", "mixing", "doubling"]
    says_no_effect: bool = False


CLAIMS = {
    "cos_beats_bow": Claim(
        paper=CAILLET,
        section="4",
        statement="Concepts beat words",
        measure="micro_precision",
        methods={"concepts": 1, "words": -1},
        tables=("4", "5"),
        elsewhere="paragraphs",
    ),
    "cem_beats_salton": Claim(
        paper=CAILLET,
        section="4",
        statement="Concepts beat Salton's method",
        measure="micro_precision",
        methods={"concepts": 1, "salton": -1},
        tables=("4", "5"),
        elsewhere="paragraphs",
    ),
    "salton_collapses": Claim(
        paper=CAILLET,
        section="4",
        statement="Salton's method is no better than one theme",
        measure="micro_precision",
        methods={"salton": 1, "one theme": -1},
        tables=("4", "5"),
        elsewhere="paragraphs",
        says_no_effect=True,
    ),
    "c99_more_precise": Claim(
        paper=LABADIE,
        section="IV-B, D",
        statement="C99 is more precise than Transeg",
        measure="precision",
        methods={"c99": 1, "transeg": -1},
        tables=("I", "III", "IV", "VI"),
        elsewhere="benchmarks",
    ),
    "transeg_more_recall": Claim(
        paper=LABADIE,
        section="IV-B, D",
        statement="Transeg has more recall than C99",
        measure="recall",
        methods={"c99": -1, "transeg": 1},
        tables=("I", "III", "IV", "VI"),
        elsewhere="benchmarks",
    ),
    "transeg_better": Claim(
        paper=LABADIE,
        section="IV-A, C",
        statement="Transeg beats C99 on raw natural text",
        measure="f1",
        methods={"c99": -1, "transeg": 1},
        tables=("II", "V"),
        elsewhere="noisy text",
    ),
    "noise_hurts_c99": Claim(
        paper=LABADIE,
        section="IV-A, D",
        statement="Noise hurts C99",
        measure="f1",
        methods={"c99": -1},
        tables=("I to II",),
        elsewhere="noise",
    ),
    "noise_hurts_transeg": Claim(
        paper=LABADIE,
        section="IV-A, D",
        statement="Noise hurts Transeg",
        measure="f1",
        methods={"transeg": -1},
        tables=("I to II",),
        elsewhere="noise",
    ),
    "artificial_lowers_c99": Claim(
        paper=LABADIE,
        section="IV-B, D",
        statement="Artificial text lowers C99's score",
        measure="f1",
        methods={"c99": -1},
        tables=("I to III",),
        elsewhere="mixing",
    ),
    "artificial_lowers_transeg": Claim(
        paper=LABADIE,
        section="IV-B, D",
        statement="Artificial text lowers Transeg's score",
        measure="f1",
        methods={"transeg": -1},
        tables=("I to III", "II to IV"),
        elsewhere="mixing",
    ),
    "artificial_favours_c99": Claim(
        paper=LABADIE,
        section="IV-D, V",
        statement="Artificial text favours C99",
        measure="f1",
        methods={"c99": 1, "transeg": -1},
        tables=("II to IV",),
        elsewhere="mixing",
    ),
    "size_favours_transeg": Claim(
        paper=LABADIE,
        section="IV-C, D",
        statement="A bigger corpus favours Transeg",
        measure="f1",
        methods={"c99": -1, "transeg": 1},
        tables=("II to V", "IV to VI"),
        elsewhere="doubling",
    ),
}
