"""The `params` of those rules whose settings take more than a line to work out.

Each function returns only the settings that its job reads, so that a change to any other key does
not rerun that job. The functions named `*_modules` list the modules that a job loads by name.
"""

from importlib.metadata import version
from pathlib import Path
from typing import Any

from topicseg.core.methods import Family
from topicseg.study.config.dependencies import Dependencies
from topicseg.study.config.plan import Plan, made_from
from topicseg.study.config.schema import (
    Config,
    Method,
    seeds_of_finder,
    seeds_of_segmenter,
    seeds_of_space,
)
from topicseg.study.data.read_corpus import content_digest, local_files
from topicseg.study.predict.rivals import WITHOUT_OWN_THRESHOLD, module_name
from topicseg.study.runtime.user_code import module_of
from topicseg.study.setup import CONTROLLED, Variant

Settings = dict[str, Any]
_NOT_FOR_RUNNING = {"experiments", "description", "seeded", "seeds", "only_with", "trained"}


def read_corpus(plan: Plan, dataset: str) -> Settings:
    text = plan.texts[dataset]
    settings = text.model_dump(include={"reader", "language", "params", "files", "path"})
    content = content_digest(local_files(text.path, text.files)) if text.path else None
    return settings | {"content": content}


def count_terms(config: Config, dataset: str) -> Settings:
    own = dataset in config.collections and config.collections[dataset].min_paragraphs
    return {"min_paragraphs": own or config.min_paragraphs}


def learn_concepts(config: Config, space: str) -> Settings:
    params = {key: value for key, value in config.concept_spaces[space].items() if key != "terms"}
    return {"space": params, "seeds": seeds_of_space(config, space)}


def method_modules(entry: Method, family: Family) -> list[str]:
    if entry.function:
        return [module_of(entry.function)]
    return [module_name(family, entry.method)] if entry.method else []


def find_cuts(plan: Plan, dataset: str, method: str) -> Settings:
    entry = plan.config.segmenters[method]
    in_protocol = {"threshold", "curves", "predictions", "tune"}
    settings = entry.model_dump(exclude=_NOT_FOR_RUNNING | in_protocol)
    settings["modules"] = method_modules(entry, "segmenters")
    settings["protocol"] = {
        **plan.stored_cuts(dataset, method)._asdict(),
        "seeds": seeds_of_segmenter(plan.config, method),
        "tune": entry.tune,
        "has_own_threshold": entry.method not in WITHOUT_OWN_THRESHOLD,
    }
    settings["file"] = plan.file_of(method, dataset)
    if entry.committed and settings["file"]:
        settings["digest"] = made_from(method)["corpora"][dataset]["digest"]
    if settings["file"]:
        settings["content"] = content_digest({"": Path(settings["file"])})
    return settings


def find_themes(config: Config, method: str) -> Settings:
    entry = config.finders[method]
    return entry.model_dump(exclude=_NOT_FOR_RUNNING) | {
        "modules": method_modules(entry, "finders"),
        "seeds": seeds_of_finder(config, method),
    }


def metric_modules(config: Config, task: str) -> list[str]:
    return [module_of(m.function) for m in config.metrics.values() if m.task == task]


def score(plan: Plan, experiment: str, methods: list[str]) -> Settings:
    declared, metrics = plan.known[experiment], plan.config.metrics
    return {
        "methods": methods,
        "metrics": {name: m.function for name, m in metrics.items() if m.task == declared.task},
        "as_paper": declared.as_paper,
        "controlled": declared.under_control,
        "curves": declared.curves,
    }


def inspected_variants(plan: Plan, dataset: str) -> dict[str, str]:
    """List the methods on a corpus's page, each with the variant whose cuts are worth showing."""
    experiments = [name for name in plan.scored if dataset in plan.scored[name]]
    main = [name for name in experiments if plan.known[name].ranks] or experiments
    methods = (method for name in main for method in plan.methods(name, dataset))
    is_tuned = {method: plan.config.segmenters[method].threshold == "dev" for method in methods}
    return {m: str(Variant.TUNED_F1 if tuned else Variant.OWN) for m, tuned in is_tuned.items()}


def write_paper(plan: Plan) -> Settings:
    """Return what the paper says of the run: its settings, and who made each corpus."""
    config, ran = plan.config, plan.pairs()
    methods = {**config.finders, **config.segmenters}
    sources = {d: plan.texts[plan.origin(d)].source for d, _ in ran}
    return {
        "notice": config.notice,
        "version": version("topicseg"),
        "config": config.model_dump(include={"seeds", "controlled", "cells", "finders"}),
        "corpora": {
            dataset.removesuffix(CONTROLLED): plan.entry(dataset).description for dataset in sources
        },
        "has_own_corpora": any(plan.texts[plan.origin(dataset)].path for dataset in sources),
        "methods": {m: methods[m].description for _, m in ran if methods[m].description},
        "credits": [config.sources[name].credit for name in Dependencies(plan).sources],
    }
