"""Chooses a threshold on the dev documents, from the cuts stored at each threshold."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from topicseg.core.segmentation import Segmentation
from topicseg.metrics.boundaries import matches, precision_recall_f1
from topicseg.metrics.windows import default_window, pk
from topicseg.study.data.corpus import Document
from topicseg.study.predict.predictions import CutList, Predictions, Run
from topicseg.study.variants import TUNED, Variant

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
        aims = TUNED if predictions.levels else ()
        return cls(predictions, {aim: choose(dev, predictions, aim) for aim in aims})

    @property
    def variants(self) -> list[Variant]:
        is_tuned = self.choices or self.predictions.test[0][0].tuned is not None
        return [variant for variant in Variant if is_tuned or variant not in TUNED]

    def cuts(self, run: Run, variant: Variant) -> CutList | None:
        """Return the cuts of one variant. A method with nothing to tune keeps its own threshold."""
        if variant == Variant.COUNT:
            return run.count
        if variant == Variant.UNTUNED:
            return run.untuned
        if variant in self.choices:
            return run.sweep[self.choices[variant].index]
        return run.tuned if variant in TUNED and run.tuned is not None else run.own
