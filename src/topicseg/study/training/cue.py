"""Training the lexicon and the network of the learned cue."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import expit

from topicseg.arrays import Array, Sparse
from topicseg.features.counts import count_terms, document_frequencies
from topicseg.features.lsa import LsaSpace
from topicseg.features.windows import training_windows
from topicseg.learning.adam import Adam
from topicseg.segmenters._search.analysis import Passage
from topicseg.segmenters.default.cues import cues, network_inputs
from topicseg.segmenters.default.network import DILATIONS, Layer, forward, shifted
from topicseg.segmenters.default.profile import OPENING_WORDS, Profile
from topicseg.segmenters.default.weights import Lexicon
from topicseg.study.corpus import Document
from topicseg.study.training import texts
from topicseg.text.terms import topic_terms, words

_WORDS, _STEMS, _DIMENSIONS, _WINDOW = 1000, 14_000, 96, 6
_HIDDEN, _WORD_DIMENSIONS = 40, 12
_EPOCHS, _BATCH_TEXTS, _RATE, _DECAY = 5, 8, 0.004, 0.0003
_MIXTURES = 700
_WITHOUT_ENGLISH = 0.3  # the share of texts that the network sees as in an unknown language
_LOST_WORDING = 0.1


class Sample(NamedTuple):
    features: Array
    wording: Sparse
    opens: Array


def train_lexicon(corpora: Sequence[Sequence[Document]]) -> Lexicon:
    """A known word is common in every corpus, which keeps each one's subject matter out."""
    spreads = [
        Counter(word for d in documents for word in set(words(" ".join(d.units))))
        for documents in corpora
    ]
    shares = [
        {w: n / len(ds) for w, n in spread.items()}
        for spread, ds in zip(spreads, corpora, strict=True)
    ]
    merit = {w: np.prod([share.get(w, 0) + 0.02 for share in shares]) for w in sorted(shares[0])}
    documents = (document for documents in corpora for document in documents)
    windows = [w for d in documents for w in training_windows(topic_terms(d.units, "en"), _WINDOW)]
    counts = count_terms(windows)
    kept = np.sort(np.argsort(-document_frequencies(counts.matrix), kind="stable")[:_STEMS])
    common = replace(
        counts, matrix=counts.matrix[:, kept], vocabulary=[counts.vocabulary[i] for i in kept]
    )
    space = LsaSpace.fit(common, _DIMENSIONS, 0)
    senses = np.rint(space.term_vectors * 255).clip(-127, 127).astype(np.int8)
    return Lexicon(
        sorted(merit, key=merit.__getitem__)[-_WORDS:], space.vocabulary, senses, space.idf
    )


def _documents(corpora: Sequence[Sequence[Document]], rng: random.Random) -> Iterator[Document]:
    for documents in corpora:
        yield from documents
        yield from (texts.stretch(document, rng) for document in documents)
    yield from (texts.mixture(corpora[0], rng, rng.randint(3, 12)) for _ in range(_MIXTURES))


def _sample(document: Document, lexicon: Lexicon, rng: random.Random) -> Sample:
    is_english = rng.random() > _WITHOUT_ENGLISH
    profile = Profile.of(Passage(document.units), lexicon if is_english else None)
    opens = np.zeros(profile.size, np.float32)
    opens[[0, *document.gold.cuts]] = 1
    blank = sparse.csr_array(
        (profile.size, (OPENING_WORDS + 1) * len(lexicon.words)), dtype=np.float32
    )
    return Sample(
        network_inputs(profile, cues(profile)), profile.wording if is_english else blank, opens
    )


def _start(features: int, words: int, rng: np.random.Generator) -> dict[str, Array]:
    def drawn(*shape: int, gain: float = 1) -> Array:
        return (gain * rng.normal(size=shape) / np.sqrt(shape[0])).astype(np.float32)

    weights = {
        "features": drawn(features, _HIDDEN),
        "words": drawn(words, _WORD_DIMENSIONS),
        "wording": drawn(_WORD_DIMENSIONS, _HIDDEN),
        "bias": np.zeros(_HIDDEN, np.float32),
        "output": drawn(_HIDDEN, gain=0.1),
        "offset": np.full(1, -2.5, np.float32),
    }
    for depth in range(len(DILATIONS)):
        weights[f"layer{depth}"] = drawn(3 * _HIDDEN, _HIDDEN, gain=0.5)
        weights[f"bias{depth}"] = np.zeros(_HIDDEN, np.float32)
    return weights


def gradients(weights: dict[str, Array], batch: Sample) -> dict[str, Array]:
    """Of the mean cross-entropy."""
    trace: list[Layer] = []
    odds, hidden = forward(weights, batch.features, batch.wording, trace)
    errors = (expit(odds) - batch.opens) / len(odds)
    found = {"output": errors @ hidden, "offset": errors.sum(keepdims=True)}
    back = np.outer(errors, weights["output"])
    for depth, step in reversed(list(enumerate(DILATIONS))):
        active = back * (trace[depth].outputs > 0)
        found[f"layer{depth}"], found[f"bias{depth}"] = (
            trace[depth].inputs.T @ active,
            active.sum(0),
        )
        before, here, after = np.hsplit(active @ weights[f"layer{depth}"].T, 3)
        back = back + shifted(before, -step) + here + shifted(after, step)
    return found | {
        "features": batch.features.T @ back,
        "bias": back.sum(axis=0),
        "wording": (batch.wording @ weights["words"]).T @ back,
        "words": batch.wording.T @ (back @ weights["wording"].T),
    }


def train_network(corpora: Sequence[Sequence[Document]], lexicon: Lexicon) -> dict[str, Array]:
    rng, numbers = random.Random(0), np.random.default_rng(0)
    shaped = (texts.in_another_shape(document, rng) for document in _documents(corpora, rng))
    samples = [_sample(document, lexicon, rng) for document in shaped if document.gold.size > 5]
    weights = _start(samples[0].features.shape[1], samples[0].wording.shape[1], numbers)
    starts = range(0, len(samples), _BATCH_TEXTS)
    adam = Adam(_RATE, _EPOCHS * len(starts))
    for _ in range(_EPOCHS):
        rng.shuffle(samples)
        for start in starts:
            features, wording, opens = zip(*samples[start : start + _BATCH_TEXTS], strict=True)
            seen = sparse.vstack(wording, format="csr")
            seen.data = seen.data * (numbers.random(seen.nnz) > _LOST_WORDING)
            batch = Sample(np.vstack(features), seen, np.concatenate(opens))
            adam.step(weights, gradients(weights, batch))
            weights["words"] *= 1 - _DECAY
    return weights
