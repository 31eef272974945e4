"""Repairs noisy text as a program could, from that text alone."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from topicseg.text.terms import without_accents

_WORD = re.compile(r"[^\W\d_]+")
_REPEATED_PUNCTUATION = re.compile(r"([.!?,;:])[.!?,]+")
_MIN_LETTERS = 4
# A word is a typo only if it is rare and its neighbour is this many times more frequent.
_RARE, _DOMINANCE = 2, 5


def _one_letter_less(word: str) -> set[str]:
    return {word} | {word[:i] + word[i + 1 :] for i in range(len(word))}


class Cleaner:
    """Restores case, accents and punctuation, and respells rare words as frequent neighbours.

    Broken and merged sentences stay as they are: mending them section by section would use the
    gold boundaries.
    """

    def __init__(self, sentences: Iterable[str]) -> None:
        lines = (sentence.lower() for sentence in sentences if not sentence.isupper())
        self._frequency = Counter(word for line in lines for word in _WORD.findall(line))
        self._accented: dict[str, str] = {}
        self._by_deletion: dict[str, str] = {}
        for word, frequency in self._frequency.most_common():
            self._accented.setdefault(without_accents(word), word)
            if frequency >= _DOMINANCE:
                for key in _one_letter_less(word):
                    self._by_deletion.setdefault(key, word)
        self._respelled = cache(self._respell)

    def _respell(self, word: str) -> str:
        lower = word.lower()
        if len(word) < _MIN_LETTERS or self._frequency[lower] > _RARE:
            return word
        near = (self._by_deletion.get(key, lower) for key in sorted(_one_letter_less(lower)))
        best = max(near, key=self._frequency.__getitem__)
        # A different ending is more often an inflection than a typo.
        same_ends = (best[0], best[-1]) == (lower[0], lower[-1])
        if same_ends and self._frequency[best] >= _DOMINANCE * max(self._frequency[lower], 1):
            return word[0] + best[1:]
        return word

    def _sentence(self, text: str) -> str:
        if text.isupper():
            text = _WORD.sub(lambda m: self._accented.get(m[0], m[0]), text.lower()).capitalize()
        return _WORD.sub(lambda m: self._respelled(m[0]), _REPEATED_PUNCTUATION.sub(r"\1", text))

    def clean(self, section: Sequence[str]) -> list[str]:
        return [self._sentence(sentence) for sentence in section]
