"""Each paper's main finding in two sentences. They are shown only where the run bears them out."""

from collections.abc import Mapping
from dataclasses import dataclass

from topicseg.study.claims import papers_claims
from topicseg.study.claims.claim import Case, Question
from topicseg.study.claims.verdict import CaseResult, Outcome, Verdict, answer
from topicseg.study.report.table import Table
from topicseg.study.rows import Variant
from topicseg.study.score import contrasts
from topicseg.study.score.counts import Pooled
from topicseg.study.score.effects import Effect, Score
from topicseg.study.score.results import Results


@dataclass(frozen=True)
class Finding:
    paper: str
    text: str  # with a place for each of `figures`
    figures: Mapping[str, Effect]
    answers: Mapping[tuple[str, Question], Verdict]  # that it rests on, by claim and question
    leads: tuple[tuple[str, str], ...]  # figures that it says are above others
    gains: tuple[str, ...] = ()  # and those that it says are above 0

    def _is_supported(self, results: Results) -> bool:
        claims = {claim.key: claim for claim in papers_claims()}
        gaps = [self.figures[first] - self.figures[second] for first, second in self.leads]
        gaps += [self.figures[name] for name in self.gains]
        outcomes = (CaseResult(Case({}, gap), results.estimate(gap)).outcome for gap in gaps)
        return all(outcome == Outcome.HOLDS for outcome in outcomes) and all(
            answer(claims[key], question, results).verdict == verdict
            for (key, question), verdict in self.answers.items()
        )

    def sentences(self, results: Results) -> str:
        if any(Case({}, effect).missing_for(results.setup) for effect in self.figures.values()):
            return "This run does not have the paper's corpora and methods, so it has no finding."
        if not self._is_supported(results):
            return "This run's answers differ from the committed study's. Read them in the table."
        means = {name: results.estimate(effect).mean for name, effect in self.figures.items()}
        return self.text.format(**means)


def _precision(dataset: str, finder: str) -> Effect:
    return Effect.of(Score(dataset, finder, Variant.OWN, "micro_precision"))


def _on_artificial_text(method: str, variant: Variant = Variant.OWN) -> Effect:
    return Effect.of(Score("fr_ca", method, variant, "f1"))


def _mixing(method: str) -> Effect:
    score = Score("wikipedia_openings.controlled", method, Variant.OWN, Pooled("f1"))
    return contrasts.MIXING.beyond_control(score)


FINDINGS = [
    Finding(
        "Caillet, Pessiot, Amini and Gallinari (2004)",
        "Their main claim, that learned concepts find themes better than plain words, does not "
        "reproduce: on 20 Newsgroups, words have a micro precision of {words:.1f}, learned "
        "concepts {learned:.1f} and random groups of words {random:.1f}. Learned concepts do beat "
        "random ones on 7sectors, and they beat words on 20 Newsgroups ({lsa:.1f}) once they are "
        "built from LSA vectors, which the paper did not use.",
        {
            "words": _precision("twenty_newsgroups", "bow_cem"),
            "learned": _precision("twenty_newsgroups", "cos_cem"),
            "random": _precision("twenty_newsgroups", "cos_cem_random"),
            "lsa": _precision("twenty_newsgroups", "cos_cem_lsa"),
            "sectors_learned": _precision("seven_sectors", "cos_cem"),
            "sectors_random": _precision("seven_sectors", "cos_cem_random"),
        },
        {("cos_beats_bow", Question.REPRODUCES): Verdict.NO},
        (("sectors_learned", "sectors_random"), ("lsa", "words")),
    ),
    Finding(
        "Labadié and Prince (2008)",
        "Their contrast between a precise C99 and a Transeg that finds more reproduces on our "
        "stand-in corpora, but it comes from a stopping rule that breaks on LSA vectors: on clean "
        "artificial text C99 has an F1 of {broken:.1f} with that rule and {repaired:.1f} with it "
        "repaired, against {transeg:.1f} for Transeg. The kind of corpus matters, as they said, "
        "but artificial text is easier and not harder: mixing Wikipedia articles raises F1 by "
        "{c99_mixed:.1f} points for the repaired C99 and by {transeg_mixed:.1f} for Transeg.",
        {
            "broken": _on_artificial_text("c99_lsa_unrepaired"),
            "repaired": _on_artificial_text("c99_lsa"),
            "transeg": _on_artificial_text("transeg", Variant.TUNED_F1),
            "c99_mixed": _mixing("c99_lsa"),
            "transeg_mixed": _mixing("transeg"),
        },
        {
            ("c99_leans_to_precision", Question.REPRODUCES): Verdict.YES,
            ("transeg_more_recall", Question.REPRODUCES): Verdict.YES,
            ("c99_leans_to_precision", Question.GENERALISES): Verdict.NO,
            ("transeg_more_recall", Question.GENERALISES): Verdict.NO,
        },
        (("repaired", "transeg"), ("transeg", "broken")),
        ("c99_mixed", "transeg_mixed"),
    ),
]


def findings_table(results: Results) -> Table:
    rows = [[finding.paper, finding.sentences(results)] for finding in FINDINGS]
    return Table("What became of each paper's main claim.", ["Paper", "Finding"], rows)
