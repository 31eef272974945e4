"""Transeg (Labadié and Prince 2008): transition zones between windows of thesaurus vectors."""

from typing import Annotated

import numpy as np
from annotated_types import Ge, Interval
from numpy.lib.stride_tricks import sliding_window_view
from scipy import sparse

from topicseg.arrays import Array, Matrix, dense, unit_rows
from topicseg.errors import TopicsegError
from topicseg.features.concept_space import ConceptSpace
from topicseg.features.counts import count_terms
from topicseg.features.windows import training_windows
from topicseg.search.optimal import strongest
from topicseg.segmentation import Segmentation
from topicseg.segmenters.base import Analysis, Passage
from topicseg.segmenters.transeg.concordance import Distance, Ranked, thematic_distance

MAX_UNITS = 20_000
_WINDOW = 10
_FEWEST_CONCEPTS = 30
_NO_CUT = 2.0  # above any distance
_SWEEP_QUANTILES = (0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.98, 0.995)


def barycentres(sentences: Matrix, starts: Array, ends: Array) -> Array:
    """Return one unit vector per window; weights fall linearly from its first sentence."""
    weights = (ends - starts)[:, None] - np.arange((ends - starts).max())
    rows, steps = np.nonzero(weights > 0)
    mixing = sparse.csr_array(
        (weights[rows, steps].astype(np.float32), (rows, starts[rows] + steps)),
        (len(starts), sentences.shape[0]),
    )
    return unit_rows(mixing @ sentences)


def scores(
    vectors: Matrix, window: int = _WINDOW, distance: Distance = "repaired", beta: float = 0.5
) -> tuple[Array, Array]:
    """Return each sentence's transition score, and the breaking score of the sentence before it."""
    sentences = unit_rows(dense(vectors.astype(np.float32)))
    place = np.arange(len(sentences))
    before = Ranked.of(barycentres(sentences, np.maximum(place - window, 0), place))
    after = Ranked.of(barycentres(sentences, place, np.minimum(place + window, len(place))))
    closing = Ranked.of(sentences[:-1])
    transition = thematic_distance(before[1:], after[1:], distance, beta)
    to_previous = thematic_distance(closing, before[:-1], distance, beta)
    to_next = thematic_distance(closing, after[1:], distance, beta)
    return np.pad(transition, (1, 0)), np.pad(1 - np.abs(to_previous - to_next), (1, 0))


def zone_winners(transition: Array, evidence: Array, threshold: float) -> list[int]:
    """Return the best sentence of each zone: two or more in a row that pass the threshold."""
    passing = np.concatenate([[False], transition[1:] > threshold, [False]])
    zones = (np.flatnonzero(np.diff(passing)) + 1).reshape(-1, 2)
    return [start + int(evidence[start:end].argmax()) for start, end in zones if end - start >= 2]


def _own_concept_vectors(passage: Passage) -> Matrix:
    windows = count_terms(training_windows(passage.terms, 3))
    space = ConceptSpace.learn(windows, term_vectors="lsa", seed=passage.seed)
    # The distance ranks the strongest third of the concepts, which a handful cannot support.
    return space.project(passage.terms) if space.size >= _FEWEST_CONCEPTS else passage.counts.matrix


def analyse(
    passage: Passage,
    *,
    window: Annotated[int, Ge(1)] = _WINDOW,
    distance: Distance = "repaired",
    beta: Annotated[float, Interval(ge=0, le=1)] = 0.5,
    threshold: float | None = None,
) -> Analysis:
    """Run Transeg. If the passage has no vectors, concepts are learned from its own text.

    No fixed threshold carries over between texts, so the default is the passage's own upper
    quartile of transition scores.
    """
    if passage.size > MAX_UNITS:
        raise TopicsegError(
            f"Transeg takes at most {MAX_UNITS:,} units; this text has {passage.size:,}. "
            "Use the method topicseg."
        )
    vectors = _own_concept_vectors(passage) if passage.vectors is None else passage.vectors
    transition, breaking = scores(vectors, window, distance, beta)
    evidence = transition * breaking
    peaks = np.flatnonzero(evidence >= sliding_window_view(np.pad(evidence, 2), 5).max(axis=1))
    return Analysis(
        passage.size,
        lambda: evidence,
        lambda level: Segmentation.at(passage.size, zone_winners(transition, evidence, level)),
        lambda count: strongest(evidence, count, peaks),
        float(np.quantile(transition[1:], 0.75)) if threshold is None else threshold,
        [*np.quantile(transition[1:], _SWEEP_QUANTILES).tolist(), _NO_CUT],
    )
