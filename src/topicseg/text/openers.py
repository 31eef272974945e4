"""Sentences that lean on the one before, and so seldom open a topic."""

from collections.abc import Sequence

_OPENING_WORDS = 5
# Pronouns, demonstratives and connectives.
_LEANING = {
    "en": "he she it they this these those his her its their such but however also "
    "thus therefore hence then moreover furthermore nevertheless instead yet because "
    "both other another similarly conversely later",
    "fr": "il elle ils elles ce cet cette ces cela ceci celui celle ceux celles son sa ses leur "
    "leurs mais donc ainsi cependant toutefois néanmoins puis ensuite enfin car or",
    "de": "er sie dies diese dieser dieses sein seine ihr ihre aber doch jedoch daher "
    "deshalb dann danach dabei damit außerdem auch denn zudem",
    "es": "él ella ellos ellas este esta estos estas esto eso su sus pero además así luego",
    "it": "egli lui lei essi questo questa questi queste ciò ma inoltre quindi poi però",
    "ru": "он она оно они это этот эта эти его её их но однако поэтому затем также потом",
}
# These lean only as the first word: later, they join parts of their own sentence.
_JOINING = {
    "en": "and or that which",
    "fr": "et ou",
    "de": "und oder",
    "es": "y o",
    "it": "e o",
    "ru": "и а",
}


def leans_back(sentences: Sequence[Sequence[str]], language: str) -> list[bool]:
    """Each sentence is given as its lower-case words."""
    leaning, joining = (set(lists.get(language, "").split()) for lists in (_LEANING, _JOINING))
    return [
        not (leaning.isdisjoint(words[:_OPENING_WORDS]) and joining.isdisjoint(words[:1]))
        for words in sentences
    ]
