"""The noun phrases of a text, which could name its subject."""

import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from importlib.util import find_spec
from itertools import accumulate
from typing import Any, NamedTuple

import regex

from topicseg.text.english import EDGE, Tagger, WordClass, shipped_tagger
from topicseg.text.terms import UNSPACED, fillers, topic_term_of, words

TOKEN = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:[-._][\p{L}\p{N}][\p{L}\p{N}\p{M}]*)*|\S")
_ADDRESS = regex.compile(r"\w+://\S+")
UNSPACED_LETTER = regex.compile(f"[{UNSPACED}]")
# Without a word segmenter, Japanese nouns still show as runs of kanji or of katakana.
_SCRIPT_RUNS = regex.compile(rf"\p{{Han}}+|[\p{{Katakana}}ー]+|[^\W{UNSPACED}]+|\S")
_LONGEST_RUN, _LONGEST_UNTAGGED = 4, 2  # words; a longer run that is not tagged often holds a verb
# What may stand between two noun phrases that make one.
_LINKS = {
    "en": "of|of the|and|in|for|' s|’ s",
    "fr": "de|du|des|de la|d '|d ’|de l '|de l ’|et",
    "de": "der|des|und",
    "es": "de|del|de la|de los|de las|y",
    "it": "di|del|della|e",
    "pt": "de|do|da|e",
}
_DRAWN_OUT = regex.compile(r"(.)\1\1+")  # as in "wooow" and "ooops"
_FINAL_S = regex.compile(r"\p{Ll}+[^sui]s")
_OPENS_AN_OBJECT = ("the", "a", "an", "its", "their", "his", "our", "your", "them", "him")
_PARTICLES = {"en": ("up", "out", "off")}  # as in "my top up"


class Phrase(NamedTuple):
    """One use of a phrase."""

    terms: tuple[str, ...]
    text: str
    unit: int  # among those that were read
    tokens_before: int  # in its unit
    tokens_after: int
    word_before: str
    is_whole: bool  # it is no part of a longer run of nouns and modifiers
    is_linked: bool
    has_particle: bool


class _Span(NamedTuple):
    start: int
    stop: int
    is_whole: bool
    is_linked: bool = False


@cache
def _word_segmenter(language: str) -> Callable[[str], list[str]] | None:
    """Return the cjk extra's word segmenter, if any. It turns all but nouns into full stops."""
    if language == "zh" and find_spec("rjieba"):
        import rjieba

        return lambda text: [
            w if tag[0] == "n" or tag in ("vn", "eng") else "." for w, tag in rjieba.tag(text)
        ]
    if language == "ja" and find_spec("janome"):
        from janome.tokenizer import Tokenizer

        tokenizer: Any = Tokenizer()
        noun = regex.compile("名詞,(?!代名詞|非自立|数|副詞可能)")
        return lambda text: [
            t.surface if noun.match(t.part_of_speech) else "." for t in tokenizer.tokenize(text)
        ]
    return _SCRIPT_RUNS.findall if language == "ja" else None


def _is_verb(two_before: str, _noun: str, word: str, after: str = EDGE) -> bool:
    """Catch a verb that the tagger took for a plural, as in "a tap leaks" or "ash blocks the"."""
    is_no_plural = two_before.lower() in ("a", "an") or after in _OPENS_AN_OBJECT
    return is_no_plural and bool(_FINAL_S.fullmatch(word))


class PhraseReader:
    """Finds noun phrases. `excluded` holds names, such as speakers', that no phrase may contain."""

    def __init__(
        self, language: str, excluded: Iterable[str] = (), tagger: Tagger | None = None
    ) -> None:
        self._language, self._segmenter = language, _word_segmenter(language)
        self._tagger = (tagger or shipped_tagger()) if language == "en" else None
        self._fillers = set(fillers(language))
        self._longest = _LONGEST_RUN if self._tagger or self._segmenter else _LONGEST_UNTAGGED
        self._nameless = {*self._fillers, *words(" ".join(set(excluded)))}
        self._links = set(_LINKS.get(language, "").split("|")) - {""}
        self._terms_of = cache(lambda token: tuple(filter(None, map(self.term, self.words(token)))))

    def words(self, text: str) -> list[str]:
        text = _ADDRESS.sub(" ", text) if "://" in text else text
        if self._segmenter and not text.isascii():
            return [
                w.lower()
                for w in self._segmenter(unicodedata.normalize("NFKC", text))
                if w.isalnum()
            ]
        return words(text)

    def term(self, word: str) -> str:
        """Return what a lower-case word counts as, or "" if it names nothing."""
        if self._segmenter and UNSPACED_LETTER.match(word):
            return "" if regex.fullmatch(r"\p{Hiragana}+", word) else word
        if _DRAWN_OUT.search(word) and any(
            _DRAWN_OUT.sub(r"\1" * n, word) in self._fillers for n in (1, 2)
        ):
            return ""
        return "" if word in self._nameless else topic_term_of(word, self._language)

    def _tokens(self, text: str) -> list[str]:
        if self._segmenter and not text.isascii():
            return self._segmenter(text)
        if not text.isascii() and UNSPACED_LETTER.search(text):
            return [token for word in words(text) for token in (word, ".")]
        return TOKEN.findall(_ADDRESS.sub(".", text))

    def _text(self, tokens: list[str]) -> str:
        spaced = " ".join(tokens).replace(" ' ", "'").replace(" ’ ", "’")
        return (
            regex.sub(f"(?<=[{UNSPACED}ー]) (?=[{UNSPACED}])", "", spaced)
            if self._segmenter
            else spaced
        )

    def _classes(self, tokens: list[str]) -> list[int]:
        """Tag each token. With no tagger for the language, any word with a term is a noun."""
        has_term = [bool(self._terms_of(token)) for token in tokens]
        if not self._tagger:
            is_german = self._language == "de"  # which writes its nouns with a capital
            pairs = zip(tokens, has_term, strict=True)
            return [WordClass.NOUN * (has and not (is_german and t.islower())) for t, has in pairs]
        classes = self._tagger.classes(tokens).tolist()
        for i, token in enumerate(tokens):
            # A filler in capitals is part of a name, as in "New York".
            is_name = token.istitle() and token.lower() in self._fillers
            if not has_term[i] and not (is_name and tokens[i - 1].isalpha()):
                classes[i] = WordClass.OTHER
            if classes[i] and i > 1 and classes[i - 1] and _is_verb(*tokens[i - 2 : i + 2]):
                classes[i] = WordClass.OTHER
        return classes

    def _spans(self, tokens: list[str], classes: list[int], start: int, stop: int) -> list[_Span]:
        """List the phrases within one run of nouns and modifiers. A name is never split."""
        edges = [
            i
            for i in range(start, stop + 1)
            if i in (start, stop)
            or not (self._tagger and tokens[i - 1][0].isupper() and tokens[i][0].isupper())
        ]
        return [
            _Span(first, last, (first, last) == (start, stop))
            for number, first in enumerate(edges)
            for last in edges[number + 1 : number + 1 + self._longest]
            if last - first <= self._longest and classes[last - 1] == WordClass.NOUN
        ]

    def _all_spans(self, tokens: list[str], wanted: list[bool]) -> Iterator[_Span]:
        classes, start, before = self._classes(tokens), 0, (0, 0)
        for stop in [i for i, found in enumerate(classes) if not found]:
            if stop > start and classes[stop - 1] == WordClass.NOUN:
                is_linked = start - before[1] <= 3 and stop - before[0] <= self._longest + 2
                is_linked &= " ".join(tokens[before[1] : start]) in self._links
                if is_linked and tokens[stop] != "of":  # or it ends as in "in spite"
                    yield _Span(before[0], stop, is_whole=True, is_linked=True)
                if tokens[stop] in _PARTICLES.get(self._language, ()) and stop == start + 1:
                    yield _Span(start, stop + 1, is_whole=True)
                before = start, stop
            if any(wanted[start:stop]):
                yield from self._spans(tokens, classes, start, stop)
            start = stop + 1

    def phrases(self, units: Sequence[str], leading: Collection[str]) -> Iterator[Phrase]:
        """Yield the phrases that hold one of the `leading` terms."""
        by_unit = [[*self._tokens(unit), EDGE] for unit in units]
        tokens = [token for unit in by_unit for token in unit]
        edges = list(accumulate(map(len, by_unit), initial=0))
        is_wanted = {t: any(term in leading for term in self._terms_of(t)) for t in set(tokens)}
        wanted, unit = [is_wanted[token] for token in tokens], 0
        for start, stop, is_whole, is_linked in self._all_spans(tokens, wanted):
            if not any(wanted[start:stop]):
                continue
            while edges[unit + 1] <= start:
                unit += 1
            said = tokens[start:stop]
            terms = tuple(term for token in said for term in self._terms_of(token))
            particle = tuple(said[-1:]) * (said[-1] in _PARTICLES.get(self._language, ()))
            places = start - edges[unit], edges[unit + 1] - stop
            word_before = tokens[start - 1].lower()
            yield Phrase(
                terms + particle,
                self._text(said),
                unit,
                *places,
                word_before,
                is_whole,
                is_linked,
                bool(particle),
            )
