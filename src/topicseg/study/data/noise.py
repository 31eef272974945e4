"""Damages text, and repairs it as a program could."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from string import ascii_lowercase

from topicseg.text.terms import without_accents

# --- Seeded damage of the kinds that Labadié and Prince name.


def _damage_word(word: str, rng: random.Random) -> str:
    if len(word) < 3:
        return word
    i, letter = rng.randrange(1, len(word) - 1), rng.choice(ascii_lowercase)
    return rng.choice(
        [
            word[:i] + word[i + 1 :],
            word[:i] + letter + word[i:],
            word[:i] + letter + word[i + 1 :],
            word[:i] + word[i + 1] + word[i] + word[i + 2 :],
            word[: max(i, 2)] + ".",  # an odd abbreviation
        ]
    )


def corrupt(section: Sequence[str], rate: float, seed: int) -> list[str]:
    """Mistype each word with probability `rate`, and give each sentence each other fault as often.

    Sentences merge only inside the section, so gold boundaries stay where they are. The damage
    depends on the text and the seed alone, so a section reads the same in every variant.
    """
    rng = random.Random(f"{seed} {rate} {section[0]}")
    damaged: list[str] = []
    for sentence in section:
        words = [_damage_word(w, rng) if rng.random() < rate else w for w in sentence.split()]
        if rng.random() < rate:
            words = [without_accents(word).upper() for word in words]
        if rng.random() < rate:
            words[-1] += rng.choice(["!!", "...", "??", ",,"])
        if rng.random() < rate and damaged:
            words = [*damaged.pop().rstrip(".!?").split(), *words]
        cut = rng.randrange(1, len(words)) if rng.random() < rate and len(words) > 1 else 0
        damaged += [" ".join(piece) for piece in (words[:cut], words[cut:]) if piece]
    return damaged


# --- Repairs noisy text as a program could, from that text alone.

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
