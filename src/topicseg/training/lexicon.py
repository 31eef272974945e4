"""Making the two word lists that ship: the cue's lexicon, and the theme finder's word vectors."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import stopwordsiso

from topicseg.features.counts import count_terms, document_frequencies
from topicseg.features.embeddings import Encoder
from topicseg.features.lsa import LsaSpace, training_windows
from topicseg.features.word_vectors import WordVectors
from topicseg.numeric.arrays import unit_rows
from topicseg.segmenters.default.cue import Lexicon
from topicseg.study.data.corpus import Corpus, Document
from topicseg.text.terms import topic_terms, words
from topicseg.training.samples import in_stable_order, language_of

_DOCUMENTS, _WORDS_A_CORPUS, _DIMENSIONS = 300, 400, 64
_STEMS, _STEM_DIMENSIONS, _WINDOW = 14_000, 96, 6


def common_words(corpora: Iterable[Corpus]) -> list[str]:
    """Return every language's stop words, and those that the most documents of a corpus use."""
    found = {w for stop in stopwordsiso.stopwords(stopwordsiso.langs()) for w in words(stop)}
    for corpus in corpora:
        spreads: dict[str, Counter[str]] = defaultdict(Counter)
        for document in in_stable_order(corpus.documents)[:_DOCUMENTS]:
            used = sorted(set(words(" ".join(document.units))))
            spreads[language_of(document, corpus)].update(used)
        found |= {word for s in spreads.values() for word, _ in s.most_common(_WORDS_A_CORPUS)}
    return sorted(found)


def learn_lexicon(corpora: Iterable[Corpus], encode: Encoder) -> Lexicon:
    """Embed the common words with a multilingual model, and keep their principal components."""
    listed = common_words(corpora)
    vectors = encode(listed)
    vectors -= vectors.mean(axis=0)
    directions = np.linalg.svd(vectors, full_matrices=False)[2][:_DIMENSIONS]
    return Lexicon(listed, unit_rows(vectors) @ directions.T * np.sqrt(_DIMENSIONS))


def learn_word_vectors(documents: Sequence[Document]) -> WordVectors:
    windows = [w for d in documents for w in training_windows(topic_terms(d.units, "en"), _WINDOW)]
    counts = count_terms(windows)
    kept = np.sort(np.argsort(-document_frequencies(counts.matrix), kind="stable")[:_STEMS])
    common = replace(
        counts, matrix=counts.matrix[:, kept], vocabulary=[counts.vocabulary[i] for i in kept]
    )
    space = LsaSpace.fit(common, _STEM_DIMENSIONS, 0)
    vectors = np.rint(space.term_vectors * 255).clip(-127, 127).astype(np.int8)
    return WordVectors(space.vocabulary, vectors, space.idf)
