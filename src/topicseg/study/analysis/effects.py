"""What order, mixing, noise and length each do to a method. Every effect is defined here, once."""

from collections.abc import Iterator, Sequence

from topicseg.metrics.intervals import Statistic
from topicseg.study.analysis.scores import Score, Scores, is_scored, statistic
from topicseg.study.analysis.tidy import Record
from topicseg.study.data.controlled import NATURAL, Condition, cleaned
from topicseg.study.score.frame import AT_RANDOM

# --- An effect is a weighted sum of scores, such as one method's F1 less another's.

Terms = Sequence[tuple[float, Score]]


def is_defined(scores: Scores, score: Score) -> bool:
    """Return False for the precision of a method that makes no cut, which is 0 out of 0."""
    cuts = scores.get(score._replace(metric="cuts"))
    return score.metric not in ("precision", "precision_strict") or cuts is None or bool(cuts.any())


def measure(scores: Scores, terms: Terms) -> Statistic | None:
    """Return the sum, paired where its scores share documents, or None if one has no value."""
    if not all(is_scored(scores, score) for _, score in terms):
        return None
    weighted = (statistic(scores, score) * weight for weight, score in terms)
    return sum(weighted, Statistic.constant(0))


def at_random(scores: Scores, terms: Terms) -> float | None:
    """Return the same effect with every method's cuts or themes placed by chance."""
    control = measure(scores, [(w, s._replace(method=s.method + AT_RANDOM)) for w, s in terms])
    return control.value if control else None


def leads(ours: Statistic, others: dict[str, Statistic]) -> Iterator[Record]:
    """Yield ours less each of the others, with Bonferroni's correction for their number."""
    for method, theirs in others.items():
        lead = (ours - theirs).estimate(0.05 / len(others))
        differs = lead.ci_low > 0 or lead.ci_high < 0
        answer = "significant" if differs else "not significant"
        yield {"effect": "lead", "method": method, **lead._asdict(), "answer": answer}


def theme_leads(scores: Scores, ours: str = "topicseg") -> Iterator[Record]:
    """Yield one finder's lead in micro precision over each other, on each collection."""
    for own in [s for s in scores if (s.method, s.metric) == (ours, "micro_precision")]:
        others = {
            score.method: statistic(scores, score)
            for score in scores
            if score._replace(method=own.method) == own
            and score != own
            and not score.method.endswith(AT_RANDOM)
        }
        for lead in leads(statistic(scores, own), others):
            yield lead | {"case": own.corpus, "metric": own.metric}


# --- The effects of the controlled experiment.

TYPED, RECOGNISED = "physics_manual", "physics_realigned"  # the same lectures, in the same units


def noisy(rate: float) -> Condition:
    return Condition(quality="noisy", rate=rate)


def factors(rates: Sequence[float]) -> dict[str, tuple[Condition, Condition]]:
    """Return each factor's conditions, before and after. All hold the same sections."""
    joined, doubled = Condition(length="single"), Condition(length="double")
    return {
        "shuffling": (NATURAL, Condition(shuffled=True, redrawn=True)),
        "mixing_half": (NATURAL, Condition(mixed=0.5, redrawn=True)),
        "mixing": (NATURAL, Condition(mixed=1, redrawn=True)),
        **{f"noise_{rate}": (NATURAL, noisy(rate)) for rate in rates},
        "cleaning": (noisy(cleaned(rates).rate), cleaned(rates)),
        "joining_eighth": (NATURAL, Condition(length="eighth")),
        "joining_quarter": (NATURAL, Condition(length="quarter")),
        "joining": (NATURAL, joined),
        "joining_double": (NATURAL, doubled),
        "doubling": (joined, doubled),
    }


def change(scores: Scores, name: str, before: Score, after: Score) -> Iterator[Record]:
    """Yield the paired difference between two scores, if both exist."""
    terms = [(1, after), (-1, before)]
    if effect := measure(scores, terms):
        labels = {"case": after.corpus, "method": after.method, "metric": after.metric}
        control = {"effect": name, "random": at_random(scores, terms)}
        yield labels | effect.estimate()._asdict() | control
