"""Finds the files under a user's paths, chooses a format for each, and reads it."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import ModuleType

from topicseg.core.errors import TopicsegError, warn
from topicseg.document.boilerplate import boilerplate_warning, without_loops
from topicseg.document.content import Content
from topicseg.formats import format_named, formats
from topicseg.formats.base import File
from topicseg.formats.plain import content_of
from topicseg.formats.timed_text import guessed_transcript, text_with_times
from topicseg.io.files import STDIN, is_own_output, read_bytes, walk

# --- Refuses the kinds of file that topicseg does not read, and says how to convert each.

_ADVICE = {
    "odt rtf tex latex ipynb docbook fb2 textile": "Convert it, as with pandoc FILE -o FILE.md.",
    "doc wpd pages": "Save it as DOCX.",
    "ppt pptx odp key ps": "Save it as PDF.",
    "xls xlsx ods numbers parquet": "Save it as CSV.",
    "msg mbox pst": "Save each message as an .eml file.",
    "ass ssa ttml dfxp smi lrc scc": "Convert it to subtitles, as with ffmpeg -i FILE FILE.srt.",
    "mp3 m4a wav ogg flac mp4 mov mkv webm": "Transcribe it, as with Whisper.",
    "png jpg jpeg gif tif tiff svg": "Read its text with an OCR program, such as Tesseract.",
    "zip gz tar 7z": "Unpack it.",
    "xml": "Take its text out, as with pandoc if it is DocBook or JATS.",
}
# Without a known suffix, recognise the format by its first characters.
_OPENINGS = {
    "rtf": r"\{\\rtf",
    "tex": r"(%.*\n\s*)*\\documentclass",
    "ps": "%!PS",
    "svg": "<svg",
    "ass": r"\[Script Info\]",
    "xml": r"(?s)<\?xml(?!.*<html)",
}
BINARY = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF|ID3|OggS|\xd0\xcf\x11\xe0|PK\x03\x04|\x1f\x8b|....ftyp",
    re.DOTALL,
)


def _refuse_kind(kind: str) -> None:
    for kinds, advice in _ADVICE.items():
        if kind in kinds.split():
            raise TopicsegError(f"It is in no format that topicseg reads ({kind}). {advice}")


def refuse_if_unread(path: str, file: File) -> None:
    """Refuse a file whose markup or bytes would become topics if it were read as text."""
    _refuse_kind(Path(path).suffix.lower()[1:])
    if BINARY.match(file.data) and b"\0" in file.data[:1000]:
        raise TopicsegError(
            "It is in no format that topicseg reads. If it is DOCX or EPUB, say so with "
            "--input-format."
        )
    for kind, opening in _OPENINGS.items():
        if re.match(opening, file.text[:1000].lstrip()):
            _refuse_kind(kind)


# --- From paths to documents.

_EQUAL_LINES = re.compile(r"^( ?\S.{9,400}\n)\1{3}", re.MULTILINE)


def _by_suffix(path: str | Path) -> ModuleType | None:
    suffix = Path(path).suffix.lower()[1:]
    return next((m for m in formats("read").values() if suffix in m.FORMAT.suffixes), None)


@dataclass
class Inputs:
    files: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)

    @property
    def note(self) -> str:
        more = " and more" if len(self.passed_over) > 50 else ""
        return (
            f"Passed over {len(self.passed_over)} (no format that topicseg reads, a backup, or its "
            f"own output): {', '.join(self.passed_over[:50])}{more}."
        )


def _is_readable(file: Path) -> bool:
    """Guess whether a file can be read. One with no suffix, such as README, may be text."""
    if _by_suffix(file) or not os.path.isfile(file):  # noqa: PTH113 - pathlib raises on odd names
        return True
    if file.suffix[1:2].isalpha():
        return False
    try:
        with file.open("rb") as stream:
            head = stream.read(1000)
    except OSError:
        return True  # reading it will name the cause
    return (b"\0" not in head and not BINARY.match(head)) or head[:2] in (b"\xff\xfe", b"\xfe\xff")


def inputs_under(paths: Iterable[str], *, any_name: bool = False) -> Inputs:
    """List the files to read. A named file is always tried; in a folder, only known formats are."""
    found = Inputs()
    for path in paths:
        if path == STDIN or not os.path.isdir(path):  # noqa: PTH112
            found.files.append(path)
            continue
        listing = walk(Path(path))
        found.passed_over += map(str, listing.passed_over)
        for file in listing.files:
            if any_name or (_is_readable(file) and not is_own_output(file)):
                found.files.append(str(file))
            else:
                found.passed_over.append(str(file))
    return found


def _reader_for(path: str, file: File) -> ModuleType | None:
    """Choose the file's format. Return None for plain text, which may still be a transcript."""
    readers, named = formats("read"), _by_suffix(path)
    if file.data.startswith(b"%PDF-"):
        return readers["pdf"]
    if named and named is not readers["text"]:
        return named
    refuse_if_unread(path, file)
    opening = file.text[:1000].lstrip()
    fitting = (
        m for m in readers.values() if m.FORMAT.opening and re.match(m.FORMAT.opening, opening)
    )
    # Recognisers save subtitles as .txt, but a .txt that only looks like JSON or HTML is text.
    return next((m for m in fitting if not named or m is readers["srt"]), None)


def _documents(path: str, form: str | None, file: File) -> list[Content]:
    reader = format_named(form, "read") if form else _reader_for(path, file)
    if reader:
        return list(reader.read(file))
    if timed := guessed_transcript(file, file.text):
        return [timed]
    content = text_with_times(file, content_of(file.source, file.text, file.markdown))
    # A recogniser's plain text has one cue a line, so its loops show as equal lines.
    may_loop = not file.keep_all and _EQUAL_LINES.search(content.text)
    return [without_loops(content) if may_loop else content]


def read_documents(
    path: str,
    *,
    form: str | None = None,
    encoding: str | None = None,
    field: str | None = None,
    markdown: bool = False,
    keep_all: bool = False,
    most_records: int | None = None,
) -> list[Content]:
    """Read the documents of one file. Whatever is set aside goes with the first of them."""
    source = os.fsencode(path).decode(errors="replace")
    file = File(source, read_bytes(path), encoding, field, markdown, keep_all, most_records)
    found = _documents(path, form, file)
    if file.boilerplate.parts and not any(content.text.strip() for content in found):
        warn("All its text seemed to be menus or the like, and is kept.")
        file = replace(file, keep_all=True)
        found = _documents(path, form, file)
    place = "" if path == STDIN else os.path.realpath(path)
    if found:
        aside, unread = file.boilerplate.parts, (f"{source}: {x}" for x in file.boilerplate.unread)
        found[0] = replace(found[0], path=place, set_aside=tuple(aside), unread=tuple(unread))
    if message := boilerplate_warning(found):
        warn(message)
    return found
