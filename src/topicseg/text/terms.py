"""Turns text into the words and stems that methods count."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

import regex
import Stemmer
import stopwordsiso

from topicseg.text.function_words import function_words

# Scripts written without spaces, where overlapping character pairs stand in for words.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_UNSPACED_RUN = regex.compile(f"[{UNSPACED}]+")
_ACCENTS = regex.compile("[\u0300-\u036f]")
_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*")
# A table lookup is several times faster than the pattern, and most text is ASCII.
_ASCII_WORDS = bytes(
    ord(chr(c).lower()) if c < 128 and chr(c).isalnum() else 32 for c in range(256)
)


def _character_pairs(match: regex.Match[str]) -> str:
    run = match[0]
    return f" {' '.join(run[i : i + 2] for i in range(max(1, len(run) - 1)))} "


def words(text: str) -> list[str]:
    """Return lower-case runs of letters and digits, in one Unicode normal form."""
    if text.isascii():
        return text.encode().translate(_ASCII_WORDS).decode().split()
    plain = (
        unicodedata.normalize("NFKC", text).lower().replace("\u00ad", "").replace("i\u0307", "i")
    )
    return _WORD.findall(_UNSPACED_RUN.sub(_character_pairs, plain))


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text)))


def _folded(word: str, language: str) -> str:
    """Fold case for Greek, whose capitals drop accents, and for Turkish, which has two i's."""
    if language == "el":
        return without_accents(word).replace("ς", "σ")
    return word.replace("ı", "i") if language in ("tr", "az") else word


@cache
def stop_words(language: str) -> frozenset[str]:
    listed = stopwordsiso.stopwords(language)
    return frozenset({*listed, *(_folded(word, language) for word in listed)})


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    try:
        return Stemmer.Stemmer(language, 0).stemWord
    except KeyError:  # Snowball covers some thirty languages; the others keep whole words
        return str


@cache
def grammar_words(language: str) -> frozenset[str]:
    """Return the language's function words if we list them, or else its stop list."""
    return frozenset(function_words(language)) or stop_words(language)


def _term(word: str, language: str, stops: frozenset[str], stem: bool) -> str:
    word = _folded(word, language)
    if len(word) < 2 or word in stops or word.isdigit():
        return ""
    if _UNSPACED_RUN.match(word):
        return "" if all(character in stops for character in word) else word
    return _stemmer(language)(word) if stem else word


def term_of(word: str, language: str, *, stem: bool = True) -> str:
    """Return the term that a word counts as, or "" for a stop word, a number or a lone letter."""
    return _term(word, language, stop_words(language), stem)


@lru_cache(2**16)  # texts that are cut one after another share most of their words
def topic_term_of(word: str, language: str) -> str:
    """Return a word's term for topicseg's own methods, which drop only function words."""
    return _term(word, language, grammar_words(language), stem=True)


def _of_texts(texts: Iterable[str], term: Callable[[str], str]) -> list[list[str]]:
    lookup = cache(term)
    return [list(filter(None, map(lookup, words(text)))) for text in texts]


def terms(texts: Iterable[str], language: str, *, stem: bool = True) -> list[list[str]]:
    """Return the terms of each text, in order."""
    return _of_texts(texts, lambda word: term_of(word, language, stem=stem))


def topic_terms(texts: Iterable[str], language: str) -> list[list[str]]:
    return _of_texts(texts, lambda word: topic_term_of(word, language))


class Tokeniser:
    """Reads each distinct text once, however many documents hold it."""

    def __init__(self, language: str) -> None:
        self.language = language
        term = cache(lambda word: term_of(word, language))
        self.terms = cache(lambda text: list(filter(None, map(term, words(text)))))
