"""From the paths that a user gives to documents."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from topicseg.documents.content import Content
from topicseg.documents.records import csv_documents, json_documents
from topicseg.documents.transcripts import subtitle_cues, transcript
from topicseg.errors import TopicsegError
from topicseg.text.decoding import decode
from topicseg.text.html import html_blocks

MAX_BYTES = 200_000_000
STDIN = "-"
_SUFFIXES = {
    "text": "txt text",
    "markdown": "md markdown mdx",
    "html": "html htm xhtml",
    "pdf": "pdf",
    "json": "json jsonl ndjson",
    "csv": "csv tsv",
    "srt": "srt",
    "vtt": "vtt",
}
_FORMATS = {
    f".{suffix}": name for name, suffixes in _SUFFIXES.items() for suffix in suffixes.split()
}
# For standard input, and for names that tell nothing.
_OPENINGS = {
    "vtt": r"WEBVTT",
    "srt": r"\d+\s+\d+:\d\d:\d\d[,.]\d+ *-->",
    "html": r"(?i)<!doctype html|<html",
    "json": r'(\[\s*)?\{\s*"',
}


def files_under(path: str) -> Iterator[str]:
    """A folder's visible files, by name. An unreadable folder is given back, to be reported."""
    if path == STDIN or not os.path.isdir(path):  # noqa: PTH112 - pathlib raises on odd names
        yield path
        return
    try:
        entries = sorted(entry for entry in Path(path).iterdir() if not entry.name.startswith("."))
    except OSError:
        yield path
        return
    for entry in entries:
        if not (entry.is_symlink() and entry.is_dir()) and entry.name not in (
            "Thumbs.db",
            "desktop.ini",
        ):
            yield from files_under(str(entry))


def read_bytes(path: str) -> bytes:
    try:
        if path == STDIN:
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        elif Path(path).stat().st_size > MAX_BYTES:
            data = None
        else:
            with Path(path).open("rb") as stream:
                data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise TopicsegError(f"{error.strerror}.") from error
    if data is None or len(data) > MAX_BYTES:
        raise TopicsegError(f"It is over the limit of {MAX_BYTES // 10**6} MB a file. Split it.")
    return data


def read_documents(
    path: str, *, form: str | None = None, encoding: str | None = None, field: str | None = None
) -> list[Content]:
    data = read_bytes(path)
    source = os.fsencode(path).decode(errors="replace")
    form = form or _FORMATS.get(Path(path).suffix.lower())
    if form == "pdf" or data.startswith(b"%PDF-"):
        from topicseg.documents.pdf import pdf_text  # loads a large native library

        return [Content.plain(source, pdf_text(data))]
    text = decode(data, encoding)
    opening = text[:1000].lstrip()
    match form or next((name for name in _OPENINGS if re.match(_OPENINGS[name], opening)), "text"):
        case "markdown":
            return [Content.markdown(source, text)]
        case "html":
            return [Content.joined(source, ((b.text, b.kind) for b in html_blocks(text)), "\n\n")]
        case "srt" | "vtt" as kind:
            return [transcript(source, subtitle_cues(text, kind))]
        case "json":
            return list(json_documents(source, text, field))
        case "csv":
            return list(csv_documents(source, text, field))
    return [Content.plain(source, text)]
