"""Which language a text is in."""

import pycld2
import regex

from topicseg.errors import TopicsegError

_SAMPLE_CHARS = 20_000
# CLD2 still uses these withdrawn ISO 639-1 codes.
_RENAMED = {"iw": "he", "jw": "jv"}
_KNOWN = {code.split("-")[0] for _, code in pycld2.LANGUAGES} | set(_RENAMED.values())


def detect_language(text: str) -> str:
    """The ISO 639-1 code of the main language, or "en" where the text gives no clue."""
    stride = max(1, len(text) // 10)
    sample = (
        " ".join(
            text[start : start + min(stride, _SAMPLE_CHARS // 10)]
            for start in range(0, len(text), stride)
        )
        if len(text) > _SAMPLE_CHARS
        else text
    )
    words = " ".join(regex.findall(r"[\p{L}\p{M}]+", sample))
    code = pycld2.detect(words, isPlainText=True, bestEffort=True)[2][0][1].split("-")[0]
    return "en" if code in ("un", "xx") else _RENAMED.get(code, code)


def language_code(language: str) -> str:
    """Read "fr", "FR", "fr-CA" or "French" as "fr"."""
    names = {name: code for name, code in pycld2.LANGUAGES}
    code = regex.split("[-_]", names.get(language.strip().upper(), language.strip()))[0].lower()
    if code not in _KNOWN:
        raise TopicsegError(f"Unknown language {language!r}. Give a code such as en, fr, de or zh.")
    return _RENAMED.get(code, code)
