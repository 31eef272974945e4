"""Detects a text's language, and reads language names and codes."""

import unicodedata

import regex

from topicseg.core.errors import TopicsegError
from topicseg.text.terms import function_words

_SAMPLE_WORDS, _SAMPLE_LETTERS = 1000, 8000
_LEAST_LEAD = 12  # in log odds; a few words can look like any language
# Of the letters, in English function words. No other language comes near it.
_ENGLISH_SHARE, _FEWEST_WORDS = 0.2, 50
# Withdrawn codes, and varieties that share another code's stop words and stemmer.
_SAME_AS = {"iw": "he", "jw": "jv", "in": "id", "ji": "yi", "nb": "no", "nn": "no", "fil": "tl"}
_SAME_AS |= {"yue": "zh", "wuu": "zh", "ary": "ar", "arz": "ar", "grc": "el"}


def _is_plainly_english(words: list[str]) -> bool:
    english = set(function_words("en"))
    letters = sum(len(word) for word in words if word.lower() in english)
    return len(words) >= _FEWEST_WORDS and letters >= _ENGLISH_SHARE * sum(map(len, words))


def detect_language(text: str) -> str:
    """Return the ISO 639-1 code of the main language, or "en" where the text gives no clue."""
    # Words are sampled, not characters, so that line ends and normal forms change nothing.
    tokens = text.split()
    sample = " ".join(tokens[:: len(tokens) // _SAMPLE_WORDS + 1])[: 4 * _SAMPLE_LETTERS]
    letters = regex.findall(r"[\p{L}\p{M}]+", unicodedata.normalize("NFC", sample))
    if _is_plainly_english(letters):
        return "en"
    import py3langid  # loading its model takes longer than cutting a page

    ranked = py3langid.rank(" ".join(letters)[:_SAMPLE_LETTERS].lower())
    scores = {code: score for code, score in ranked if len(_SAME_AS.get(code, code)) == 2}
    best = next(iter(scores))
    return _SAME_AS.get(best, best) if scores[best] > scores["en"] + _LEAST_LEAD else "en"


def language_code(language: str) -> str:
    """Read "fr", "FR", "fr-CA" or "French" as "fr"."""
    from babel import Locale

    names = Locale("en").languages
    by_name = {name.lower(): code for code, name in names.items()}
    given = str(language).strip().lower()
    code = regex.split("[-_]", by_name.get(given, given))[0]
    if code not in names and code not in _SAME_AS:
        raise TopicsegError(f"Unknown language {language!r}. Give a code such as en, fr, de or zh.")
    return _SAME_AS.get(code, code)


def language_of(given: str | None, text: str) -> str:
    return language_code(given) if given else detect_language(text)
