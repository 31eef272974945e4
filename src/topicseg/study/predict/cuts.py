"""Runs one segmenter on one dataset. Of the gold, it is only ever given the number of segments."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from topicseg.core.errors import PROGRESS, TopicsegError, about
from topicseg.numeric.arrays import Matrix
from topicseg.segmenters.base import Analysis, Passage, Segmenter, run
from topicseg.study.data.corpus import Corpus, Document
from topicseg.study.predict.answers import ScoredGaps, levels_of
from topicseg.study.predict.predictions import (
    CALIBRATION_DOCUMENTS,
    Predictions,
    Run,
    Tuned,
    choose,
    dev_error,
    first_best,
)
from topicseg.study.setup import Variant, settings_of
from topicseg.text.terms import Tokeniser


@dataclass(frozen=True)
class Runner:
    """A segmenter with its settings. It sees a document's units and nothing else."""

    segmenter: Segmenter
    tokeniser: Tokeniser
    params: Mapping[str, Any] = field(default_factory=dict)
    vectors: Callable[[Sequence[str]], Matrix] | None = None

    def analyse(self, units: Sequence[str], seed: int = 0) -> Analysis:
        vectors = self.vectors(units) if self.vectors else None
        passage = Passage(units, self.tokeniser.language, vectors, seed, shared=self.tokeniser)
        return run(self.segmenter, passage, **self.params)


def _common_levels(analyses: Sequence[Analysis]) -> list[float]:
    if scored := [analysis for analysis in analyses if isinstance(analysis, ScoredGaps)]:
        return levels_of(scored)
    sweeps = [analysis.sweep for analysis in analyses if len(analysis.sweep)]
    return np.median(sweeps, axis=0).tolist() if sweeps else []


def read_run(
    analysis: Analysis, levels: Sequence[float], wanted: Sequence[float], count: int | None = None
) -> Run:
    """Cut at the `wanted` levels. The others of `levels` are left empty."""
    cuts = {x: list(s.cuts) for x, s in zip(wanted, analysis.splits_at(wanted), strict=True)}
    return Run(
        own=list(analysis.split().cuts),
        count=list(analysis.split(count).cuts) if count else None,
        sweep=[cuts.get(level) for level in levels],
    )


def _chosen_levels(dev: Sequence[Document], runs: list[Run], levels: list[float]) -> list[float]:
    choices = Tuned.on(dev, Predictions([], runs, levels)).choices
    return [choice.level for choice in choices.values()]


def _on_dev(runner: Runner, dev: Sequence[Document], sweeps: bool) -> tuple[list[Run], list[float]]:
    analyses = []
    for number, document in enumerate(dev, 1):
        PROGRESS.info(f"dev document {number} of {len(dev)}")
        with about(document.name):
            analyses.append(runner.analyse(document.units))
    levels = _common_levels(analyses) if sweeps else []
    runs = []
    for document, analysis in zip(dev, analyses, strict=True):
        with about(document.name):
            runs.append(read_run(analysis, levels, levels))
    return runs, levels


def _best_params(
    runner: Runner, dev: Sequence[Document], grid: Mapping[str, Sequence[Any]], at_own: bool
) -> dict[str, Any]:
    """Choose the setting with the best Pk and F1 on dev, summed over the rows that use it."""
    settings = settings_of(grid)

    def error(setting: dict[str, Any]) -> float:
        runs, _ = _on_dev(replace(runner, params={**runner.params, **setting}), dev, sweeps=True)
        answers = list(zip(*([run.own, *run.sweep] for run in runs), strict=True))
        aims = (Variant.TUNED_PK, Variant.TUNED_F1)
        errors = [[dev_error(dev, cuts, aim) for cuts in answers] for aim in aims]
        # The first answer is at the method's own threshold, and the least error at a tuned one.
        if at_own:
            return sum(by_answer[0] + min(by_answer) for by_answer in errors)
        return sum(min(by_answer) for by_answer in errors)

    return settings[first_best([error(setting) for setting in settings])]


def _has_defaults(segmenter: Segmenter, settings: Mapping[str, Any]) -> bool:
    arguments = inspect.signature(segmenter).parameters
    return all(
        key in arguments and arguments[key].default is not inspect.Parameter.empty
        for key in settings
    )


def best_threshold(runner: Runner, corpus: Corpus) -> float:
    """Return the threshold with the best F1 on this corpus's dev documents."""
    runs, levels = _on_dev(runner, corpus.dev[:CALIBRATION_DOCUMENTS], sweeps=True)
    if not levels:
        raise TopicsegError("threshold_from needs dev documents, and a method with a threshold.")
    return choose(corpus.dev, Predictions([], runs, levels), Variant.TUNED_F1).level


def predict(
    corpus: Corpus,
    runner: Runner,
    *,
    sweeps: bool = False,
    counts: bool = True,
    curve: bool = True,
    seeds: int = 1,
    tune: Mapping[str, Sequence[Any]] | None = None,
    has_own_threshold: bool = True,
) -> Predictions:
    """Run a segmenter. Dev chooses among the values in `tune`, unless `params` sets one.

    Without a `curve` to draw, scored documents are cut only at the thresholds that dev chooses.
    """
    dev = corpus.dev[:CALIBRATION_DOCUMENTS]
    grid = {key: values for key, values in (tune or {}).items() if key not in runner.params}
    chosen = _best_params(runner, dev, grid, has_own_threshold) if grid and dev else {}
    untuned, runner = runner, replace(runner, params={**runner.params, **chosen})
    dev_runs, levels = _on_dev(runner, dev if sweeps else [], sweeps)
    wanted = levels if curve else _chosen_levels(dev, dev_runs, levels)
    # A condition that is itself drawn once for each seed needs no more draws than that.
    redrawn = {d.tags.get("condition") for d in corpus.test if d.tags.get("seed")}
    test, scored = [], corpus.test
    for number, document in enumerate(scored, 1):
        PROGRESS.info(f"document {number} of {len(scored)}")
        draws = 1 if document.tags.get("condition") in redrawn else seeds
        count = document.gold.count if counts else None
        with about(document.name):
            analyses = (runner.analyse(document.units, seed) for seed in range(draws))
            runs = [read_run(analysis, levels, wanted, count) for analysis in analyses]
            if chosen and has_own_threshold and _has_defaults(runner.segmenter, chosen):
                splits = (untuned.analyse(document.units, s).split() for s in range(draws))
                runs = [replace(r, untuned=list(s.cuts)) for r, s in zip(runs, splits, strict=True)]
        test.append(runs)
    return Predictions(test, dev_runs, levels, chosen)
