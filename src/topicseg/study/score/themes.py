"""Scores of stored themes. Finders cluster whole collections, and are scored outside dev."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score

from topicseg.core.segmentation import Segmentation
from topicseg.metrics.intervals import Statistic, over_seeds
from topicseg.metrics.linear import linear_scores
from topicseg.numeric.arrays import Array
from topicseg.study.data.corpus import Corpus
from topicseg.study.predict.predictions import first_best
from topicseg.study.score.frame import (
    AT_RANDOM,
    CLASS_COUNTS,
    SWEEP,
    DatasetScores,
    RunScores,
    frame_of,
)
from topicseg.study.setup import Variant

# --- Scores of themes against classes. Classes and themes are numbered from 0.


def dominant_classes(classes: Array, themes: Array) -> Array:
    """Return, for each paragraph, the most frequent class in its theme."""
    table = np.zeros((themes.max() + 1, classes.max() + 1), int)
    np.add.at(table, (themes, classes), 1)
    return table.argmax(axis=1)[themes]


def class_counts(classes: Array, themes: Array) -> Array:
    """Return Caillet's α (right), β (wrongly given) and γ (wrongly withheld), one row per class."""
    given, size = dominant_classes(classes, themes), classes.max() + 1
    right = given == classes
    columns = (classes[right], given[~right], classes[~right])
    return np.column_stack([np.bincount(column, minlength=size) for column in columns])


def theme_scores(classes: Array, themes: Array) -> dict[str, float]:
    return {
        "micro_precision": float(np.mean(dominant_classes(classes, themes) == classes)),
        "nmi": normalized_mutual_info_score(classes, themes),
        "ari": adjusted_rand_score(classes, themes),
    }


def confidence_curve(classes: Array, themes: Array, confidence: Array, points: int) -> Array:
    """Return (recall, precision) as more and more paragraphs are assigned, most confident first."""
    # Ties are shuffled: corpora are stored class by class.
    order = np.lexsort((np.random.default_rng(0).random(len(classes)), -confidence))
    correct = np.cumsum((dominant_classes(classes, themes) == classes)[order])
    assigned = np.ceil(np.linspace(0, len(classes), points + 1)[1:]).astype(int)
    return np.column_stack([correct[assigned - 1] / len(classes), correct[assigned - 1] / assigned])


# --- Applies them to a stored prediction.

_CURVE_POINTS = 50
# Paragraphs are put in this many random lots, and intervals resample the lots.
_LOTS = 50


@dataclass(frozen=True)
class Clusterings:
    """The labels and confidences of one finder at one setting, as seeds × paragraphs."""

    labels: Array
    confidence: Array


def _cut(labels: Array) -> Segmentation:
    return Segmentation.at(len(labels), np.flatnonzero(np.diff(labels)) + 1)


@dataclass(frozen=True)
class ThemeScorer:
    corpus: Corpus
    orders: Mapping[str, Array]
    metrics: Mapping[str, Callable[..., float]] = field(default_factory=dict)

    @cached_property
    def _classes(self) -> tuple[Array, Array]:
        return np.unique([d.labels[0] for d in self.corpus.documents], return_inverse=True)

    @cached_property
    def _is_dev(self) -> Array:
        return np.array([document.dev for document in self.corpus.documents])

    @property
    def _scored(self) -> Array:
        return ~self._is_dev

    def best_on_dev(self, labels: Array) -> int:
        """Choose the best setting by micro precision on dev. `labels` has a row for each."""
        classes = self._classes[1][self._is_dev]
        if not len(classes):
            return 0
        runs = labels[:, :, self._is_dev]
        wrong = [
            np.mean([dominant_classes(classes, r) != classes for r in seeds]) for seeds in runs
        ]
        return first_best(list(map(float, wrong)))

    def _run_scores(self, labels: Array, seed: int) -> dict[str, float]:
        classes, scored = self._classes[1], self._scored
        shares = theme_scores(classes[scored], labels[scored])
        for name, orders in self.orders.items():
            order = orders[seed][scored[orders[seed]]]
            read = linear_scores(
                reference=_cut(classes[order]), predicted=_cut(labels[order]), tolerance=0
            )
            shares |= {f"{metric}_{name}": read[metric] for metric in ("f1", "pk", "windowdiff")}
        own = {
            n: f(classes[scored].tolist(), labels[scored].tolist()) for n, f in self.metrics.items()
        }
        return {m: 100 * share for m, share in shares.items()} | {"themes": len(set(labels))} | own

    def _curves(self, found: Clusterings) -> Array:
        """Return an array of seeds × points × (recall, precision)."""
        classes, scored = self._classes[1][self._scored], self._scored
        runs = zip(found.labels[:, scored], found.confidence[:, scored], strict=True)
        return 100 * np.array([confidence_curve(classes, *run, _CURVE_POINTS) for run in runs])

    def _blocks(
        self, method: str, seed: int, labels: Array, row: Mapping[str, float]
    ) -> list[RunScores]:
        """Return one run's scores, and its right paragraphs in each lot."""
        classes = self._classes[1][self._scored]
        lots = np.random.default_rng(0).permutation(len(classes)) % _LOTS
        names = [f"lot {number:02}" for number in range(lots.max() + 1)]
        right = dominant_classes(classes, labels[self._scored]) == classes
        by_lot = np.column_stack([np.bincount(lots, right), np.bincount(lots)])
        return [
            RunScores(method, Variant.OWN, seed, ["all"], list(row), np.array([*row.values()])),
            RunScores(method, Variant.OWN, seed, names, ("right", "paragraphs"), by_lot),
        ]

    def _runs(self, method: str, found: Clusterings, curves: Array) -> Iterator[RunScores]:
        for seed, labels in enumerate(found.labels):
            row = self._run_scores(labels, seed) | {"curve_precision": curves[seed, :, 1].mean()}
            yield from self._blocks(method, seed, labels, row)
            dealt = np.random.default_rng([seed, 1]).permutation(labels)
            classes, scored = self._classes[1], self._scored
            precision = 100 * theme_scores(classes[scored], dealt[scored])["micro_precision"]
            yield from self._blocks(method + AT_RANDOM, seed, dealt, {"micro_precision": precision})

    def _class_counts(self, method: str, found: Clusterings) -> Iterator[dict[str, Any]]:
        names, classes = self._classes
        counts = np.mean([class_counts(classes, labels) for labels in found.labels], axis=0)
        for name, row in zip(names.tolist(), counts.tolist(), strict=True):
            for metric, count in zip(CLASS_COUNTS, row, strict=True):
                labels = {"method": method, "variant": Variant.OWN, "condition": name}
                yield labels | {"metric": metric, "mean": count}

    def score(
        self, predictions: Mapping[str, tuple[Any, dict[str, Array]]], *, curves: bool = False
    ) -> DatasetScores:
        """With `curves`, also keep each finder's curve and its counts for each class."""
        blocks: list[RunScores] = []
        estimates: list[dict[str, Any]] = []
        for finder, (details, arrays) in predictions.items():
            # A list names a row for each setting; a mapping holds settings for dev to choose from.
            rows = dict(enumerate(details)) if isinstance(details, list) else {}
            if not rows:
                rows = {(best := self.best_on_dev(arrays["labels"])): ""}
                for key, value in details["tune"][best].items():
                    setting = f"{key} = {value}"
                    estimates.append({"method": finder, "metric": "chosen", "condition": setting})
            for i, suffix in rows.items():
                method = finder + suffix
                found = Clusterings(arrays["labels"][i], arrays["confidence"][i])
                points = self._curves(found)
                blocks += self._runs(method, found, points)
                if (sizes := arrays.get("terms_per_concept")) is not None:
                    row = {"method": method, "metric": "terms_per_concept"}
                    estimates.append(row | over_seeds(sizes)._asdict())
                if curves:
                    estimates += [*_points(method, points), *self._class_counts(method, found)]
        metadata = {"digest": self.corpus.digest, "estimates": estimates}
        return DatasetScores(frame_of(blocks), metadata)


def _points(method: str, curves: Array) -> Iterator[dict[str, Any]]:
    """Yield the curve's points. The last, with every paragraph assigned, is the finder's score."""
    for step, by_measure in enumerate(curves.transpose(1, 2, 0), 1):
        for measure, values in zip(("recall", "precision"), by_measure, strict=True):
            estimate = Statistic.mean_of(values, "seeds").within(0, 100).estimate()
            row = {"method": method, "metric": f"point_{measure}", **estimate._asdict()}
            yield row | {"variant": SWEEP, "level": 100 * step / _CURVE_POINTS}
            if step == _CURVE_POINTS:
                yield row | {"variant": Variant.OWN}
