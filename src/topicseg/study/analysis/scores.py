"""Looks scores up, and gives each its sampling error."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from topicseg.metrics.intervals import Statistic
from topicseg.numeric.arrays import Array
from topicseg.study.score.frame import CONVENTIONS


class Score(NamedTuple):
    corpus: str
    method: str
    variant: str
    metric: str
    condition: str = ""


def share(part: Array, whole: Array, scale: float = 100) -> Array:
    return scale * part / np.maximum(whole, 1e-9)


def pooled(
    hits: Array, cuts: Array, gold: Array, texts: Array, *, measure: str, with_first: bool = False
) -> Array:
    """Return the precision, recall or F1 of all documents' cuts together."""
    first = texts if with_first else 0
    total = {"precision": cuts, "recall": gold, "f1": (cuts + gold) / 2}[measure]
    return share(hits + first, total + first)


# The score of one text or collection is a ratio of counts, whose sources can be resampled.
RATIOS: dict[str, tuple[Callable[..., Array], tuple[str, ...]]] = {
    "micro_precision": (share, ("right", "paragraphs")),
    "pk": (share, ("pk_errors", "windows")),
    "windowdiff": (share, ("windowdiff_errors", "windows")),
    "cuts_per_gold_cut": (partial(share, scale=1), ("cuts", "gold_cuts")),
    **{
        measure + suffix: (
            partial(pooled, measure=measure, with_first=with_first),
            (f"hits_within_{tolerance}", "cuts", "gold_cuts", "texts"),
        )
        for measure in ("precision", "recall", "f1")
        for suffix, (tolerance, with_first) in CONVENTIONS.items()
    },
}
COUNTS = {name for _, names in RATIOS.values() for name in names}
_IN_ORDER = [f"{m}_{order}" for m in ("f1", "pk", "windowdiff") for order in ("runs", "random")]
_RANGES: dict[str, tuple[float, float]] = {
    **dict.fromkeys(
        [*RATIOS, *_IN_ORDER, "boundary_similarity", "nmi", "curve_precision"], (0, 100)
    ),
    **dict.fromkeys(["themes", "cuts_per_gold_cut"], (0, np.inf)),
    "ari": (-100, 100),
}

Scores = dict[Score, Array]  # each array is seeds × documents


def by_score(corpus: str, frame: pd.DataFrame) -> Scores:
    keys = ["method", "variant", "metric", "condition"]
    seeds, values = frame["seed"].to_numpy(), frame["value"].to_numpy()
    return {
        Score(corpus, *key): values[rows].reshape(len(np.unique(seeds[rows])), -1)
        for key, rows in frame.groupby(keys, observed=True, sort=False).indices.items()
    }


def _counts(scores: Scores, score: Score) -> list[Array]:
    names = RATIOS[score.metric][1] if score.metric in RATIOS else ()
    keys = [score._replace(metric=name) for name in names]
    return [scores[key] for key in keys] if all(key in scores for key in keys) else []


def is_scored(scores: Scores, score: Score) -> bool:
    return score in scores or bool(_counts(scores, score))


def _f1_of_means(scores: Scores, score: Score) -> Statistic:
    """Labadié and Prince give only mean precision and recall, so their F1 must come from those."""
    metrics = ("precision_with_first", "recall_with_first")
    precision, recall = (scores[score._replace(metric=m)].mean(axis=0) for m in metrics)

    def f1(precisions: Array, recalls: Array, texts: Array) -> Array:
        return 2 * precisions * recalls / (precisions + recalls) / texts

    return Statistic.ratio_of(f1, precision, recall, np.ones(len(recall))).within(0, 100)


def statistic(scores: Scores, score: Score) -> Statistic:
    """Return a score's mean over documents or, for one text, its ratio of counts.

    The errors of documents and of seeds add up.
    """
    values, counts = scores.get(score), _counts(scores, score)
    if values is not None and values.shape[1] > 1 and score.metric == "f1_with_first":
        return _f1_of_means(scores, score)
    if counts and (values is None or values.shape[1] == 1):
        ratio = RATIOS[score.metric][0]
        by_document = Statistic.ratio_of(ratio, *(count.mean(axis=0) for count in counts))
        by_seed = ratio(*(count.sum(axis=1) for count in counts))
    else:
        by_document = Statistic.mean_of(scores[score].mean(axis=0))
        by_seed = scores[score].mean(axis=1)
    mean = by_document.value if values is None else float(values.mean())
    gold = scores.get(score._replace(metric="gold_cuts"))
    if gold is not None and gold.shape[1] == 1:  # seeds alone say nothing about other text
        return Statistic.of_one_text(mean)
    errors = by_document.errors | Statistic.mean_of(by_seed, "seeds").errors
    return Statistic(mean, errors, *_RANGES.get(score.metric, (-np.inf, np.inf)))


def sample_size(scores: Scores, score: Score) -> int:
    """Return the documents behind a score or, for one text or collection, the seeds."""
    seeds, documents = (scores[score] if score in scores else _counts(scores, score)[0]).shape
    return documents if documents > 1 else seeds


def mean_of(statistics: list[Statistic]) -> Statistic:
    return sum(statistics, Statistic.constant(0)) * (1 / len(statistics))
