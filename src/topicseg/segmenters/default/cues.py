"""The default segmenter's local evidence: for each unit, the signs that it opens a topic."""

from collections.abc import Iterator

import numpy as np

from topicseg.arrays import Array, Matrix, Sparse
from topicseg.features.counts import document_frequencies, tfidf
from topicseg.segmenters._search.bands import accumulate, at_starts, dot_products, token_places
from topicseg.segmenters.default.profile import Profile

_DIP_WIDTH = 7
_FADE = 0.6
_SCALES = (1, 3, 6, 12, 24)  # units on each side of a gap
_COSINE_SCALE = 3
_EDGE_REACHES = (3, 15)
_USUAL_WORDS = 20
_CHAIN_BREAK, _CHAIN_LINK = 20, 5  # in units between two uses of a term
_OUTLIER = 3  # deviations past this are damped, not clipped, so that a sharp peak keeps its place


def standardised(values: Array) -> Array:
    """In deviations from the text's mean. No cut can fall before the first unit."""
    scores = (values[1:] - values[1:].mean()) / (values[1:].std() + 1e-6)
    return np.pad(_OUTLIER * np.arcsinh(scores / _OUTLIER), (1, 0))


def dips(likeness: Array) -> Array:
    """How weak the links across each gap are."""
    size, width = likeness.shape
    links, weights = np.zeros(size), np.full(size, 1e-9)
    for lag in range(1, min(width, size)):
        for ahead in range(lag):
            gaps = slice(lag - ahead, size - ahead)
            links[gaps] += _FADE**lag * likeness[lag:, lag]
            weights[gaps] += _FADE**lag
    return standardised(-links / weights)


def _style_likeness(style: Sparse) -> Array:
    """Cosines of nearby units once the mean is taken out, with no dense copy of the rows."""
    rows = tfidf(style)
    mean = rows.mean(axis=0)
    shared = rows @ mean - mean @ mean / 2
    products = dot_products(rows, _DIP_WIDTH) - shared[:, None] - at_starts(shared, _DIP_WIDTH)
    norms = np.sqrt(products[:, 0].clip(1e-3))
    return products / (norms[:, None] * at_starts(norms, _DIP_WIDTH, 1))


def _chain_ends(counts: Sparse) -> Array:
    """How many terms come into use at each unit, and go out of use just before it."""
    size = counts.shape[0]
    units, places = token_places(counts.sign(), _CHAIN_BREAK)
    since, until = np.diff(places, prepend=-np.inf), np.diff(places, append=np.inf)

    def share(away: Array, along: Array) -> Array:
        ends = (away > _CHAIN_BREAK) * (1 + (along <= _CHAIN_LINK))
        excess = ends - ends.sum() / max(len(ends), 1)
        return np.bincount(units, excess, size) / (np.diff(counts.indptr) + 2)

    return standardised(share(since, until) + np.roll(share(until, since), 1))


def _restated_terms(profile: Profile) -> Array:
    """Sections tend to open by naming the subject again: the text's first or commonest terms."""
    spread = document_frequencies(profile.counts)
    commonest = profile.counts.sign() @ (spread / spread.max(initial=1)) ** 2
    first = profile.term_rows @ profile.term_rows[:1].toarray()[0]
    return standardised(standardised(commonest) + standardised(first))


def _contrasts(rows: Matrix) -> Iterator[Array]:
    """At each scale, the cosine between the units before a gap and those after it."""
    size = rows.shape[0]
    pairs = dot_products(rows, 2 * max(_SCALES))
    pairs[:, 0] /= 2
    halved_norms = accumulate(np.cumsum(pairs, axis=1, out=pairs))
    gaps = np.arange(1, size)
    for scale in _SCALES:
        first, stop = np.maximum(gaps - scale, 0), np.minimum(gaps + scale, size)
        left, right = (
            halved_norms[gaps - 1, gaps - 1 - first],
            halved_norms[stop - 1, stop - 1 - gaps],
        )
        across = halved_norms[stop - 1, stop - 1 - first] - left - right
        yield np.pad(across / (2 * np.sqrt((left * right).clip(1e-6))), (1, 0)).clip(-1, 1)


def _of_vectors(rows: Array) -> tuple[Array, Array]:
    return dips(dot_products(rows, _DIP_WIDTH)), standardised(rows @ rows[0])


def cues(profile: Profile) -> dict[str, Array]:
    found = {
        "term_dip": dips(dot_products(profile.term_rows, _DIP_WIDTH)),
        "style_dip": dips(_style_likeness(profile.style)),
        "chain_ends": _chain_ends(profile.counts),
        "restated_terms": _restated_terms(profile),
        "leaning": profile.leaning - profile.leaning.mean(),
        "long_closing": standardised(np.roll(np.log(profile.lengths + 2), 1)),
    }
    if profile.vector_rows is not None:
        found["vector_dip"], found["restated_sense"] = _of_vectors(profile.vector_rows)
    return found


def network_inputs(profile: Profile, found: dict[str, Array]) -> Array:
    """Units × features: the cues that need no embeddings, contrasts, and each unit's place."""
    size, senses = profile.size, profile.sense_rows
    columns = [found[name] for name in found if name not in ("vector_dip", "restated_sense")]
    blank = [np.zeros(size)] * len(_SCALES)
    for contrasts in (
        _contrasts(profile.term_rows),
        blank if senses is None else _contrasts(senses),
    ):
        columns += [
            x for cosines in contrasts for x in (_COSINE_SCALE * cosines, standardised(cosines))
        ]
    columns += blank[:2] if senses is None else _of_vectors(senses)
    place = np.arange(size)
    columns += [np.exp(-steps / reach) for steps in (place, place[::-1]) for reach in _EDGE_REACHES]
    wordiness = np.log((profile.lengths.mean() + 1) / _USUAL_WORDS).clip(-1.5, 1.5)
    columns += [np.full(size, wordiness), np.full(size, senses is not None), *profile.marks.T]
    return np.column_stack(columns).astype(np.float32)
