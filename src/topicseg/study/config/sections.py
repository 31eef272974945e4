"""Works out the report's sections, and the files that each of them reads and writes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from topicseg.study.config.dependencies import Dependencies
from topicseg.study.config.plan import CONTROLLED, Plan
from topicseg.study.config.schema import Cell, Corpus
from topicseg.study.report.experiment import builders_in
from topicseg.study.rows import TUNED, Variant, settings_of, suffix_of
from topicseg.study.setup import DatasetSetup, Kind, OwnMetric, Setup

TABLE_SUFFIXES = ("csv", "numbers.csv", "md", "tex")
FIGURE_SUFFIXES = ("png", "pdf", "svg", "csv")


@dataclass(frozen=True)
class Sections:
    plan: Plan

    def _kind(self, dataset: str) -> Kind:
        entry = self.plan.entry(dataset)
        if dataset.endswith(CONTROLLED):
            return "controlled"
        if isinstance(entry, Cell):
            return "joined_cell" if entry.joined else "cell"
        return "corpus" if isinstance(entry, Corpus) else "collection"

    def _variants(self, dataset: str, method: str) -> dict[str, list[Variant]]:
        """List the scored variants. Each setting of a finder's sweep counts as a method."""
        if self._kind(dataset) == "collection":
            suffixes = map(suffix_of, settings_of(self.plan.config.finders[method].sweep))
            return {method + suffix: [Variant.OWN] for suffix in suffixes}
        entry, reads = self.plan.config.segmenters[method], self.plan.stored_cuts(dataset, method)
        counts = reads.counts and entry.predictions is None
        return {method: [Variant.OWN, *TUNED * reads.sweeps, *[Variant.COUNT] * counts]}

    def _dataset(self, experiment: str, dataset: str) -> DatasetSetup:
        plan, entry = self.plan, self.plan.entry(dataset)
        methods = plan.methods(experiment, dataset)
        return DatasetSetup(
            kind=self._kind(dataset),
            table=entry.table or f"scores_{dataset}",
            rows=plan.rows(experiment, dataset),
            variants={k: v for m in methods for k, v in self._variants(dataset, m).items()},
            stands_in_for=entry.stands_in_for or plan.entry(plan.origin(dataset)).stands_in_for,
            description=entry.description,
            in_claims=isinstance(entry, Corpus) and entry.claims,
        )

    @cached_property
    def _datasets(self) -> dict[str, dict[str, DatasetSetup]]:
        scored = self.plan.scored
        return {name: {d: self._dataset(name, d) for d in scored[name]} for name in scored}

    def _details(self, kind: str) -> list[str]:
        scored = self.plan.scored
        if kind == "concepts":
            return scored.get("themes", []) if Dependencies(self.plan).paper_space else []
        if kind == "minutes":
            return Dependencies(self.plan).summarised
        if kind == "titles":
            corpora = self.plan.config.corpora
            return [d for d in scored.get("benchmarks", []) if d in corpora and corpora[d].headings]
        first = scored.get("benchmarks", [])[:1]
        return [d for d in first if {"c99", "transeg"} <= set(self.plan.methods("benchmarks", d))]

    def _setup(self, experiment: str, reads: Iterable[str], details: Iterable[str] = ()) -> Setup:
        plan, config = self.plan, self.plan.config
        read = [name for name in plan.scored if name in reads]
        methods = {**config.finders, **config.segmenters}
        proposed = [name for name in config.proposed if name in config.segmenters]
        own = {config.segmenters[name].method for name in proposed}
        return Setup(
            experiment=experiment,
            experiments={e: self._datasets[e] for e in read},
            modules={name: plan.modules[name] for name in (experiment, *read) if name},
            details={kind: self._details(kind) for kind in details},
            metrics={name: OwnMetric(**m.model_dump()) for name, m in config.metrics.items()},
            descriptions={name: m.description for name, m in methods.items() if m.description},
            learned=[name for name, entry in config.segmenters.items() if entry.trained],
            proposed=proposed,
            ours=[name for name, entry in methods.items() if entry.method and entry.method in own],
            unranked=[name for name, f in config.finders.items() if f.estimate_count or f.themes],
            rates=sorted(config.controlled.rates),
            thesaurus=config.thesaurus,
        )

    def setup(self, experiment: str) -> Setup:
        declared = self.plan.experiment(experiment)
        own = self.plan.config.experiments
        reads = {experiment, *declared.reads, *(own if experiment == "claims" else ())}
        return self._setup(experiment, reads, declared.details)

    def whole_setup(self) -> Setup:
        return self._setup("", self.plan.experiments)

    @cached_property
    def names(self) -> dict[str, dict[str, list[str]]]:
        """Return the names of each experiment's tables and figures, if it has any."""
        found = {}
        for name, module in self.plan.modules.items():
            declared = self.plan.experiment(name)
            if not declared.task or self.plan.scored.keys() & {name, *declared.reads}:
                setup = self.setup(name)
                items = {k: list(builders_in(module, k, setup)) for k in ("tables", "figures")}
                if any(items.values()):
                    found[name] = items
        return found

    @property
    def shown(self) -> list[str]:
        """Return the experiments that the target `study` reports."""
        return [name for name in self.names if not self.plan.experiment(name).optional]

    def files(self, experiment: str, kind: str) -> list[str]:
        suffixes = TABLE_SUFFIXES if kind == "tables" else FIGURE_SUFFIXES
        items = self.names.get(experiment, {}).get(kind, [])
        return [f"{kind}/{item}.{suffix}" for item in items for suffix in suffixes]
