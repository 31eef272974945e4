"""Decodes bytes to text."""

from topicseg.errors import TopicsegError, warn


def decode(data: bytes, encoding: str | None = None, *, is_html: bool = False) -> str:
    """Read UTF-8, UTF-16 or cp1252, a page's declared charset, or the named encoding.

    A byte-order mark is dropped.
    """
    if encoding:
        try:
            text = data.decode(encoding, "replace")
        except (LookupError, UnicodeError) as error:
            raise TopicsegError(f"Unknown encoding {encoding!r}.") from error
        if (first := text.find("\ufffd")) >= 0:
            count, line = text.count("\ufffd"), text.count("\n", 0, first) + 1
            warn(
                f"Characters that are not valid {encoding} are replaced by \ufffd: {count:,}, from "
                f"line {line} on. If there are many, name another encoding with --encoding."
            )
    else:
        from bs4.dammit import EncodingDetector, UnicodeDammit

        declared = EncodingDetector.find_declared_encoding(data, is_html=True) if is_html else None
        found = UnicodeDammit(
            data, user_encodings=list(filter(None, ["utf-8", declared, "cp1252"]))
        )
        text, used = found.unicode_markup or "", found.original_encoding or "utf-8"
        if not used.startswith("utf") and used != declared and "\0" not in text:
            warn(
                f"It is not valid UTF-8, and was read as {used}. If letters look wrong, name its "
                "encoding with --encoding. If a few stray bytes are the cause, that is utf-8."
            )
    if "\0" in text:
        raise TopicsegError(
            "It is binary, or text in another encoding than UTF-8, UTF-16 or cp1252. "
            "If it is text, name its encoding with --encoding."
        )
    return text.removeprefix("\ufeff")
