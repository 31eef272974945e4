"""The recipe of each rule's jobs: the settings that it reads, and no others."""

from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from topicseg.methods import Family
from topicseg.study import seeds
from topicseg.study.config import CELL_SHAPE, Method, Task
from topicseg.study.external import module_of
from topicseg.study.needs import Needs, lenders
from topicseg.study.plan import Plan
from topicseg.study.reading import content_digest, local_files, reader_module
from topicseg.study.recipes import Recipe
from topicseg.study.rivals import WITHOUT_OWN_THRESHOLD, module_name
from topicseg.study.rows import Variant
from topicseg.study.sections import Sections
from topicseg.study.training.plan import Training, training_of, unseen_methods

_NOT_FOR_RUNNING = {"experiments", "description", "seeded", "seeds", "only_with", "trained"}


def _modules(entry: Method, family: Family) -> list[str]:
    if entry.function:
        return [module_of(entry.function)]
    return [module_name(family, entry.method)] if entry.method else []


@dataclass(frozen=True)
class Jobs:
    plan: Plan

    @cached_property
    def sections(self) -> Sections:
        return Sections(self.plan)

    def plain(self, **_: str) -> Recipe:
        return Recipe({})

    def read_corpus(self, dataset: str) -> Recipe:
        text = self.plan.texts[dataset]
        settings = text.model_dump(include={"reader", "language", "params", "files", "path"})
        content = content_digest(local_files(text.path, text.files)) if text.path else None
        return Recipe(settings | {"content": content}, [reader_module(text.reader)])

    def count_terms(self, **_: str) -> Recipe:
        return Recipe({"min_paragraphs": self.plan.config.min_paragraphs})

    def build_cell(self, dataset: str) -> Recipe:
        cell = self.plan.config.cells[dataset]
        return Recipe(
            {"cell": cell.model_dump(include=CELL_SHAPE), "seeds": seeds.of_cells(self.plan.config)}
        )

    def build_controlled(self, dataset: str) -> Recipe:
        return Recipe({"design": self.plan.config.controlled.model_dump()})

    def build_orders(self, dataset: str) -> Recipe:
        return Recipe(self.plan.config.model_dump(include={"run_lengths", "seeds"}))

    def learn_concepts(self, dataset: str, space: str) -> Recipe:
        config = self.plan.config
        params = {k: v for k, v in config.concept_spaces[space].items() if k != "terms"}
        return Recipe({"space": params, "seeds": seeds.of_space(config, space)})

    def fit_space(self, background: str, kind: str) -> Recipe:
        return Recipe(
            {
                "dev_only": [part.dev_only for part in lenders(background)],
                "held_out": Needs(self.plan).held_out(background),
                "dimensions": self.plan.config.lsa_dimensions if kind == "lsa" else None,
            }
        )

    def find_cuts(self, dataset: str, method: str) -> Recipe:
        entry = self.plan.config.segmenters[method]
        settings = entry.model_dump(exclude={*_NOT_FOR_RUNNING, "threshold", "predictions", "tune"})
        settings["protocol"] = {
            **self.plan.cuts_read(dataset, method)._asdict(),
            "seeds": seeds.of_segmenter(self.plan.config, method),
            "tune": entry.tune,
            "has_own_threshold": entry.method not in WITHOUT_OWN_THRESHOLD,
        }
        settings["file"] = (entry.predictions or {}).get(dataset)
        if settings["file"]:
            settings["content"] = content_digest({"": Path(settings["file"])})
        return Recipe(settings, _modules(entry, "segmenters"))

    def find_themes(self, dataset: str, method: str) -> Recipe:
        entry = self.plan.config.finders[method]
        settings = entry.model_dump(exclude=_NOT_FOR_RUNNING)
        settings["seeds"] = seeds.of_finder(self.plan.config, method)
        return Recipe(settings, _modules(entry, "finders"))

    def _metrics(self, task: Task | None) -> dict[str, str]:
        return {name: m.function for name, m in self.plan.config.metrics.items() if m.task == task}

    def score(self, experiment: str, dataset: str) -> Recipe:
        declared = self.plan.experiment(experiment)
        metrics = self._metrics(declared.task)
        settings: dict[str, Any] = {
            "methods": self.plan.methods(experiment, dataset),
            "metrics": metrics,
            "as_paper": declared.as_paper,
            "controlled": declared.controlled,
            "curves": declared.curves,
        }
        return Recipe(settings, map(module_of, metrics.values()))

    def illustrate(self, dataset: str) -> Recipe:
        entries = self.plan.config.segmenters
        return Recipe({"methods": {name: entries[name].params for name in ("c99", "transeg")}})

    def inspected(self, dataset: str) -> dict[str, str]:
        """The methods on a corpus's page, each with the variant that makes the most useful cuts."""
        plan = self.plan
        experiments = [name for name in plan.experiments if dataset in plan.scored[name]]
        main = [name for name in experiments if not plan.experiment(name).folded] or experiments
        entries = {
            m: plan.config.segmenters[m] for name in main for m in plan.methods(name, dataset)
        }
        return {
            m: Variant.TUNED_F1 if e.threshold == "dev" else Variant.OWN for m, e in entries.items()
        }

    def inspect(self, dataset: str) -> Recipe:
        return Recipe({"variants": {m: str(v) for m, v in self.inspected(dataset).items()}})

    def train(self, without: str) -> Recipe:
        return Recipe({"training": asdict(Training.of(self.plan.config, without))})

    @property
    def genres(self) -> dict[str, list[str]]:
        """The corpora that are scored when each genre is left out of training."""
        config = self.plan.config
        left_out = training_of(config).left_out
        return {genre: [n for n in left_out[genre] if n in config.corpora] for genre in left_out}

    def ablate(self, without: str) -> Recipe:
        return Recipe({"embedded": training_of(self.plan.config).settings})

    def tabulate_left_out(self) -> Recipe:
        return Recipe({"genres": self.genres})

    def score_unseen(self, dataset: str) -> Recipe:
        entries = unseen_methods(self.plan.config)
        methods = {name: e.model_dump(include={"method", "params"}) for name, e in entries.items()}
        modules = [module for e in entries.values() for module in _modules(e, "segmenters")]
        return Recipe({"methods": methods}, modules)

    def tabulate_unseen(self) -> Recipe:
        config = self.plan.config
        shown = {"methods": list(unseen_methods(config)), "forecaster": config.proposed[0]}
        return Recipe(shown | {"style": config.figures.model_dump()})

    def tabulate(self, experiment: str) -> Recipe:
        setup = self.sections.setup(experiment)
        return Recipe(
            {"setup": setup.model_dump(mode="json"), "style": None}, setup.modules.values()
        )

    def draw(self, experiment: str) -> Recipe:
        recipe = self.tabulate(experiment)
        style = self.plan.config.figures.model_dump()
        return Recipe(recipe.settings | {"style": style}, recipe.modules)

    def summarise(self) -> Recipe:
        setup = self.sections.whole_setup()
        settings = {"setup": setup.model_dump(mode="json"), "contests": self.plan.contests}
        return Recipe(settings, setup.modules.values())

    def write_page(self) -> Recipe:
        config, sections = self.plan.config, self.sections
        settings = {
            "setup": sections.whole_setup().model_dump(mode="json"),
            "sections": sections.shown,
            "notice": config.notice,
            "seeds": {
                "Main experiments": config.seeds,
                "Theme ablations": min(config.seeds, config.ablation_seeds),
                "Cells": seeds.of_cells(config),
                "Controlled experiment": config.controlled.seeds,
                "Shuffling and mixing": max(
                    config.controlled.seeds, config.controlled.arrangement_seeds
                ),
            },
            "sources": {n: config.sources[n].model_dump() for n in Needs(self.plan).sources},
        }
        return Recipe(settings)
