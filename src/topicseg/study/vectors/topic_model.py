"""Latent Dirichlet allocation (Blei, Ng and Jordan 2003), by tomotopy's Gibbs sampler."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from topicseg.features.counts import TermCounts, count_known
from topicseg.io.storage import PathLike, load_arrays, save_arrays
from topicseg.numeric.arrays import Array, Sparse

_ALPHA, _BETA = 0.1, 0.01  # the priors on a text's topics and on a topic's terms
_INFERENCE_ROUNDS = 10
_BLOCK_TEXTS = 2000


def fit_lda(counts: Sparse, topics: int, seed: int, rounds: int) -> tuple[Array, Array]:
    """Fit LDA, and return texts × topics and terms × topics. A text with no term has no topic."""
    import tomotopy

    model = tomotopy.LDAModel(k=topics, alpha=_ALPHA, eta=_BETA, seed=seed)
    filled = np.flatnonzero(np.diff(counts.indptr))
    for row in filled:
        cells = slice(*counts.indptr[row : row + 2])
        tokens = np.repeat(counts.indices[cells], counts.data[cells].astype(int))
        model.add_doc(list(map(str, tokens.tolist())))
    model.train(rounds, workers=1)
    by_text, by_term = (np.zeros((size, topics), np.float32) for size in counts.shape)
    by_text[filled] = [document.get_topic_dist() for document in model.docs]
    used = list(map(int, model.used_vocabs))
    by_term[used] = np.transpose([model.get_topic_word_dist(topic) for topic in range(topics)])
    return by_text, by_term


@dataclass(frozen=True)
class TopicSpace:
    """An LDA model that turns sentences into counts of topics, for TopicTiling."""

    vocabulary: list[str]
    term_topics: Array  # P(term | topic), as terms × topics

    @classmethod
    def fit(cls, counts: TermCounts, topics: int = 100, rounds: int = 200) -> "TopicSpace":
        return cls(counts.vocabulary, fit_lda(counts.matrix, topics, 0, rounds)[1])

    def _likeliest_topics(self, counts: Sparse) -> Sparse:
        """Find each text's mixture of topics by EM, and give each word its likeliest topic."""
        cells = counts.tocoo()
        by_text = sparse.csr_array(
            (cells.data, (cells.row, np.arange(cells.nnz))), (counts.shape[0], cells.nnz)
        )
        likelihood = probabilities = self.term_topics[cells.col]
        for _ in range(_INFERENCE_ROUNDS):
            mixture = by_text @ (probabilities / probabilities.sum(axis=1, keepdims=True)) + _ALPHA
            probabilities = likelihood * mixture[cells.row].astype(np.float32)
        shape = counts.shape[0], self.term_topics.shape[1]
        return sparse.csr_array((cells.data, (cells.row, probabilities.argmax(axis=1))), shape)

    def project(self, texts: Sequence[Sequence[str]]) -> Sparse:
        """Return, for each text, how many of its words belong to each topic."""
        counts = count_known(texts, self.vocabulary)
        blocks = (counts[i : i + _BLOCK_TEXTS] for i in range(0, len(texts), _BLOCK_TEXTS))
        return sparse.vstack(list(map(self._likeliest_topics, blocks)), format="csr")

    def save(self, path: PathLike) -> None:
        save_arrays(path, "topics", self.vocabulary, {"term_topics": self.term_topics})

    @classmethod
    def load(cls, path: PathLike) -> "TopicSpace":
        vocabulary, arrays = load_arrays(path, "topics")
        return cls(vocabulary, arrays["term_topics"])
