"""The report's first section: the claims, and real noise beside the synthetic kind."""

from collections import Counter
from collections.abc import Iterator

from topicseg.metrics.intervals import of_replicates, over_documents
from topicseg.report.claims import claims
from topicseg.report.effects import Effects
from topicseg.report.names import title
from topicseg.report.results import Results
from topicseg.report.section import Section
from topicseg.report.table import Table, with_bounds

_TYPED, _RECOGNISED = "physics_manual", "physics_asr"


def _noise_rows(results: Results) -> Iterator[tuple[str, dict[str, str]]]:
    if {_TYPED, _RECOGNISED} <= set(results.scores.get("benchmarks", ())):
        for metric in ("f1", "pk"):
            changes = {
                m: results.samples("benchmarks", _RECOGNISED, m, metric)
                - results.samples("benchmarks", _TYPED, m, metric)
                for m in results.methods("benchmarks", _TYPED)
            }
            cells = {
                method: with_bounds(over_documents(change)) for method, change in changes.items()
            }
            yield f"Physics, ASR − manual: {title(metric)}", cells
    for dataset, stored in results.scores["controlled"].items():
        design = Effects(stored)
        for rate in design.rates:
            effects = {
                m: design.effect(m, f"noise_{rate}", order="natural", length="separate")
                for m in design.methods
            }
            cells = {m: with_bounds(of_replicates(e, design.documents)) for m, e in effects.items()}
            yield f"{title(dataset)}, noise {rate:g} − clean: F1", cells


def _noise_table(results: Results) -> Table:
    found = dict(_noise_rows(results))
    methods = list(list(found.values())[-1])
    rows = [[name, *(cells.get(method, "") for method in methods)] for name, cells in found.items()]
    caption = (
        "Real against synthetic noise: the change in points on separate natural texts, with paired "
        f"95% intervals over documents. A higher Pk is worse. {results.stand_ins()}"
    )
    return Table("real_and_synthetic_noise", caption, ["Change", *map(title, methods)], rows)


def build(results: Results, experiment: str) -> Section:
    judged = list(claims(results))
    rows = [
        [
            *(claim.paper, claim.statement, claim.corpus, claim.measure),
            "" if claim.published is None else f"{claim.published:+.1f}",
            *(with_bounds(claim.ours), claim.verdict, "yes" if claim.stand_in else "no"),
        ]
        for claim in judged
    ]
    header = [
        "Paper",
        "Claim",
        "Corpus",
        "Measure",
        "Published",
        "Ours",
        "Verdict",
        "Stand-in corpus",
    ]
    caption = (
        "Each claim is a difference, in points, that must be above 0. It holds if its whole 95% "
        "interval is, fails if the whole interval is below 0, and is otherwise undecided. C99 is "
        "C99 with LSA unless stated, and Transeg the repaired one. Published differences come from "
        "the papers' tables; those for a factor are means over the pairs of cells that differ in "
        f"it. {results.stand_ins()}"
    )
    tally = Counter(claim.verdict for claim in judged)
    introduction = (
        f"Of {len(judged)} tests of the papers' claims, {tally['holds']} hold, {tally['fails']} "
        f"fail and {tally['undecided']} are undecided. Intervals over seeds cover a method's "
        "randomness and the drawn noise and order, not the choice of corpus."
    )
    noise = [_noise_table(results)] if "controlled" in results.scores else []
    return Section(
        "The papers' claims", introduction, [Table("claims", caption, header, rows), *noise]
    )
