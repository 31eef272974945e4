"""A user's files: listing, reading and writing them safely."""

import hashlib
import os
import re
import shutil
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from topicseg.core.errors import TopicsegError
from topicseg.io.storage import PathLike, atomic

# --- Reads a file or standard input, and tells whether two paths name the same file.

MAX_BYTES = 200_000_000
STDIN = "-"


def identity(path: str) -> object:
    """Return a value that is equal for all names of one file, and never for a pipe or a device."""
    with suppress(OSError, ValueError, AttributeError):
        found = os.fstat(sys.stdin.fileno()) if path == STDIN else os.stat(path)  # noqa: PTH116
        return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else object()
    return object() if path == STDIN else os.path.realpath(path)


def refuse_to_overwrite(inputs: Iterable[str], target: str) -> None:
    if identity(target) in map(identity, inputs):
        raise TopicsegError(f"{target} is also an input. Choose another name.")


def read_bytes(path: str) -> bytes:
    try:
        if path == STDIN:
            if sys.stdin is None:
                raise TopicsegError("Standard input is closed.")
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with Path(path).open("rb") as stream:
                data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise TopicsegError(f"{error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise TopicsegError(f"It is over the limit of {MAX_BYTES // 10**6} MB a file. Split it.")
    return data


# --- Lists the files of a folder, without backups and other clutter.

# Hidden files, and what editors, file managers and package managers leave behind.
_CLUTTER = re.compile(
    r"\..*|.*~|~\$.*|#.*#|.*\.(bak|orig|rej|swp|tmp)|.*:Zone\.Identifier|Icon\r"
    r"|desktop\.ini|(eh)?thumbs\.db|node_modules|__pycache__|__MACOSX|\$RECYCLE\.BIN|@eaDir",
    re.IGNORECASE | re.DOTALL,
)


@dataclass
class Listing:
    files: list[Path] = field(default_factory=list)  # in order of name
    passed_over: list[Path] = field(default_factory=list)  # pipes, devices, backups and the like


def walk(folder: Path) -> Listing:
    """List a folder's files, following each link once. An unreadable entry is listed too."""
    listing, seen, pending = Listing(), set(), [folder]
    while pending:
        path = pending.pop()
        if not os.path.isdir(path):  # noqa: PTH112 - pathlib raises on odd names
            if os.path.exists(path) and not path.is_file():  # noqa: PTH110
                listing.passed_over.append(path)
            else:
                listing.files.append(path)
        elif path.resolve() not in seen:
            seen.add(path.resolve())
            try:
                entries = sorted(path.iterdir(), reverse=True)
            except OSError:
                listing.files.append(path)
                continue
            for entry in entries:
                if not _CLUTTER.fullmatch(entry.name):
                    pending.append(entry)
                elif not entry.name.startswith("."):
                    listing.passed_over.append(entry)
    return listing


# --- Writes a user's output file whole or not at all, through links and pipes, with its mode kept.

_MARK = "user.topicseg.sha256"
_OWN_OPENING = re.compile(
    rb'\{"version": 1, "(source|themes)": |\{\s*"format": "topicseg\.|source,segment,start,end,'
    rb'|.{0,200}<meta name="generator" content="topicseg">|[^\n]*: \d+ segments? \(\w+\)\n'
    rb"|Theme 0 \(size \d+\)",
    re.DOTALL,
)
# How a file of each kind opens, for the options that write only that kind.
_OPENINGS = {
    "a page of topicseg's": rb'.{0,200}<meta name="generator" content="topicseg">',
    "saved themes": rb'\{\s*"format": "topicseg\.saved_themes"',
    "a fitted file": rb'\{\s*"format": "topicseg\.fitted"',
    "a file of units": rb'\{"version": 1, "id": "[^\n]*", "(corpus|units)": ',
}
PAGE, SAVED_THEMES, FITTED, UNITS = _OPENINGS


def check_kind(path: PathLike, kind: str) -> None:
    """Refuse to replace any other kind of file, as `--html *.txt` would the first text."""
    found = check_writable(path)
    if not (found and stat.S_ISREG(found.st_mode) and found.st_size):
        return
    with suppress(OSError), Path(path).open("rb") as stream:
        if re.match(_OPENINGS[kind], stream.read(2000), re.DOTALL):
            return
    raise TopicsegError(f"{path} exists, and is not {kind}. Give another name, or delete it first.")


def is_own_output(path: Path) -> bool:
    """Recognise a file that topicseg wrote, by its first bytes or by an extended attribute."""
    with suppress(OSError):
        with path.open("rb") as stream:
            if _OWN_OPENING.match(stream.read(600)):
                return True
        if hasattr(os, "getxattr"):
            return os.getxattr(path, _MARK) == hashlib.sha256(path.read_bytes()).digest()
    return False


def check_writable(path: PathLike) -> os.stat_result | None:
    """Refuse a path that cannot be written. Return the status of the file that is there, if any."""
    try:
        found = Path(path).stat()
    except FileNotFoundError:
        return None
    except (OSError, ValueError) as error:
        raise TopicsegError(f"Cannot write {path}: {getattr(error, 'strerror', error)}.") from error
    if stat.S_ISDIR(found.st_mode):
        raise TopicsegError(f"Cannot write {path}: it is a folder. Give a file's name.")
    if not found.st_mode & 0o222 or not os.access(path, os.W_OK):
        raise TopicsegError(f"Cannot write {path}: it is read-only.")
    return found


def write_file(path: PathLike, text: str) -> None:
    data, found = text.encode(errors="replace"), check_writable(path)
    # A pipe, a device or a file with hard links cannot be replaced, so it is written in place.
    if found and (not stat.S_ISREG(found.st_mode) or found.st_nlink != 1):
        try:
            Path(path).write_bytes(data)
        except OSError as error:
            raise TopicsegError(f"Cannot write {path}: {error.strerror}.") from error
        return
    target = os.path.realpath(path)
    with atomic(target) as scratch:
        scratch.touch(0o600 if found else 0o666)
        scratch.write_bytes(data)
        with suppress(OSError, AttributeError):
            os.setxattr(scratch, _MARK, hashlib.sha256(data).digest())
        if found:
            with suppress(OSError, AttributeError):
                os.chown(scratch, found.st_uid, found.st_gid)
            shutil.copymode(target, scratch)


def write_stdout(text: str) -> None:
    if sys.stdout is None:
        raise TopicsegError("Cannot write the output: standard output is closed.")
    data = memoryview(text.encode(errors="replace"))
    try:
        while data:  # unbuffered, a write may take only a part
            data = data[sys.stdout.buffer.write(data) or 0 :]
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        # Python would try what is left in the buffer again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise TopicsegError(f"Cannot write the output: {error.strerror}.") from error
