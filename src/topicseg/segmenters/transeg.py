"""Transeg (Labadié and Prince 2008): transition zones between windows of thesaurus vectors."""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from annotated_types import Ge, Interval
from numpy.lib.stride_tricks import sliding_window_view
from scipy import sparse

from topicseg.core.errors import TopicsegError
from topicseg.core.segmentation import Segmentation
from topicseg.features.concept_space import ConceptSpace
from topicseg.features.counts import count_terms
from topicseg.features.lsa import training_windows
from topicseg.numeric.arrays import Array, Matrix, dense, unit_rows
from topicseg.numeric.search import strongest
from topicseg.segmenters.base import Analysis, Passage

# --- The concordance distance of Labadié and Prince 2008 (Eq. 1-5), row by row.

Distance = Literal["repaired", "printed", "angular"]


@dataclass(frozen=True)
class Ranked:
    """Vectors with the rank of each component: -1 for nulls and outside the strongest third."""

    values: Array
    ranks: Array

    @classmethod
    def of(cls, vectors: Array) -> "Ranked":
        kept = max(1, vectors.shape[1] // 3)
        # One integer sort on (value, column) is a stable argsort, at a fraction of its cost.
        bits = vectors.astype(np.float32).view(np.int32).astype(np.int64)
        keys = np.sort(np.arange(vectors.shape[1]) - (bits << 20), axis=1)[:, :kept]
        ranks = np.full(vectors.shape, -1, np.int16)
        np.put_along_axis(ranks, keys & (2**20 - 1), np.arange(kept, dtype=np.int16), axis=1)
        ranks[vectors <= 0] = -1
        return cls(vectors, ranks)

    def __getitem__(self, rows: slice) -> "Ranked":
        return Ranked(self.values[rows], self.ranks[rows])


def angular_distance(a: Array, b: Array) -> Array:
    """Return the angle between rows, as a share of a right angle."""
    dot, a_squared, b_squared = (np.einsum("ij,ij->i", x, y) for x, y in ((a, b), (a, a), (b, b)))
    cosine = dot / np.maximum(np.sqrt(a_squared * b_squared), 1e-12)
    return np.arccos(np.clip(cosine, 0, 1)) / (np.pi / 2)


def thematic_distance(a: Ranked, b: Ranked, kind: Distance, beta: float = 0.5) -> Array:
    """Compute the distance. Eq. 4 as printed mixes in a similarity P; "repaired" uses 1 - P."""
    angle = angular_distance(a.values, b.values)
    if kind == "angular":
        return angle
    common = (a.ranks >= 0) & (b.ranks >= 0)
    shared = common.sum(axis=1)
    rows = np.repeat(np.arange(len(angle)), shared)
    rank_a, rank_b = a.ranks[common].astype(np.float32), b.ranks[common].astype(np.float32)
    numerator = (rank_a - rank_b) ** 2 * np.abs(a.values[common] - b.values[common])
    total = np.zeros(len(angle))
    for side, rank in ((a, rank_a), (b, rank_b)):
        kept = np.maximum((side.ranks >= 0).sum(axis=1), 1).astype(np.float32)
        base = np.repeat(kept**2, shared) + rank / 2
        terms = 1 / (1 + numerator / ((base + 1) * (base + 0.5)))
        p = (np.bincount(rows, terms, len(angle)) / kept) ** 2
        if kind == "repaired":
            p = 1 - p
        total += p * angle / np.maximum(beta * p + (1 - beta) * angle, 1e-12)
    return np.where(shared > 0, total / 2, 1.0)


# --- From distances to cuts.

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
