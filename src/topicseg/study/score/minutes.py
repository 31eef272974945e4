"""Bullets for the gold topics of meetings, scored against each meeting's written summary."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np

from topicseg.features.bullets import BULLETS, best_sentences, without_hesitations
from topicseg.features.counts import count_terms
from topicseg.metrics.rouge import rouge
from topicseg.study.data.corpus import Corpus, Document
from topicseg.text.sentences import sentence_pieces
from topicseg.text.terms import topic_terms, words

_DAMPING = 0.85


def textrank(sentences: Sequence[str], language: str) -> list[str]:
    """Choose bullets by TextRank, which links two sentences by the terms that they share."""
    present = count_terms(topic_terms(sentences, language)).matrix.sign()
    lengths = np.log([max(len(words(sentence)), 2) for sentence in sentences])
    links = (present @ present.T).toarray() / (lengths[:, None] + lengths)
    np.fill_diagonal(links, 0)
    steps = links / np.maximum(links.sum(axis=0), 1e-12)
    ranks = np.linalg.solve(np.eye(len(links)) - _DAMPING * steps, np.ones(len(links)))
    return [sentences[i] for i in np.argsort(-ranks.round(9), kind="stable")[:BULLETS]]


def _longest(texts: Sequence[str]) -> list[str]:
    return sorted(texts, key=lambda text: -len(words(text)))[:BULLETS]


def _bullets(meeting: Document, language: str) -> dict[str, list[str]]:
    def sentences_of(turn: str) -> list[str]:
        return [turn[a:b] for a, b in pairwise([*sentence_pieces(turn, language), len(turn)])]

    def tidied(texts: Sequence[str]) -> list[str]:
        return [without_hesitations(text, language) for text in texts]

    topics = [tidied([*chain(*map(sentences_of, turns))]) for turns in meeting.sections]
    chosen = zip(topics, best_sentences(topics, language), strict=True)
    found = {
        "topicseg bullets": [topic[i] for topic, places in chosen for i in places],
        "Longest turns": [x for turns in meeting.sections for x in _longest(tidied(turns))],
        "TextRank": [x for topic in topics for x in textrank(topic, language)],
    }
    for name in ("Longest turns", "TextRank"):
        length = len(words(" ".join(found["topicseg bullets"]))) // len(found[name])
        found[f"{name}, cut short"] = [" ".join(words(x)[:length]) for x in found[name]]
    return found


def score_minutes(corpus: Corpus) -> dict[str, dict[str, list[float]]]:
    """Return, for each score and each method, a value for each scored meeting."""
    found = defaultdict[str, dict[str, list[float]]](lambda: defaultdict(list))
    for meeting in corpus.test:
        for name, bullets in _bullets(meeting, corpus.language).items():
            text = " ".join(bullets)
            found["words"][name].append(len(words(text)))
            for n in (1, 2):
                found[f"ROUGE-{n}"][name].append(100 * rouge(text, meeting.tags["summary"], n))
    return dict(found)
