"""Decodes bytes to text, and JSON to records."""

import json
import re
from collections.abc import Iterator
from typing import Any

from topicseg.core.errors import TopicsegError, warn

# --- Decodes bytes to text.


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


# --- Parses JSON and JSON Lines into records.

_ESCAPE = re.compile(
    r"\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(?P<half>\\ud[89a-f][0-9a-f]{2})", re.IGNORECASE
)
_SPACE = re.compile(r"\s*")


def json_lines(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield each object with its line number. Objects may span lines, or stand in one array."""
    # JSON can hold a lone surrogate, which cannot be written as UTF-8.
    text = _ESCAPE.sub(lambda match: r"\ufffd" if match["half"] else match[0], text)
    decoder, position, line = json.JSONDecoder(), 0, 1
    while (gap := _SPACE.match(text, position)) and gap.end() < len(text):
        line += text.count("\n", position, gap.end())
        try:
            value, position = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            raise TopicsegError(f"Line {error.lineno} is not valid JSON: {error.msg}.") from error
        except ValueError as error:
            raise TopicsegError(f"A number on line {line} has too many digits.") from error
        except RecursionError as error:
            raise TopicsegError(f"The JSON on line {line} nests too deep.") from error
        for offset, record in enumerate(value if isinstance(value, list) else [value]):
            match record:
                case [dict(), *_]:  # youtube-transcript-api writes a list for each video
                    record = {"segments": record}
            if not isinstance(record, dict):
                raise TopicsegError(f"Line {line} holds no JSON object.")
            yield line + offset, record
        line += text.count("\n", gap.end(), position)
