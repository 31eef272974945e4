"""Saves and loads topicseg's own files. Each has a format version and a checksum."""

import gzip
import json
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from topicseg.core.errors import TopicsegError, about
from topicseg.numeric.arrays import Array, Matrix

# Every other format is at 1.
_VERSIONS = {
    "cuts": 4,
    "by_document": 2,
    "fitted": 2,
    "weights": 3,
    "saved_themes": 4,
}
PathLike = str | Path
BEFORE_REPLACING: list[Callable[[], None]] = []  # checks that may stop a file from being written


@contextmanager
def atomic(path: PathLike) -> Iterator[Path]:
    """Yield a scratch path, which replaces `path` if the block raises no error."""
    target = Path(path)
    scratch = target.with_name(f".{target.name[:40]}.{os.getpid()}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield scratch
        for check in BEFORE_REPLACING:
            check()
        scratch.replace(target)
    except OSError as error:
        raise TopicsegError(
            f"Cannot write {target}: {error.strerror or error}. "
            "Check the folder and the free space on its disk, then run the command again."
        ) from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def write_bytes(path: PathLike, data: bytes) -> None:
    with atomic(path) as scratch:
        scratch.write_bytes(data)


def write_text(path: PathLike, text: str) -> None:
    write_bytes(path, text.encode())


@contextmanager
def damage_reported(path: PathLike) -> Iterator[None]:
    """Turn a failed checksum or a truncated file into an error that says what to do."""
    try:
        yield
    except (FileNotFoundError, PermissionError):
        raise
    # A damaged zip header can name any feature, offset or member.
    except (
        OSError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        RuntimeError,
        KeyError,
        UnicodeError,
    ) as error:
        raise TopicsegError(
            f"{path} is damaged ({error}). Delete it and run the same command again."
        ) from error


def header_of(kind: str) -> dict[str, Any]:
    return {"format": f"topicseg.{kind}", "version": _VERSIONS.get(kind, 1)}


def checked_content(stored: Mapping[str, Any], kind: str) -> Any:
    header = header_of(kind)
    if stored.get("format") != header["format"]:
        raise TopicsegError(f"It is not a {header['format']} file. Delete it or name another.")
    if stored["version"] > header["version"]:
        raise TopicsegError(
            f"It has format version {stored['version']}; this topicseg reads up to "
            f"{header['version']}. Upgrade topicseg."
        )
    return stored["content"]


def save_json(path: PathLike, kind: str, content: Any, compression: int = 1) -> None:
    """Store gzipped JSON: gzip's checksum is what reveals damage."""
    text = json.dumps({**header_of(kind), "content": content}, ensure_ascii=False)
    write_bytes(path, gzip.compress(text.encode(), compression, mtime=0))


def load_json(path: PathLike, kind: str) -> Any:
    with damage_reported(path):
        packed = Path(path).read_bytes()
        if not packed:
            raise EOFError("it is empty")
        stored = json.loads(gzip.decompress(packed))
    with about(path):
        return checked_content(stored, kind)


def save_arrays(path: PathLike, kind: str, details: Any, arrays: dict[str, Array]) -> None:
    """Store named arrays, and JSON `details` about them, as one .npz file."""
    header = json.dumps({**header_of(kind), "arrays": sorted(arrays), "content": details}).encode()
    members: dict[str, Any] = {"header": np.frombuffer(header, np.uint8), **arrays}
    with atomic(path) as scratch, scratch.open("wb") as stream:
        np.savez(stream, **members)


def load_arrays(path: PathLike, kind: str) -> tuple[Any, dict[str, Array]]:
    with damage_reported(path):
        with zipfile.ZipFile(path) as archive:
            if broken := archive.testzip():
                raise zipfile.BadZipFile(f"bad checksum for {broken}")
        with np.load(path) as stored:
            arrays = dict(stored)
        header = json.loads(arrays.pop("header").tobytes())
        if header.get("arrays") != sorted(arrays):
            raise EOFError("an array is missing")
    with about(path):
        return checked_content(header, kind), arrays


def save_matrix(path: PathLike, kind: str, details: Any, matrix: Matrix) -> None:
    if isinstance(matrix, np.ndarray):
        save_arrays(path, kind, details, {"dense": matrix})
    else:
        parts = {name: getattr(matrix, name) for name in ("data", "indices", "indptr")}
        save_arrays(path, kind, details, {**parts, "shape": np.array(matrix.shape)})


def load_matrix(path: PathLike, kind: str) -> tuple[Any, Matrix]:
    details, parts = load_arrays(path, kind)
    if "dense" in parts:
        return details, parts["dense"]
    cells = parts["data"], parts["indices"], parts["indptr"]
    return details, sparse.csr_array(cells, tuple(parts["shape"]))


@contextmanager
def user_json(path: str | os.PathLike[str], kind: str) -> Iterator[Any]:
    """Yield the content of a JSON file that a user keeps, and turn any fault into a clear error."""
    with about(path):
        try:
            yield checked_content(json.loads(Path(path).read_bytes()), kind)
        except OSError as error:
            raise TopicsegError(f"{error.strerror}.") from error
        except TopicsegError:
            raise
        except (
            ValueError,
            TypeError,
            LookupError,
            AttributeError,
            OverflowError,
            RecursionError,
        ) as error:
            raise TopicsegError(f"It is damaged, or is not a topicseg.{kind} file.") from error
