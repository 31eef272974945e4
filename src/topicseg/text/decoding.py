"""Bytes to text."""

from charset_normalizer import from_bytes

from topicseg.errors import TopicsegError


def decode(data: bytes, encoding: str | None = None) -> str:
    """Read UTF-8, UTF-16 or cp1252, or the named encoding. A byte-order mark is dropped."""
    if encoding:
        try:
            text = data.decode(encoding)
        except LookupError as error:
            raise TopicsegError(f"Unknown encoding {encoding!r}.") from error
        except UnicodeError as error:
            raise TopicsegError(f"It is not {encoding} text: {error}.") from error
    else:
        best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
        text = "\0" if best is None else str(best)
    if "\0" in text:
        raise TopicsegError(
            "It is binary, or text in another encoding than UTF-8, UTF-16 or cp1252. "
            "If it is text, name its encoding with --encoding."
        )
    return text.removeprefix("\ufeff")
