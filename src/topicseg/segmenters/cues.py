"""The default segmenter's local evidence: for each unit, the signs that it opens a topic."""

import numpy as np

from topicseg.arrays import Array, Sparse
from topicseg.features.counts import document_frequencies, tfidf
from topicseg.segmenters.bands import at_starts, dot_products, token_places
from topicseg.segmenters.profile import Profile

_DIP_WIDTH = 7
_FADE = 0.6
_CHAIN_BREAK, _CHAIN_LINK = 20, 5  # in units between two uses of a term
_OUTLIER = 3  # deviations past this are damped, not clipped, so that a sharp peak keeps its place


def _standardised(values: Array) -> Array:
    """In deviations from the text's mean. No cut can fall before the first unit."""
    scores = (values[1:] - values[1:].mean()) / (values[1:].std() + 1e-6)
    return np.pad(_OUTLIER * np.arcsinh(scores / _OUTLIER), (1, 0))


def _dips(likeness: Array) -> Array:
    """How weak the links across each gap are."""
    size, width = likeness.shape
    links, weights = np.zeros(size), np.full(size, 1e-9)
    for lag in range(1, min(width, size)):
        for ahead in range(lag):
            gaps = slice(lag - ahead, size - ahead)
            links[gaps] += _FADE**lag * likeness[lag:, lag]
            weights[gaps] += _FADE**lag
    return _standardised(-links / weights)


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

    return _standardised(share(since, until) + np.roll(share(until, since), 1))


def _restated_terms(profile: Profile) -> Array:
    """Sections tend to open by naming the subject again: the text's first or commonest terms."""
    spread = document_frequencies(profile.counts)
    commonest = profile.counts.sign() @ (spread / spread.max(initial=1)) ** 2
    first = profile.term_rows @ profile.term_rows[:1].toarray()[0]
    return _standardised(_standardised(commonest) + _standardised(first))


def cues(profile: Profile) -> dict[str, Array]:
    lengths = profile.counts.sum(axis=1) + profile.style.sum(axis=1)
    found = {
        "term_dip": _dips(dot_products(profile.term_rows, _DIP_WIDTH)),
        "style_dip": _dips(_style_likeness(profile.style)),
        "chain_ends": _chain_ends(profile.counts),
        "restated_terms": _restated_terms(profile),
        "leaning": profile.leaning - profile.leaning.mean(),
        "long_closing": _standardised(np.roll(np.log(lengths + 2), 1)),
    }
    if profile.vectors is not None:
        rows = profile.vector_rows
        found["vector_dip"] = _dips(dot_products(rows, _DIP_WIDTH))
        found["restated_sense"] = _standardised(rows @ rows[0])
    return found
