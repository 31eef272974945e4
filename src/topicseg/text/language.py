"""Which language a text is in."""

import unicodedata

import pycld2
import regex

from topicseg.errors import TopicsegError

_SAMPLE_WORDS = 3000
# CLD2 still uses these withdrawn ISO 639-1 codes.
_RENAMED = {"iw": "he", "jw": "jv"}
_KNOWN = {code.split("-")[0] for _, code in pycld2.LANGUAGES} | set(_RENAMED.values())


def detect_language(text: str) -> str:
    """The ISO 639-1 code of the main language, or "en" where the text gives no clue."""
    # Words are sampled, not characters, so that line ends and normal forms change nothing.
    tokens = unicodedata.normalize("NFC", text).split()
    sample = " ".join(tokens[:: len(tokens) // _SAMPLE_WORDS + 1])[: 20 * _SAMPLE_WORDS]
    words = " ".join(regex.findall(r"[\p{L}\p{M}]+", sample))
    code = pycld2.detect(words, isPlainText=True, bestEffort=True)[2][0][1].split("-")[0]
    return "en" if code in ("un", "xx") else _RENAMED.get(code, code)


def language_code(language: str) -> str:
    """Read "fr", "FR", "fr-CA" or "French" as "fr"."""
    names = dict(pycld2.LANGUAGES)
    code = regex.split("[-_]", names.get(language.strip().upper(), language.strip()))[0].lower()
    if code not in _KNOWN:
        raise TopicsegError(f"Unknown language {language!r}. Give a code such as en, fr, de or zh.")
    return _RENAMED.get(code, code)
