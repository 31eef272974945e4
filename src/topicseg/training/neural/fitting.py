"""Fits the probe: a logistic regression on the states around each gap."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from topicseg.numeric.arrays import Array
from topicseg.segmenters.neural import (
    MEANING,
    OFFSETS,
    SCALES,
    Probe,
    at_offset,
    centred,
    contrasts,
)
from topicseg.study.data.corpus import Document

_OTHER_GAPS = 4  # that are sampled for each cut
_CONTRAST_SCALE = 10  # so that the penalty holds these few features back less


class ReadText(NamedTuple):
    document: Document
    states: Array  # units × POOLS × width


def _gap_rows(standard: Array, gaps: Array) -> Array:
    """Return the features of some gaps, each less its mean in the text."""
    flat = centred(standard.reshape(len(standard), -1))
    columns = [at_offset(flat, offset)[gaps] for offset in OFFSETS]
    return np.hstack(
        [*columns, _CONTRAST_SCALE * contrasts(standard[:, MEANING])[gaps]], dtype=np.float32
    )


def fit_probes(
    corpora: Mapping[str, Sequence[ReadText]], penalties: Sequence[float]
) -> list[Probe]:
    """Fit one probe for each penalty. A corpus with four times the cuts counts twice as much."""
    sample = np.concatenate([t.states[::5] for texts in corpora.values() for t in texts], dtype="f")
    centre, spread = sample.mean(axis=0), sample.std(axis=0) + 1e-6
    rng, rows, labels, weights = np.random.default_rng(0), [], [], []
    for texts in corpora.values():
        cuts = sum(len(text.document.gold.cuts) for text in texts)
        for document, states in texts:
            gold = document.gold
            others = np.setdiff1d(np.arange(1, gold.size), gold.cuts)
            gaps = np.r_[gold.cuts, rng.permutation(others)[: _OTHER_GAPS * len(gold.cuts)]]
            rows.append(_gap_rows((states - centre) / spread, gaps))
            labels += [i < len(gold.cuts) for i in range(len(gaps))]
            weights += [cuts**-0.5] * len(gaps)
    features, shares = np.vstack(rows), np.array(weights) / sum(weights)
    probes = []
    for penalty in penalties:
        regression = LogisticRegression(C=1 / (2 * penalty), tol=1e-3)
        found = regression.fit(features, labels, shares).coef_[0].astype(np.float32)
        by_offset = found[: -len(SCALES)].reshape(len(OFFSETS), -1).T
        probes.append(Probe(centre, spread, by_offset, _CONTRAST_SCALE * found[-len(SCALES) :]))
    return probes
