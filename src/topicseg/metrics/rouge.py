"""ROUGE-N (Lin 2004), for English."""

from collections import Counter

import Stemmer

from topicseg.text.terms import words


def _ngrams(text: str, n: int) -> Counter[tuple[str, ...]]:
    """Count the n-grams. As in the usual scorer, only words of over three letters are stemmed."""
    stem = Stemmer.Stemmer("porter").stemWord
    stems = [stem(word) if len(word) > 3 else word for word in words(text)]
    return Counter(zip(*(stems[i:] for i in range(n)), strict=False))


def rouge(summary: str, reference: str, n: int) -> float:
    """Return the F1 of the summary's n-grams against the reference's."""
    given, wanted = _ngrams(summary, n), _ngrams(reference, n)
    return 2 * (given & wanted).total() / max(given.total() + wanted.total(), 1)
