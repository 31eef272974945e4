"""Fitting the prediction of the count."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np
from scipy.optimize import brentq
from sklearn.linear_model import LogisticRegression

from topicseg.core.segmentation import Segmentation
from topicseg.segmenters.default.count import KINDS, LONGEST, USUAL_SIZE, kind_features
from topicseg.segmenters.default.features import compressed_size
from topicseg.segmenters.default.weights import CountModel, ScoreWeights
from topicseg.study.data.corpus import Document
from topicseg.training.score_weights import Example

_ORDINARY_SHARE = 0.7  # of the texts that people bring
_PENALTIES = (0, 8)  # the search lies between these


def fit_law(corpora: Sequence[Sequence[Document]]) -> CountModel:
    """Regress the log count on the log size, across the corpora and within them."""
    sizes = [np.log([compressed_size(" ".join(d.units)) for d in found]) for found in corpora]
    counts = [np.log([d.gold.count for d in found]) for found in corpora]
    counts = [c - (s - np.log(LONGEST)).clip(min=0) for c, s in zip(counts, sizes, strict=True)]
    sizes = [np.minimum(s, np.log(LONGEST)) - np.log(USUAL_SIZE) for s in sizes]
    weights = np.concatenate([np.full(len(found), 1 / len(found)) for found in corpora])

    def line(xs: Sequence[np.ndarray], ys: Sequence[np.ndarray]) -> tuple[float, float, float]:
        x, y = np.concatenate(xs), np.concatenate(ys)
        slope, level = np.polyfit(x, y, 1, w=np.sqrt(weights)).tolist()
        return level, slope, float(np.average((y - level - slope * x) ** 2, weights=weights) ** 0.5)

    *_, deviation_within = line([s - s.mean() for s in sizes], [c - c.mean() for c in counts])
    return CountModel(*line(sizes, counts), deviation_within, penalty=0, kinds=[])


def fit_kinds(
    examples: Mapping[str, Sequence[Example]], score_weights: ScoreWeights, law: CountModel
) -> CountModel:
    """Fit the classifier of the three kinds of text. `examples` holds texts of each of `KINDS`."""

    def clear_cuts(example: Example, penalty: float) -> Segmentation:
        return example.model(score_weights, law).clear_cuts(penalty)

    def excess(penalty: float) -> float:
        ratios = [clear_cuts(e, penalty).count / e.gold.count for e in examples["unrelated"]]
        return float(np.mean(np.log(ratios)))

    penalty = brentq(excess, *_PENALTIES, xtol=0.05)
    every = (example for kind in KINDS for example in examples[kind])
    rows = [list(kind_features(e.text, e.cue, clear_cuts(e, penalty)).values()) for e in every]
    labels = np.repeat(range(len(KINDS)), [len(examples[kind]) for kind in KINDS])
    shares = np.where(labels, (1 - _ORDINARY_SHARE) / 2, _ORDINARY_SHARE)
    # There are few signs and many texts, so the fit needs next to no regularisation.
    fitted = LogisticRegression(C=1e6, fit_intercept=False, max_iter=5000)
    fitted.fit(rows, labels, shares / np.bincount(labels)[labels])
    return replace(law, penalty=penalty, kinds=fitted.coef_.tolist())


def fit_ordinary_penalty(
    corpora: Sequence[Sequence[Example]], score_weights: ScoreWeights, count_model: CountModel
) -> CountModel:
    """Find the penalty at which as many cuts are made as the gold has, over all the corpora."""

    def surplus(example: Example, penalty: float) -> int:
        model = example.model(score_weights, replace(count_model, ordinary_penalty=penalty))
        return model.at(model.granularity).split.count - example.gold.count

    def excess(penalty: float) -> float:
        return sum(fmean(surplus(e, penalty) for e in examples) for examples in corpora)

    low, high = _PENALTIES
    penalty = high if excess(high) >= 0 else brentq(excess, low, high, xtol=0.1)
    return replace(count_model, ordinary_penalty=penalty)
