"""Sentences that lean on the one before, and so seldom open a topic."""

from collections.abc import Sequence

from topicseg.text.terms import words

# Pronouns, demonstratives and connectives.
_LEANING = {
    "en": "he she it they this these those that his her its their such but and or however also "
    "thus therefore hence then moreover furthermore nevertheless instead yet because which "
    "both other another similarly conversely later",
    "fr": "il elle ils elles ce cet cette ces cela ceci celui celle ceux celles son sa ses leur "
    "leurs mais et ou donc ainsi cependant toutefois néanmoins puis ensuite enfin car or",
    "de": "er sie dies diese dieser dieses sein seine ihr ihre aber und oder doch jedoch daher "
    "deshalb dann danach dabei damit außerdem auch denn zudem",
    "es": "él ella ellos ellas este esta estos estas esto eso su sus pero y o además así luego",
    "it": "egli lui lei essi questo questa questi queste ciò ma e o inoltre quindi poi però",
    "ru": "он она оно они это этот эта эти его её их но и а однако поэтому затем также потом",
}


def leans_back(units: Sequence[str], language: str) -> list[bool]:
    leaning = set(_LEANING.get(language, "").split())
    return [not leaning.isdisjoint(words(unit[:30])[:1]) for unit in units]
