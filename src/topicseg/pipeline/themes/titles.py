"""Names themes by their phrases, or as the user asks."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, compress, zip_longest
from numbers import Integral
from os import PathLike, fspath
from typing import NamedTuple, TypeVar

import numpy as np
import stopwordsiso

from topicseg.core.errors import TopicsegError, about
from topicseg.core.results import Theme
from topicseg.features.naming import KEYWORDS, Name, Namer
from topicseg.features.title_ranker import candidates
from topicseg.io.decoding import decode
from topicseg.io.escaping import one_line
from topicseg.io.files import read_bytes
from topicseg.numeric.arrays import Array
from topicseg.pipeline.themes.sharing import is_shared
from topicseg.text.language import detect_language
from topicseg.text.terms import grammar_words, words
from topicseg.text.words import capitalised

# --- Names each theme by the few phrases that together cover its texts.

_READ, _READ_FOR_FORM = 200, 10  # texts
# The share of a theme's texts that a name of one phrase, of two, and so on must cover. At five
# phrases, any share will do.
_ENOUGH = (0.5, 0.45, 0.35, 0.33, 0)
_NO_NOUN = 0.6  # what is left of the worth of a word that is no noun
_WITHIN_SENTENCE = re.compile(r"(?<=[\w,] )")
_USUAL = 0.5  # a phrase replaces a word if it is in this share of the word's texts


class Grouping(NamedTuple):
    """Some texts, with the theme and the subtheme of each."""

    texts: list[str]
    language: str
    speakers: list[str]
    labels: Array
    sublabels: Array


class _Choice(NamedTuple):
    text: str
    terms: tuple[str, ...]
    holders: set[int]  # among the texts that were read
    worth: float  # of each text that it covers


@cache
def _any_grammar() -> frozenset[str]:
    return frozenset(word for code in stopwordsiso.langs() for word in grammar_words(code))


def _is_grammar(word: str, texts: list[str], language: str) -> bool:
    """Return whether a word of these texts is another language's function word.

    "War" is one among German texts only. "De" is one anywhere, but "AI" is an acronym.
    """
    if word.lower() not in _any_grammar():
        return False
    is_particle = len(word) == 2 and word.isascii() and not word.isupper()
    return is_particle or detect_language(" ".join(texts)) != language


def _written(word: str, texts: list[str]) -> str:
    """Return a word in the case that it most often has within a sentence, or else anywhere."""
    uses = [
        (bool(_WITHIN_SENTENCE.match(text, use.start())), use[0], text)
        for text in texts
        for use in re.finditer(rf"(?i)\b{re.escape(word)}\b", text)
    ]
    # Each text has one vote, so that one in capitals does not outweigh the others.
    spellings = [form for is_inner, form, _ in dict.fromkeys(uses) if is_inner]
    return Counter(spellings or [form for _, form, _ in uses] or [word]).most_common(1)[0][0]


def _keywords(
    namer: Namer, read: list[int], shares: dict[str, float], chance: float
) -> Iterator[_Choice]:
    """Yield the terms that may name a theme.

    `shares` gives the theme's share of the texts that hold each term, and `chance` of all texts.
    """
    held = [set(namer.terms[unit]) for unit in read]
    for term, share in shares.items():
        holders = [i for i, terms in enumerate(held) if term in terms]
        if not holders:
            continue
        units = [read[i] for i in holders[:_READ_FOR_FORM]]
        word, texts = namer.form(term, units), [namer.units[unit] for unit in units]
        written = _written(word, texts)
        if not _is_grammar(written, texts, namer.language):
            yield _Choice(written, (term,), set(holders), max(share - chance, 0.01) ** 0.5)


def _as_phrases(
    namer: Namer, texts: list[str], sources: Array, keywords: list[_Choice]
) -> Iterator[_Choice]:
    """Yield each keyword as the longest noun phrase in which it usually stands."""
    known = {"", *(keyword.terms[0] for keyword in keywords)}
    found = candidates(namer.reader, texts, known)
    spaced = [f" {' '.join(words(text))}" for text in texts]
    for keyword in keywords:
        usual = max(_USUAL * len(keyword.holders), 2)
        own = [c for c in found if keyword.terms[0] in c.terms and 2 * len(c.uses) >= usual]
        is_noun = any(phrase.terms[-1:] == keyword.terms for phrase in own)
        options = [keyword._replace(worth=keyword.worth * (1 if is_noun else _NO_NOUN))]
        for phrase in own:
            text, said = phrase.spelling, words(phrase.spelling)
            # Its words are sought in the texts, since the tagger misses many of its uses.
            holders = {i for i in keyword.holders if all(f" {w}" in spaced[i] for w in said)}
            recurs = len({sources[use.unit] for use in phrase.uses if words(use.text) == said}) > 1
            # This rules out addresses, and the likes of "el paquete", which the tagger lets by.
            is_plain = "." not in text and all(
                namer.term_of(w) in known or w not in _any_grammar() for w in said
            )
            if len(said) > 1 and len(holders) >= usual and recurs and is_plain:
                worth = keyword.worth * len(keyword.holders) / len(holders)  # ranked as the keyword
                options.append(_Choice(text, phrase.terms, holders, worth))
        yield max(options, key=lambda option: (len(words(option.text)), len(option.holders)))


def _title(given: list[_Choice], size: int, taken: set[str]) -> str:
    """Add the phrase that covers the most texts which are still uncovered, until that is enough."""
    choices, chosen, covered = given, [], set[int]()
    for enough in _ENOUGH:
        if not choices:
            break
        best = max(choices, key=lambda c: c.worth * (len(c.holders - covered) + 1e-3))
        chosen.append(best.text)
        covered |= best.holders
        if len(covered) >= enough * size and ", ".join(chosen).casefold() not in taken:
            break
        choices = [choice for choice in choices if set(choice.terms).isdisjoint(best.terms)]
    if len(covered) < _ENOUGH[-2] * size and any(choice.worth != 1 for choice in given):
        # The distinctive phrases cover too little, so try again by cover alone.
        return _title([choice._replace(worth=1) for choice in given], size, taken)
    return capitalised(", ".join(chosen)) if chosen else ""


def named_themes(grouping: Grouping, sources: Array, *, only_shared: bool) -> tuple[Theme, ...]:
    """Name the themes and subthemes by the words and phrases that come from two `sources`.

    One that has no such word is named by its other words, unless `only_shared` is set.
    """
    namer = Namer(grouping.texts, grouping.language, grouping.speakers)
    shared = set(compress(namer.presence.vocabulary, is_shared(namer.presence.matrix, sources)))

    def names_of(units: Array, labels: Array, parent: str = "") -> Iterator[Name]:
        """Name the groups that `labels` make of `units`, each unlike the others and the parent."""
        taken = {parent.casefold()}
        for label, shares in enumerate(namer.distinctive(labels, 0.5, units)):
            members = units[labels == label].tolist()
            read, chance = members[:: len(members) // _READ + 1], len(members) / len(units)
            of_shared = {term: share for term, share in shares.items() if term in shared}
            keywords = list(_keywords(namer, read, of_shared, chance))
            if not (keywords or only_shared):
                keywords = list(_keywords(namer, read, shares, chance))
            phrases = _as_phrases(namer, [namer.units[i] for i in read], sources[read], keywords)
            title = _title(list(phrases), len(read), taken)
            taken.add(title.casefold())
            yield Name(title, tuple(word.text for word in keywords[:KEYWORDS]))

    themes = []
    for number, name in enumerate(names_of(np.arange(len(grouping.texts)), grouping.labels)):
        members = np.flatnonzero(grouping.labels == number)
        own, local = np.unique(grouping.sublabels[members], return_inverse=True)
        # A theme's only subtheme gets the theme's name.
        names = names_of(members, local, name.title) if len(own) > 1 else [name]
        parts = (Theme(int(i), n.keywords, 0, n.title) for i, n in zip(own, names, strict=True))
        themes.append(Theme(number, name.keywords, 0, name.title, subthemes=tuple(parts)))
    return tuple(themes)


# --- Renames themes as the user asks, and merges those that are given one title.

T = TypeVar("T")
Joins = dict[int, int]  # from a merged theme's number to that of the theme which it has joined


def _rows_in(text: str) -> dict[int, str]:
    separator = re.search(r"[,;\t]", text)
    delimiter = separator[0] if separator else ","
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    titles, header = dict[int, str](), ["theme", "title"]
    for row in (row for row in rows if "".join(row).strip()):
        with about(f"line {rows.line_num}"):
            labels = [cell.strip().lower() for cell in row]
            if not titles and {"theme", "title"} <= set(labels):
                header = labels
                continue
            cells = dict(zip(header, row, strict=False))
            number = re.fullmatch(r"(\d{1,9})(\.0+)?", cells.get("theme", "").strip())
            if not number or "title" not in cells:
                raise TopicsegError("write it as a theme's number and a title, such as: 3,Billing")
            if "".join(row[len(header) :]).strip():
                raise TopicsegError(
                    f"it has too many cells. Quote a title that holds {delimiter!r}."
                )
            title = unicodedata.normalize("NFC", one_line(cells["title"]))
            if titles.setdefault(int(number[1]), title) != title:
                raise TopicsegError(f"theme {number[1]} already has another title.")
    return titles


def read_names(names: object) -> dict[int, str]:
    """Read a file or a mapping of titles. A theme with an empty one keeps its own."""
    if isinstance(names, str | PathLike):
        with about(fspath(names)):
            try:
                names = _rows_in(decode(read_bytes(fspath(names))))
            except csv.Error as error:
                raise TopicsegError(f"It is not CSV ({error}).") from error
    if not isinstance(names, Mapping) or not all(
        isinstance(number, Integral) and isinstance(title, str) for number, title in names.items()
    ):
        raise TopicsegError("names must be a CSV file, or map the themes' numbers to titles.")
    return {int(number): one_line(title) for number, title in names.items() if title.strip()}


def renamed(
    themes: Sequence[Theme], titles: Mapping[int, str], earlier: Joins
) -> tuple[tuple[Theme, ...], Joins]:
    """Return the themes under their new titles, and which of them join another.

    A theme joins the lowest one of its title, so that every other keeps its number.
    """
    shown = [theme.id for theme in themes if theme.id not in earlier]
    if unknown := sorted(set(titles) - set(shown)):
        known = ", ".join(map(str, shown)) or "none"
        raise TopicsegError(f"The names are for a theme {unknown[0]}, but the themes are {known}.")
    new = {number: titles.get(number, themes[number].title) for number in shown}
    given = {title.casefold() for title in titles.values()}
    firsts = {new[number].casefold(): number for number in reversed(shown)}
    target = {n: firsts[new[n].casefold()] if new[n].casefold() in given else n for n in shown}
    target |= {number: target[joined] for number, joined in earlier.items()}
    group_sizes = Counter(target.values())

    def retitled(theme: Theme) -> Theme:
        if theme.id not in titles:
            return theme
        own = replace(theme, title=titles[theme.id], title_by=None)
        # A theme's only subtheme is a copy of it. In a merged theme its old title says more.
        if len(theme.subthemes) == 1 and group_sizes[target[theme.id]] == 1:
            return replace(own, subthemes=(replace(own, id=theme.subthemes[0].id, subthemes=()),))
        return own

    return tuple(map(retitled, themes)), {a: b for a, b in target.items() if a != b}


def _in_turn(lists: Sequence[Sequence[T]]) -> tuple[T, ...]:
    """Take the first of each list, then the second, until there are as many as in the longest."""
    dealt = dict.fromkeys(x for x in chain(*zip_longest(*lists)) if x is not None)
    return tuple(dealt)[: max(map(len, lists))]


def merged(themes: Sequence[Theme], joins: Joins) -> dict[int, Theme]:
    groups: dict[int, list[Theme]] = {}
    for theme in themes:
        groups.setdefault(joins.get(theme.id, theme.id), []).append(theme)
    return {
        number: replace(
            group[0],
            size=sum(theme.size for theme in group),
            keywords=_in_turn([theme.keywords for theme in group]),
            examples=_in_turn([theme.examples for theme in group]),
            subthemes=tuple(part for theme in group for part in theme.subthemes),
        )
        for number, group in groups.items()
    }
