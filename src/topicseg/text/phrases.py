"""The words and short phrases of a sentence that could name its subject."""

import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from typing import Any, NamedTuple

import regex

from topicseg.text.function_words import fillers
from topicseg.text.terms import UNSPACED, topic_term_of, words

_TOKEN = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:[-._][\p{L}\p{N}][\p{L}\p{N}\p{M}]*)*|\S")
_ADDRESS = regex.compile(r"\w+://\S+")
_UNSPACED = regex.compile(f"[{UNSPACED}]")
# Without a word segmenter, Japanese nouns still show as runs of kanji or of katakana.
_SCRIPT_RUNS = regex.compile(rf"\p{{Han}}+|[\p{{Katakana}}ー]+|[^\W{UNSPACED}]+|\S")
_LONGEST = 3
_BEFORE_NOUNS = {
    "en": (
        "the a an of about on in for with by from at into my your our their his her its "
        "this these and"
    ),
    "fr": (
        "le la les l un une des du de d au aux sur pour en par son sa ses leur ce cette ces votre"
    ),
    "de": "der die das den dem des ein eine einen einem einer von für über im zum zur",
    "es": "el la los las un una del de al sobre para en su sus",
}
_LINKS = {"en": "of", "fr": "de du des d", "es": "de del", "it": "di del della", "pt": "de do da"}
_PARTICLES = {"en": "up out off"}
_NO_NOUN_ENDING = regex.compile(r"\w{3,}(?:ly|[^e]ed)")  # English adverbs and participles
_FINAL_S = regex.compile(r"\w+[^sui]s")
_OPENS_AN_OBJECT = ("the", "a", "an", "its", "their", "his", "our", "your", "them", "him")


class Phrase(NamedTuple):
    terms: tuple[str, ...]
    text: str
    nounlike: float  # from 0 to 1
    opens_sentence: bool


@cache
def _word_segmenter(language: str) -> Callable[[str], list[str]] | None:
    """From the cjk extra, where it is installed. Words that are no nouns become a full stop."""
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


def _is_no_english_noun(before: str, last: str, after: str) -> bool:
    """As in "a volcano forms", where the s can be no plural, and in "protects the"."""
    is_verb = after in _OPENS_AN_OBJECT or (before in ("a", "an") and _FINAL_S.fullmatch(last))
    return last.islower() and bool(is_verb or _NO_NOUN_ENDING.fullmatch(last))


class PhraseReader:
    def __init__(self, language: str, excluded: Iterable[str] = ()) -> None:
        self._language, self._segmenter = language, _word_segmenter(language)
        self._nameless = {*fillers(language), *words(" ".join(set(excluded)))}
        self._before_nouns, self._links, self._particles = (
            set(lists.get(language, "").split()) for lists in (_BEFORE_NOUNS, _LINKS, _PARTICLES)
        )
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
        """What a lower-case word counts as, or "" if it names nothing."""
        if self._segmenter and _UNSPACED.match(word):
            return "" if regex.fullmatch(r"\p{Hiragana}+", word) else word
        return "" if word in self._nameless else topic_term_of(word, self._language)

    def _tokens(self, text: str) -> list[str]:
        if self._segmenter and not text.isascii():
            return self._segmenter(text)
        if not text.isascii() and _UNSPACED.search(text):
            return [token for word in words(text) for token in (word, ".")]
        return _TOKEN.findall(_ADDRESS.sub(".", text))

    def _text(self, tokens: list[str]) -> str:
        spaced = " ".join(tokens).replace(" ' ", "'").replace(" ’ ", "’")
        return (
            regex.sub(f"(?<=[{UNSPACED}ー]) (?=[{UNSPACED}])", "", spaced)
            if self._segmenter
            else spaced
        )

    def _nounlike(
        self, tokens: list[str], terms: list[tuple[str, ...]], start: int, end: int
    ) -> float:
        """With no tagger: a noun phrase follows an article or a preposition, and is not
        cut short.
        """
        before, last = tokens[start - 1].lower() if start else "", tokens[end - 1]
        after = tokens[end] if end < len(tokens) else ""
        if self._language == "en" and _is_no_english_noun(before, last, after):
            return 0
        is_led = before in self._before_nouns or (bool(start) and last[0].isupper())
        is_whole = not after or not (terms[end] or after in self._particles)
        return (
            (0.6 * is_led + 0.4)
            * (1 if is_whole else 0.3)
            * (0.7 if start and terms[start - 1] else 1)
        )

    def _ends(self, tokens: list[str], terms: list[tuple[str, ...]], start: int) -> Iterator[int]:
        end = start
        for _ in range(_LONGEST):
            end += 1
            yield end
            following = tokens[end].lower() if end < len(tokens) else ""
            if following in self._particles and end == start + 1:
                yield end + 1
            if following in self._links:
                end += 2 if tokens[end + 1 : end + 2] in (["'"], ["’"]) else 1
            if end >= len(tokens) or not terms[end]:
                return

    def phrases(self, text: str, leading: Collection[str]) -> Iterator[Phrase]:
        """Those that hold one of the `leading` terms."""
        tokens = self._tokens(text)
        terms = list(map(self._terms_of, tokens))
        wanted = [i for i, found in enumerate(terms) if found and any(t in leading for t in found)]
        starts = {
            start for i in wanted for start in range(max(0, i - _LONGEST), i + 1) if terms[start]
        }
        for start in sorted(starts):
            for end in self._ends(tokens, terms, start):
                key = tuple(term for found in terms[start:end] for term in found)
                if any(term in leading for term in key):
                    key += () if terms[end - 1] else (tokens[end - 1].lower(),)
                    noun = self._nounlike(tokens, terms, start, end)
                    yield Phrase(key, self._text(tokens[start:end]), noun, not start)
