"""Seeded damage of the kinds that Labadié and Prince name."""

import random
from collections.abc import Sequence
from string import ascii_lowercase

from topicseg.text.terms import without_accents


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
