"""The claims of Caillet, Pessiot, Amini and Gallinari 2004."""

from dataclasses import dataclass
from itertools import product

from topicseg.study.claims.claim import CORPUS, Case, Choice, Claim, Question, every_case
from topicseg.study.report.names import title
from topicseg.study.rows import Variant
from topicseg.study.score.effects import Effect, Score
from topicseg.study.setup import Setup

PAPER = "Caillet"
_CORPORA = ("seven_sectors", "twenty_newsgroups")
_OTHER_FILTER = {
    "seven_sectors": "seven_sectors_unfiltered",
    "twenty_newsgroups": "twenty_newsgroups_no_cross_posts",
}
_REDUCTION = 10


@dataclass(frozen=True)
class Pair:
    """A finder, and what it is set against: another finder or a number."""

    first: str
    second: str | float
    other_filter: bool = False

    def lead(self, corpus: str, metric: str) -> Effect | None:
        dataset = _OTHER_FILTER.get(corpus) if self.other_filter else corpus
        if not dataset:
            return None

        def score(finder: str) -> Effect:
            return Effect.of(Score(dataset, finder, Variant.OWN, metric))

        against = score(self.second) if isinstance(self.second, str) else self.second
        return score(self.first) - against


@dataclass(frozen=True)
class Design:
    """The cases of one claim. The first of `set_ups` and the first of `metrics` are the paper's."""

    set_ups: Choice
    repaired: Pair | None  # with LSA term vectors, where the paper clusters raw counts
    metrics: tuple[str, ...] = ("micro_precision", "nmi", "ari")
    corpora: tuple[str, ...] = _CORPORA

    def cases(self, question: Question, setup: Setup) -> list[Case]:
        own, papers = next(iter(self.set_ups.options.values())), _corpora(*self.corpora)
        metrics = Choice("Score", {title(metric): metric for metric in self.metrics})
        if question == Question.REPRODUCES:
            return every_case(lambda corpus: own.lead(corpus, self.metrics[0]), papers)
        if question == Question.ROBUST:
            return every_case(_lead, papers, self.set_ups, metrics)

        def elsewhere(corpus: str, pair: Pair | None, metric: str) -> Effect | None:
            is_new = pair is not own or corpus not in self.corpora
            return pair.lead(corpus, metric) if pair and is_new else None

        corpora = _corpora(*setup.datasets("themes"), *setup.datasets("short_texts"))
        vectors = Choice("Term vectors", {"raw counts": own, "LSA": self.repaired})
        return every_case(elsewhere, corpora, vectors, metrics)


def _corpora(*names: str) -> Choice:
    return Choice(CORPUS, {title(name): name for name in names})


def _lead(corpus: str, pair: Pair, metric: str) -> Effect | None:
    return pair.lead(corpus, metric)


_COS_AND_BOW = Choice(
    "Set-up",
    {
        "as in the paper": Pair("cos_cem", "bow_cem"),
        "stems and 10 restarts": Pair("cos_cem_stems_restarts", "bow_cem_stems_restarts"),
        "40 themes": Pair("cos_cem_40_themes", "bow_cem_40_themes"),
        "the other corpus filter": Pair("cos_cem", "bow_cem", other_filter=True),
        "ε = 0": Pair("cos_cem_at_epsilon_0", "bow_cem"),
        "ε = 0.1": Pair("cos_cem_at_epsilon_0.1", "bow_cem"),
    },
)
_LEARNED_AND_RANDOM = Choice(
    "Set-up",
    {
        "as in the paper": Pair("cos_cem", "cos_cem_random"),
        "40 themes": Pair("cos_cem_40_themes", "cos_cem_random_40_themes"),
    },
)
_SPACES = Choice(
    "Set-up",
    {
        "as in the paper": Pair("cos_cem", _REDUCTION),
        "stems": Pair("cos_cem_stems_restarts", _REDUCTION),
        "the other corpus filter": Pair("cos_cem", _REDUCTION, other_filter=True),
    },
)
# The paper gives no thresholds. Choosing those that collapse would assume what is to be tested.
_SALTONS = {"best on dev": "salton"} | {
    f"link {link}, merge {merge}": f"salton_at_link_{link}_merge_{merge}"
    for link, merge in product((0.2, 0.3, 0.5), (0.1, 0.3, 0.5))
}
_COS_AND_SALTON = Choice("Thresholds", {k: Pair("cos_cem", s) for k, s in _SALTONS.items()})
_SALTON_AND_ONE = Choice("Thresholds", {k: Pair(s, "majority") for k, s in _SALTONS.items()})
_LSA_AND_BOW = Pair("cos_cem_lsa", "bow_cem")
_NO_THRESHOLDS = "The paper gives no thresholds for Salton's method, so dev chooses them."

CLAIMS = [
    Claim(
        "cos_beats_bow",
        PAPER,
        "4, Tables 4 and 5",
        "Concepts beat the bag of words",
        "Micro precision, COS − BOW",
        Design(_COS_AND_BOW, _LSA_AND_BOW).cases,
        remark="On one-line texts X-means finds only a few concepts, and COS then collapses into a "
        "few themes.",
    ),
    Claim(
        "cos_curve",
        PAPER,
        "4, Figure 3",
        "Concepts have the better curve",
        "Mean precision along the curve, COS − BOW",
        Design(_COS_AND_BOW, _LSA_AND_BOW, ("curve_precision",), ("seven_sectors",)).cases,
        remark="The paper draws its curve for 7sectors alone, and gives no numbers for it.",
    ),
    Claim(
        "learning_concepts_helps",
        PAPER,
        "1",
        "Learned concepts beat random ones",
        "Micro precision, COS − COS on as many random groups of terms",
        Design(_LEARNED_AND_RANDOM, Pair("cos_cem_lsa", "cos_cem_random")).cases,
        remark="The paper credits its gain to concepts that join related words, but does not run "
        "this control.",
    ),
    Claim(
        "cem_beats_salton",
        PAPER,
        "4, Tables 4 and 5",
        "Concepts beat Salton's method",
        "Micro precision, COS − Salton",
        Design(_COS_AND_SALTON, Pair("cos_cem_lsa", "salton")).cases,
        remark=_NO_THRESHOLDS,
    ),
    Claim(
        "salton_collapses",
        PAPER,
        "4, Results",
        "Salton's method does no better than one theme",
        "Micro precision, Salton − one theme for all",
        Design(_SALTON_AND_ONE, None).cases,
        says_no_effect=True,
        remark=_NO_THRESHOLDS,
    ),
    Claim(
        "concepts_shrink",
        PAPER,
        "4, Table 3",
        "Concepts shrink the space over tenfold",
        f"Terms per concept − {_REDUCTION}",
        Design(_SPACES, Pair("cos_cem_lsa", _REDUCTION), ("terms_per_concept",)).cases,
        remark="The paper reports a factor of about 79. Tenfold is our reading of its "
        "“important dimensionality reduction”.",
    ),
]
