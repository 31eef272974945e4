"""The part of the config that the report uses, from which its tables can be listed."""

from collections.abc import Collection
from typing import Literal

from pydantic import BaseModel

from topicseg.study.rows import Row, Variant

Task = Literal["cuts", "themes"]

Kind = Literal["collection", "corpus", "cell", "joined_cell", "controlled"]


class DatasetSetup(BaseModel):
    kind: Kind
    table: str
    rows: list[Row]
    variants: dict[str, list[Variant]]  # all that is scored for each method, shown or not
    stands_in_for: str | None = None
    description: str = ""
    in_claims: bool = False


class OwnMetric(BaseModel):
    task: str
    lower_is_better: bool


class Setup(BaseModel):
    experiment: str  # the one that is being reported
    experiments: dict[str, dict[str, DatasetSetup]]  # those that it reads
    modules: dict[str, str] = {}
    details: dict[str, list[str]] = {}  # descriptions that are not scores, and their datasets
    metrics: dict[str, OwnMetric] = {}
    descriptions: dict[str, str] = {}  # of the user's methods
    learned: list[str] = []  # the segmenters whose weights were fitted on labelled text
    proposed: list[str] = []  # the segmenters that are set against the rest, the main one first
    ours: list[str] = []  # every entry that runs the same method as they do
    unranked: list[str] = []  # the finders that make more or fewer themes than there are classes
    rates: list[float] = []
    thesaurus: bool = True
    left_out: list[str] = []  # datasets whose source could not be had

    def datasets(self, experiment: str | None = None) -> dict[str, DatasetSetup]:
        return self.experiments.get(experiment or self.experiment, {})

    def missing_for(self, dataset: str, method: str, variant: Variant) -> str | None:
        """Name what the run lacks for this score, such as "the corpus fr_cn", or return None."""
        entries = [
            datasets[dataset] for datasets in self.experiments.values() if dataset in datasets
        ]
        variants = [v for entry in entries for v in entry.variants.get(method, ())]
        if not entries:
            return f"the corpus {dataset}"
        if not variants:
            return f"the method {method}"
        return None if variant in variants else f"a dev threshold for {method}"

    def without(self, left_out: Collection[str]) -> "Setup":
        kept = {
            experiment: {name: entry for name, entry in datasets.items() if name not in left_out}
            for experiment, datasets in self.experiments.items()
        }
        details = {kind: [d for d in ds if d not in left_out] for kind, ds in self.details.items()}
        return self.model_copy(
            update={"experiments": kept, "details": details, "left_out": sorted(left_out)}
        )
