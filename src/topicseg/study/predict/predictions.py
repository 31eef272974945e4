"""A segmenter's stored cuts on one dataset, and dev's choice among their thresholds."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any

from topicseg.core.segmentation import Segmentation
from topicseg.io.storage import PathLike, load_json, save_json
from topicseg.metrics.boundaries import matches, precision_recall_f1
from topicseg.metrics.windows import default_window, pk
from topicseg.study.data.corpus import Document
from topicseg.study.setup import TUNED_VARIANTS, Variant

# --- A segmenter's stored cuts on one dataset. Thresholds are chosen later, when they are scored.

CutList = list[int]


@dataclass(frozen=True)
class Run:
    """The cuts of one document under one seed."""

    own: CutList | None  # None from a method that gives only scores
    count: CutList | None = None
    sweep: list[CutList | None] = field(default_factory=list)  # for each level, if it was run
    tuned: CutList | None = None  # only in files of version 1, which held no dev runs
    untuned: CutList | None = None  # at the default settings, where dev chose others


@dataclass(frozen=True)
class Predictions:
    test: list[list[Run]]  # by document, then seed
    dev: list[Run] = field(default_factory=list)  # of the first dev documents
    levels: list[float] = field(default_factory=list)
    chosen: dict[str, Any] = field(default_factory=dict)  # parameters that were set on dev

    def without(self, *variants: str) -> "Predictions":
        nothing: dict[str, Any] = dict.fromkeys(variants)
        return replace(self, test=[[replace(run, **nothing) for run in runs] for runs in self.test])

    def save(self, path: PathLike) -> None:
        test = [[vars(run) for run in runs] for runs in self.test]
        save_json(path, "cuts", {**vars(self), "test": test, "dev": list(map(vars, self.dev))})

    @classmethod
    def load(cls, path: PathLike) -> "Predictions":
        stored = load_json(path, "cuts")
        if "variants" in stored:
            return _from_version_1(stored)
        test = [[Run(**run) for run in runs] for runs in stored["test"]]
        return cls(test, [Run(**run) for run in stored["dev"]], stored["levels"], stored["chosen"])


def _from_version_1(stored: dict[str, Any]) -> Predictions:
    variants = stored["variants"]

    def run(document: int, seed: int) -> Run:
        cuts = {suffix: runs[document][seed] for suffix, runs in variants.items()}
        sweep = stored["swept"][document] if stored["swept"] and not seed else []
        return Run(cuts[""], cuts.get("_k"), sweep, cuts.get("_tuned"))

    test = [[run(i, seed) for seed in range(len(runs))] for i, runs in enumerate(variants[""])]
    return Predictions(test, chosen={"threshold": stored["dev_threshold"]})


# --- Chooses a threshold on the dev documents, from the cuts stored at each threshold.

CALIBRATION_DOCUMENTS = 50


def _error(gold: Segmentation, cuts: CutList, aim: Variant) -> float:
    if aim == Variant.TUNED_BOTH:
        return _error(gold, cuts, Variant.TUNED_PK) + _error(gold, cuts, Variant.TUNED_F1)
    if aim == Variant.TUNED_F1:
        hits = len(matches(gold.cuts, cuts))
        return 1 - precision_recall_f1(hits, len(cuts), len(gold.cuts))[2]
    window, predicted = default_window(gold), Segmentation.at(gold.size, cuts)
    return pk(reference=gold, predicted=predicted, window=window) if window < gold.size else 0


def dev_error(dev: Sequence[Document], answers: Sequence[CutList], aim: Variant) -> float:
    return fmean(_error(d.gold, cuts, aim) for d, cuts in zip(dev, answers, strict=True))


def first_best(errors: Sequence[float]) -> int:
    return min(range(len(errors)), key=lambda i: round(errors[i], 12))


@dataclass(frozen=True)
class Choice:
    index: int
    level: float
    at_end: bool  # the best value is the first or the last, and a wider grid might do better


def choose(dev: Sequence[Document], predictions: Predictions, aim: Variant) -> Choice:
    dev, runs = dev[: len(predictions.dev)], predictions.dev
    answers = [[run.sweep[i] or [] for run in runs] for i in range(len(predictions.levels))]
    best = first_best([dev_error(dev, cuts, aim) for cuts in answers])
    # Where a method already makes no cut, or all that it can, there is nothing more to try.
    last_two = answers[:2] if best == 0 else answers[-2:]
    is_spent = last_two[0] == last_two[-1] or not any(answers[best])
    is_everywhere = all(len(c) == d.gold.size - 1 for d, c in zip(dev, answers[best], strict=True))
    at_end = best in (0, len(answers) - 1) and not (is_spent or is_everywhere)
    return Choice(best, predictions.levels[best], at_end)


@dataclass(frozen=True)
class Tuned:
    """Predictions, with the thresholds that dev chose for them."""

    predictions: Predictions
    choices: dict[Variant, Choice]

    @classmethod
    def on(cls, dev: Sequence[Document], predictions: Predictions) -> "Tuned":
        aims = TUNED_VARIANTS if predictions.levels else ()
        return cls(predictions, {aim: choose(dev, predictions, aim) for aim in aims})

    @property
    def variants(self) -> list[Variant]:
        is_tuned = self.choices or self.predictions.test[0][0].tuned is not None
        return [variant for variant in Variant if is_tuned or variant not in TUNED_VARIANTS]

    def cuts(self, run: Run, variant: Variant) -> CutList | None:
        """Return the cuts of one variant. A method with nothing to tune keeps its own threshold."""
        if variant == Variant.COUNT:
            return run.count
        if variant == Variant.UNTUNED:
            return run.untuned
        if variant in self.choices:
            return run.sweep[self.choices[variant].index]
        return run.tuned if variant in TUNED_VARIANTS and run.tuned is not None else run.own
