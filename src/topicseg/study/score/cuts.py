"""Scores a dataset's stored cuts, as blocks of the frame of scores."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from topicseg.arrays import Array
from topicseg.errors import TopicsegError
from topicseg.metrics.boundaries import matches, precision_recall_f1
from topicseg.metrics.intervals import Statistic
from topicseg.metrics.linear import linear_scores
from topicseg.metrics.windows import default_window
from topicseg.segmentation import Segmentation
from topicseg.study.data.corpus import Corpus, Document
from topicseg.study.predict.predictions import CutList, Predictions
from topicseg.study.predict.tuning import Tuned
from topicseg.study.rows import TUNED, Variant
from topicseg.study.score.counts import CONVENTIONS, CUT_COUNTS, WINDOW_COUNTS, ErrorCounter, Pooled
from topicseg.study.score.frame import Block, DatasetScores, frame_of

_MEASURES = ("precision", "recall", "f1")


def _matching_scores(
    gold: Segmentation, cuts: CutList, suffixes: Sequence[str]
) -> dict[str, float]:
    found: dict[str, float] = {}
    for suffix in suffixes:
        tolerance, first = CONVENTIONS[suffix]
        hits = len(matches(gold.cuts, cuts, tolerance))
        values = precision_recall_f1(hits + first, len(cuts) + first, len(gold.cuts) + first)
        found |= {measure + suffix: x for measure, x in zip(_MEASURES, values, strict=True)}
    return found


class Draw(NamedTuple):
    """One seed and condition. Its documents cover each source once."""

    seed: int
    condition: str


@dataclass(frozen=True)
class Scorer:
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

    def _text_scores(self, gold: Segmentation, cuts: CutList) -> dict[str, float]:
        shares = linear_scores(reference=gold, predicted=Segmentation.at(gold.size, cuts))
        suffixes = ("_strict", "_within_1", "_with_first") if self.as_paper else ("_strict",)
        shares |= _matching_scores(gold, cuts, suffixes)
        own = {name: f(list(gold.cuts), list(cuts), gold.size) for name, f in self.metrics.items()}
        return {metric: 100 * share for metric, share in shares.items()} | own

    def _tables(self, answers: Mapping[int, CutList]) -> Iterator[tuple[Any, Any, Array]]:
        counters, sources = self._counters, list(self.sources)
        yield sources, CUT_COUNTS, np.sum([counters[i].cuts(c) for i, c in answers.items()], 0)
        if self.controlled:
            return
        if any(self.documents[i].joins for i in answers):
            windows = [counters[i].windows(cuts) for i, cuts in answers.items()]
            yield sources, WINDOW_COUNTS, np.sum(windows, 0)
        rows = [self._text_scores(self.documents[i].gold, cuts) for i, cuts in answers.items()]
        values = np.array([list(row.values()) for row in rows])
        yield [self.documents[i].name for i in answers], list(rows[0]), values

    def blocks(self, method: str, tuned: Tuned) -> Iterator[Block]:
        runs = tuned.predictions.test
        for draw, members in self.draws.items():
            for repeat in range(len(runs[members[0]])):
                known: dict[object, list[Any]] = {}  # variants often give the same cuts
                for variant in tuned.variants:
                    found = {i: tuned.cuts(runs[i][repeat], variant) for i in members}
                    answers = {i: cuts for i, cuts in found.items() if cuts is not None}
                    if not answers or (self.controlled and variant == Variant.TUNED_PK):
                        continue
                    key = tuple(map(tuple, answers.values()))
                    known[key] = known.get(key) or list(self._tables(answers))
                    for names, metrics, values in known[key]:
                        seed = draw.seed + repeat
                        yield Block(method, variant, seed, names, metrics, values, draw.condition)

    def curve(self, method: str, predictions: Predictions) -> Iterator[dict[str, Any]]:
        """Yield pooled precision and recall at each threshold, with 95% intervals over sources."""
        for index, level in enumerate(predictions.levels):
            counters = self._counters.items()
            total = np.sum([t.cuts(predictions.test[i][0].sweep[index]) for i, t in counters], 0)
            by_name = dict(zip(CUT_COUNTS, total.T, strict=True))
            point: dict[str, Any] = {"method": method, "threshold": level}
            point["cuts"] = int(by_name["cuts"].sum()) / len({draw.seed for draw in self.draws})
            for measure in ("recall", "precision"):
                pooled = Pooled(measure, with_first=self.as_paper)
                found = Statistic.ratio_of(pooled.of, *(by_name[name] for name in pooled.counts))
                mean, low, high, _ = found.within(0, 100).estimate()
                point |= {measure: mean, f"{measure}_low": low, f"{measure}_high": high}
            if by_name["cuts"].any() or self.as_paper:
                yield point

    def sizes(self) -> dict[str, dict[str, int]]:
        """Count each condition's texts, words, sentences and segments, under the first seed."""
        first = {d.condition: self.draws[d] for d in self.draws if d.seed == 0}
        texts = {name: [self.documents[i] for i in members] for name, members in first.items()}
        return {
            name: {
                "texts": len(documents),
                "words": sum(d.words for d in documents),
                "sentences": sum(d.gold.size for d in documents),
                "segments": sum(d.gold.count for d in documents),
            }
            for name, documents in texts.items()
        }

    def score(
        self, predictions: Mapping[str, Predictions], *, curves: bool = False
    ) -> DatasetScores:
        tuned = {m: Tuned.on(self.corpus.dev, stored) for m, stored in predictions.items()}
        drawn: Sequence[str] = list(predictions) if curves else []
        metadata = {
            "sizes": self.sizes(),
            "sources": len(self.sources),
            "digest": self.corpus.digest,
            "curves": [point for m in drawn for point in self.curve(m, predictions[m])],
            "chosen": {m: stored.chosen for m, stored in predictions.items() if stored.chosen},
            "thresholds": {
                method: {aim: vars(found.choices[aim]) for aim in TUNED}
                for method, found in tuned.items()
                if found.choices
            },
        }
        return DatasetScores(frame_of(b for m in tuned for b in self.blocks(m, tuned[m])), metadata)
