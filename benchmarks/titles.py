"""Titles for gold segments, against their real headings. `make titles` rewrites the page."""

from collections import defaultdict
from functools import partial
from statistics import fmean

import numpy as np
import yake
from inputs import corpus, encoder, with_stars, write_page

from topicseg.features.counts import count_terms
from topicseg.features.naming import Namer
from topicseg.metrics.boundaries import precision_recall_f1
from topicseg.text.terms import term_of, terms, topic_terms, words

METHOD = """\
Written by `make titles`. Each gold segment outside dev is given a title, which is compared with its
real heading: by the F1 of their stems, and by the cosine of their MiniLM vectors. Scores are in
percent, with 95% intervals over documents. A star marks a significant difference from topicseg
(paired, 5% for each column), whose ranker learned from the headings of other articles and talks.
"""


def ours(document):
    return [name.title for name in Namer(document.units, "en").of_segments(document.gold)]


def keywords(document, count):
    """Title each segment with its best single words, under the long stop list."""
    counts = count_terms(terms(document.units, "en"))
    present = counts.matrix.sign()
    forms = {term_of(word, "en"): word for word in sorted(set(words(" ".join(document.units))))}
    for start, end in document.gold.spans:
        spread = present[start:end].sum(axis=0)
        weights = np.log1p(spread) * np.sqrt(spread / present.sum(axis=0))
        best = [i for i in np.argsort(-weights, kind="stable")[:count] if weights[i]]
        yield " ".join(forms[counts.vocabulary[i]] for i in best)


def yake_phrases(document, count):
    extractor = yake.KeywordExtractor(lan="en", n=2, top=count)
    for section in document.sections:
        yield ", ".join(phrase for phrase, _ in extractor.extract_keywords(" ".join(section)))


TITLERS = {
    "topicseg": ours,
    "First sentence": lambda document: [section[0] for section in document.sections],
    "Five keywords": partial(keywords, count=5),
    "Two keywords": partial(keywords, count=2),
    "YAKE, one phrase": partial(yake_phrases, count=1),
    "YAKE, two phrases": partial(yake_phrases, count=2),
}


def overlap(heading, title):
    wanted, given = map(set, topic_terms([heading, title], "en"))
    return 100 * precision_recall_f1(len(wanted & given), len(given), len(wanted))[2]


def columns(name, encode):
    f1, similarity = defaultdict(list), defaultdict(list)
    for document in corpus(name).test:
        for method, titler in TITLERS.items():
            pairs = zip(document.tags["headings"], titler(document), strict=True)
            if scored := [pair for pair in pairs if topic_terms(pair[:1], "en")[0]]:
                headings, titles = zip(*scored, strict=True)
                f1[method].append(fmean(map(overlap, headings, titles)))
                cosines = (encode(headings) * encode(titles)).sum(axis=1)
                similarity[method].append(100 * cosines.mean())
    return with_stars(f1), with_stars(similarity)


if __name__ == "__main__":
    names, encode = ("wikipedia_articles", "talks"), encoder()
    header = ["Method", *(f"`{name}`: {score}" for name in names for score in ("F1", "cosine"))]
    table = zip(TITLERS, *(x for name in names for x in columns(name, encode)), strict=True)
    write_page("titles.md", "Titles", METHOD, header, list(table))
