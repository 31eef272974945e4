"""Scores a dataset's stored cuts, as blocks of the frame of scores."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from topicseg.core.errors import TopicsegError
from topicseg.core.segmentation import Segmentation
from topicseg.metrics.boundaries import matches, precision_recall_f1
from topicseg.metrics.linear import linear_scores
from topicseg.metrics.windows import default_window
from topicseg.numeric.arrays import Array
from topicseg.study.data.corpus import Corpus, Document
from topicseg.study.predict.predictions import CutList, Predictions, Tuned
from topicseg.study.score.frame import (
    AT_RANDOM,
    CONVENTIONS,
    CUT_COUNTS,
    SWEEP,
    WINDOW_COUNTS,
    DatasetScores,
    ErrorCounter,
    RunScores,
    frame_of,
)
from topicseg.study.setup import Variant

# The methods that the claims are about. Each is also scored with its cuts moved to random places.
_WITH_CONTROL = ("c99_lsa", "c99_lsa_unrepaired", "transeg", "transeg_printed")
_RANDOM_DRAWS = 20
_NOT_UNDER_CONTROL = (Variant.TUNED_PK, Variant.TUNED_BOTH)  # `controlled` tunes for F1 alone
_OF_WHOLE_TEXTS = ("pk", "windowdiff", "boundary_similarity")  # they are no ratios of cut counts
_FEWEST_CUTS = 5  # for a point of a curve, since the precision of fewer is luck


def _matching_scores(counts: Array, suffixes: Sequence[str]) -> dict[str, float]:
    """Return precision, recall and F1 in percent, from an array of sources × CUT_COUNTS."""
    total, found = dict(zip(CUT_COUNTS, counts.sum(axis=0), strict=True)), {}
    for suffix in suffixes:
        tolerance, with_first = CONVENTIONS[suffix]
        names = (f"hits_within_{tolerance}", "cuts", "gold_cuts")
        first_sentences = total["texts"] if with_first else 0
        shares = precision_recall_f1(*(total[name] + first_sentences for name in names))
        for measure, share in zip(("precision", "recall", "f1"), shares, strict=True):
            found[measure + suffix] = 100 * share
    return found


class Draw(NamedTuple):
    """One seed and condition. Its documents cover each source once."""

    seed: int
    condition: str


@dataclass(frozen=True)
class CutScorer:
    corpus: Corpus
    as_paper: bool = False
    controlled: bool = False
    metrics: Mapping[str, Callable[..., float]] = field(default_factory=dict)

    @cached_property
    def documents(self) -> dict[int, Document]:
        """Return the test documents by index, without those that are shorter than Pk's window."""
        found = dict(enumerate(self.corpus.test))
        if not self.controlled:
            found = {i: d for i, d in found.items() if default_window(d.gold) < d.gold.size}
        if not any(document.gold.cuts for document in found.values()):
            raise TopicsegError("no document has a gold boundary. Check the reader and the files.")
        return found

    @cached_property
    def sources(self) -> dict[str, int]:
        labels = sorted({label for d in self.documents.values() for label in d.labels})
        return {label: number for number, label in enumerate(labels)}

    @cached_property
    def draws(self) -> dict[Draw, list[int]]:
        found = defaultdict(list)
        for i, document in self.documents.items():
            found[Draw(document.tags.get("seed", 0), document.tags.get("condition", ""))].append(i)
        return found

    @cached_property
    def _counters(self) -> dict[int, ErrorCounter]:
        return {
            i: ErrorCounter(d, self.sources, not self.controlled) for i, d in self.documents.items()
        }

    @property
    def _suffixes(self) -> Sequence[str]:
        return list(CONVENTIONS) if self.as_paper else ("", "_strict")

    def _own_scores(self, gold: Segmentation, cuts: Sequence[int]) -> dict[str, float]:
        return {name: f(list(gold.cuts), list(cuts), gold.size) for name, f in self.metrics.items()}

    def _text_scores(self, i: int, cuts: CutList, counts: Array) -> dict[str, float]:
        gold = self.documents[i].gold
        shares = linear_scores(reference=gold, predicted=Segmentation.at(gold.size, cuts))
        percent = {metric: 100 * share for metric, share in shares.items()}
        return percent | _matching_scores(counts, self._suffixes) | self._own_scores(gold, cuts)

    def _by_text(self, rows: Mapping[int, Mapping[str, float]]) -> tuple[Any, Any, Array]:
        values = np.array([list(row.values()) for row in rows.values()])
        return [self.documents[i].name for i in rows], list(next(iter(rows.values()))), values

    def _by_part(self, i: int, cuts: CutList) -> Iterator[tuple[str, dict[str, float]]]:
        """Score each document of a joined text alone, so that all conditions pair by document."""
        text = self.documents[i]
        pairs = matches(text.gold.cuts, cuts)
        inner = sorted(set(cuts) - {pairs.get(join) for join in text.joins})
        for start, end in pairwise((0, *text.joins, text.gold.size)):
            gold, found = (
                Segmentation.at(end - start, (cut - start for cut in c if start < cut < end))
                for c in (text.gold.cuts, inner)
            )
            shares = {"pk": 0.0, "windowdiff": 0.0, "boundary_similarity": 1.0}  # of a lone unit
            if window := min(default_window(gold), gold.size - 1):
                shares = linear_scores(reference=gold, predicted=found, window=window)
            name = text.labels[bisect(text.gold.cuts, start)] if text.joins else text.name
            percent = {metric: 100 * shares[metric] for metric in _OF_WHOLE_TEXTS}
            yield name, percent | self._own_scores(gold, found.cuts)

    def _tables(self, answers: Mapping[int, CutList]) -> Iterator[tuple[Any, Any, Array]]:
        """Yield the documents, metrics and values of each block of one run."""
        counts = {i: self._counters[i].cuts(cuts) for i, cuts in answers.items()}
        yield list(self.sources), CUT_COUNTS, np.sum(list(counts.values()), 0)
        if self.controlled:
            rows = dict(row for i, cuts in answers.items() for row in self._by_part(i, cuts))
            values = np.array([list(rows[name].values()) for name in sorted(rows)])
            yield sorted(rows), [*_OF_WHOLE_TEXTS, *self.metrics], values
            return
        if any(self.documents[i].joins for i in answers):
            windows = [self._counters[i].windows(cuts) for i, cuts in answers.items()]
            yield list(self.sources), WINDOW_COUNTS, np.sum(windows, 0)
        yield self._by_text({i: self._text_scores(i, c, counts[i]) for i, c in answers.items()})

    def _counts_at_random(self, i: int, cuts: int) -> Array:
        rng, gaps = np.random.default_rng([i, cuts]), np.arange(1, self.documents[i].gold.size)
        draws = (
            sorted(rng.choice(gaps, cuts, replace=False).tolist()) for _ in range(_RANDOM_DRAWS)
        )
        return np.sum([self._counters[i].cuts(draw) for draw in draws], 0)

    def control_blocks(self, method: str, predictions: Predictions) -> Iterator[RunScores]:
        """Score random cuts, as many in each text as the method makes at its own threshold."""
        for draw, members in self.draws.items():
            runs = predictions.test
            counts = {i: self._counts_at_random(i, len(runs[i][0].own or ())) for i in members}
            mean = np.sum(list(counts.values()), 0) / _RANDOM_DRAWS
            tables: list[tuple[Any, Any, Array]] = [(list(self.sources), CUT_COUNTS, mean)]
            if not self.controlled:
                rows = {i: _matching_scores(found, self._suffixes) for i, found in counts.items()}
                tables.append(self._by_text(rows))
            control = method + AT_RANDOM
            for names, metrics, values in tables:
                yield RunScores(
                    control, Variant.OWN, draw.seed, names, metrics, values, draw.condition
                )

    def blocks(self, method: str, tuned: Tuned) -> Iterator[RunScores]:
        runs = tuned.predictions.test
        for draw, members in self.draws.items():
            for repeat in range(len(runs[members[0]])):
                known: dict[object, list[Any]] = {}  # variants often give the same cuts
                for variant in tuned.variants:
                    found = {i: tuned.cuts(runs[i][repeat], variant) for i in members}
                    answers = {i: cuts for i, cuts in found.items() if cuts is not None}
                    if not answers or (self.controlled and variant in _NOT_UNDER_CONTROL):
                        continue
                    key = tuple(map(tuple, answers.values()))
                    known[key] = known.get(key) or list(self._tables(answers))
                    for names, metrics, values in known[key]:
                        seed = draw.seed + repeat
                        yield RunScores(
                            method, variant, seed, names, metrics, values, draw.condition
                        )
        if method in _WITH_CONTROL:
            yield from self.control_blocks(method, tuned.predictions)

    def _point(self, answers: Mapping[int, CutList]) -> dict[str, float]:
        """Return precision and recall, averaged over texts as the paper does, or else pooled."""
        golds = [self.documents[i].gold.cuts for i in answers]
        pairs = zip(golds, answers.values(), strict=True)
        counts = np.array(
            [(len(matches(gold, cuts)), len(cuts), len(gold)) for gold, cuts in pairs]
        )
        texts = counts + 1 if self.as_paper else [counts.sum(axis=0)]  # + each first sentence
        scores = [precision_recall_f1(*text) for text in texts]
        return {m: fmean(100 * s[i] for s in scores) for i, m in enumerate(("precision", "recall"))}

    def curve(self, method: str, tuned: Tuned) -> Iterator[dict[str, Any]]:
        """Yield precision and recall at the own and tuned thresholds, then where recall rises."""
        runs = {i: tuned.predictions.test[i][0] for i in self.documents}
        points: list[tuple[dict[str, Any], dict[str, float]]] = [
            ({"variant": v}, self._point({i: tuned.cuts(run, v) or [] for i, run in runs.items()}))
            for v in (Variant.OWN, Variant.TUNED_F1)
            if tuned.cuts(next(iter(runs.values())), v) is not None
        ]
        has_curve = all(None not in run.sweep for run in runs.values())
        highest, levels = -1.0, tuned.predictions.levels if has_curve else []
        for index, level in sorted(enumerate(levels), key=lambda x: -x[1]):
            answers = {i: run.sweep[index] or [] for i, run in runs.items()}
            point, cuts = self._point(answers), sum(map(len, answers.values())) / len(self.draws)
            if point["recall"] > highest and cuts >= _FEWEST_CUTS:
                points.append(({"variant": SWEEP, "level": level}, point))
                highest = point["recall"]
        for labels, point in points:
            for measure, value in point.items():
                yield {"method": method, **labels, "metric": f"point_{measure}", "mean": value}

    def _sizes(self) -> Iterator[dict[str, Any]]:
        for draw, members in self.draws.items():
            texts = [self.documents[i] for i in members]
            sizes = {
                "texts": len(texts),
                "words": sum(text.words for text in texts),
                "sentences": sum(text.gold.size for text in texts),
                "segments": sum(text.gold.count for text in texts),
            }
            if draw.seed == 0:
                for name, size in sizes.items():
                    yield {"condition": draw.condition, "metric": name, "mean": size}

    def score(
        self, predictions: Mapping[str, Predictions], *, curves: bool = False
    ) -> DatasetScores:
        tuned = {m: Tuned.on(self.corpus.dev, stored) for m, stored in predictions.items()}
        estimates = list(self._sizes())
        for method, found in tuned.items():
            estimates += _choices(method, found)
            estimates += self.curve(method, found) if curves else []
        frame = frame_of(block for m in tuned for block in self.blocks(m, tuned[m]))
        return DatasetScores(frame, {"digest": self.corpus.digest, "estimates": estimates})


def _choices(method: str, tuned: Tuned) -> Iterator[dict[str, Any]]:
    """Yield what dev chose: the settings, and a threshold for each aim."""
    for key, value in tuned.predictions.chosen.items():
        yield {"method": method, "metric": "chosen", "condition": f"{key} = {value}"}
    for aim, choice in tuned.choices.items():
        row = {"method": method, "variant": aim, "metric": "threshold", "mean": choice.level}
        yield row | {"condition": "at the end of its grid" if choice.at_end else ""}
