"""Chooses the sentences that say the most about each topic, for the minutes."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from topicseg.core.segmentation import Segmentation
from topicseg.features.naming import Namer
from topicseg.text.terms import words

BULLETS = 2  # for each topic
# These were chosen on the dev meetings of AMI.
_WORDS_AND_WORTH = (3, 10, 35, 80), (0.1, 1, 1, 0.3)
_QUESTION_WORTH, _REPEAT_WORTH = 0.5, 0.3
_PROBABILITY_POWER = 0.15  # a higher one picks the sentences that only announce a topic
_HESITATIONS = {
    "en": re.compile(
        r"(?<![\w-])(?:[Uu]+[hm]+|[Ee]rm|[Mm]m-hmm|[Hh]mm+)(?![\w-])[ ,]*"
        r"|(?i:^(?:(?:so|okay|and|but|yeah)\b(?! far| many| much)[ ,]+)+)"
        r"|(?<![\w'’-])((?:I|[a-z]+)(?: [a-z]+){0,2}),? (?=\1\b)"  # "we have we have"
        r"|(?<![\w'’-])([b-df-hj-np-tv-z]{1,3}) (?=\2[a-z])"  # "sh shared"
    ),
    "fr": re.compile(r"\b[Ee]uh+\b[ ,]*"),
}


def without_hesitations(sentence: str, language: str) -> str:
    pattern = _HESITATIONS.get(language)
    # A second pass finds an opening "so" that came after an "um".
    return (pattern.sub("", pattern.sub("", sentence)) if pattern else sentence).strip()


def _best(
    sentences: Sequence[str], terms: Sequence[Sequence[str]], worth: dict[str, float]
) -> list[int]:
    """Choose a topic's bullets one by one. A term that is already covered counts for less."""
    lengths = np.array([len(words(sentence)) for sentence in sentences])
    fit = np.interp(lengths, *_WORDS_AND_WORTH) / np.sqrt(lengths + 5)
    fit *= [_QUESTION_WORTH if text.endswith(("?", "？")) else 1 for text in sentences]
    chosen: list[int] = []
    for _ in range(BULLETS):
        scores = fit * [sum(worth[term] for term in found) for found in terms]
        if scores.max() <= 0:
            break
        chosen.append(int(scores.argmax()))
        fit *= [text != sentences[chosen[-1]] for text in sentences]
        worth = worth | {term: _REPEAT_WORTH * worth[term] for term in terms[chosen[-1]]}
    return sorted(chosen)


def best_sentences(
    topics: Sequence[Sequence[str]], language: str, speakers: Iterable[str] = ()
) -> list[list[int]]:
    """Return the indices of each topic's bullets.

    A sentence is preferred if its terms recur in the topic and are of the kind that headings use.
    Greetings and thanks hold no such terms.
    """
    split = Segmentation.of_lengths(list(map(len, topics)))
    namer = Namer(list(chain(*topics)), language, speakers)
    chosen = []
    for sentences, (a, b), probabilities in zip(
        topics, split.spans, namer.heading_probabilities(split), strict=True
    ):
        uses = namer.document_counts(a, b)
        worth = {
            term: x**_PROBABILITY_POWER * np.log(uses[term] + 0.2)
            for term, x in probabilities.items()
        }
        chosen.append(_best(sentences, namer.terms[a:b], worth))
    return chosen
