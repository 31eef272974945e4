"""Bullets for meetings, against their written summaries. `make minutes` rewrites the page."""

from collections import Counter, defaultdict
from itertools import chain, pairwise

import numpy as np
import Stemmer
from inputs import corpus, with_stars, write_page

from topicseg.features.bullets import BULLETS, best_sentences, without_hesitations
from topicseg.features.counts import count_terms
from topicseg.text.sentences import sentence_pieces
from topicseg.text.terms import topic_terms, words

DAMPING = 0.85
METHOD = """\
Written by `make minutes`. Each method takes two bullets from each gold topic of the AMI meetings
outside dev, and they are compared with the meeting's written summary. Scores are ROUGE F1 in
percent, with 95% intervals over meetings. A star marks a significant difference from topicseg
(paired, 5% for each column). The baselines are also cut to the length of its bullets.
"""


def ngrams(text, n):
    """Count the n-grams. As in the usual scorer, only words of over three letters are stemmed."""
    stem = Stemmer.Stemmer("porter").stemWord
    stems = [stem(word) if len(word) > 3 else word for word in words(text)]
    return Counter(zip(*(stems[i:] for i in range(n)), strict=False))


def rouge(summary, reference, n):
    """Return ROUGE-N (Lin 2004): the F1 of the summary's n-grams against the reference's."""
    given, wanted = ngrams(summary, n), ngrams(reference, n)
    return 2 * (given & wanted).total() / max(given.total() + wanted.total(), 1)


def textrank(sentences, language):
    """Choose bullets by TextRank, which links two sentences by the terms that they share."""
    present = count_terms(topic_terms(sentences, language)).matrix.sign()
    lengths = np.log([max(len(words(sentence)), 2) for sentence in sentences])
    links = (present @ present.T).toarray() / (lengths[:, None] + lengths)
    np.fill_diagonal(links, 0)
    steps = links / np.maximum(links.sum(axis=0), 1e-12)
    ranks = np.linalg.solve(np.eye(len(links)) - DAMPING * steps, np.ones(len(links)))
    return [sentences[i] for i in np.argsort(-ranks.round(9), kind="stable")[:BULLETS]]


def longest(texts):
    return sorted(texts, key=lambda text: -len(words(text)))[:BULLETS]


def bullets_by_method(meeting, language):
    def sentences_of(turn):
        return [turn[a:b] for a, b in pairwise([*sentence_pieces(turn, language), len(turn)])]

    def tidied(texts):
        return [without_hesitations(text, language) for text in texts]

    topics = [tidied([*chain(*map(sentences_of, turns))]) for turns in meeting.sections]
    chosen = zip(topics, best_sentences(topics, language), strict=True)
    found = {
        "topicseg": [topic[i] for topic, places in chosen for i in places],
        "Longest turns": [x for turns in meeting.sections for x in longest(tidied(turns))],
        "TextRank": [x for topic in topics for x in textrank(topic, language)],
    }
    for name in ("Longest turns", "TextRank"):
        length = len(words(" ".join(found["topicseg"]))) // len(found[name])
        found[f"{name}, cut short"] = [" ".join(words(x)[:length]) for x in found[name]]
    return found


if __name__ == "__main__":
    scores = defaultdict(lambda: defaultdict(list))
    for meeting in corpus("ami").test:
        for name, bullets in bullets_by_method(meeting, "en").items():
            text = " ".join(bullets)
            scores["Words"][name].append(len(words(text)))
            for n in (1, 2):
                scores[f"ROUGE-{n}"][name].append(100 * rouge(text, meeting.tags["summary"], n))
    table = zip(scores["Words"], *map(with_stars, scores.values()), strict=True)
    write_page("minutes.md", "Minutes", METHOD, ["Method", *scores], list(table))
