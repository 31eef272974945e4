"""Laying the workflow out in a user's folder, and bringing it up to date there."""

import hashlib
import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from topicseg.errors import TopicsegError
from topicseg.storage import atomic, write_text

_PARTS = ("Snakefile", "config.yaml", "workflow", "profiles")
_RECORD = ".topicseg-layout.json"
# What the first release laid out, since it left no record of its own.
_FIRST_RECORD = Path(__file__).with_name("first_layout.json")
_KEPT = "your-changes"


def _digest(data: bytes) -> str:
    """A checkout on Windows changes line ends, and is no edit."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]


def workflow_folder() -> Path:
    """The wheel's copy of the workflow or, in a checkout, the repository."""
    package = Path(__file__).parents[1]
    return package / "_workflow" if (package / "_workflow").is_dir() else package.parents[1]


def _shipped() -> dict[str, bytes]:
    origin = workflow_folder()
    files = (file for part in _PARTS for file in (origin / part, *(origin / part).rglob("*")))
    return {
        f.relative_to(origin).as_posix(): f.read_bytes()
        for f in files
        if f.is_file() and f.suffix != ".pyc"
    }


def _write(path: Path, data: bytes) -> None:
    with atomic(path) as scratch:
        scratch.write_bytes(data)


def _free_path(folder: Path, name: str) -> Path:
    paths = (folder / _KEPT / (f"{name}.{number}" if number else name) for number in count())
    return next(path for path in paths if not path.exists())


def _update(folder: Path, name: str, new: bytes | None, laid_out: str | None) -> Iterator[str]:
    """`new` is None for a file that the workflow no longer has."""
    path = folder / name
    present = path.read_bytes() if path.is_file() else None
    if present is not None and new is not None and _digest(new) in (_digest(present), laid_out):
        return  # it is up to date, or only the user has changed it
    if present is not None and _digest(present) != laid_out:
        if new is not None and (name == "config.yaml" or name.startswith("profiles/")):
            _write(path.with_name(f"{path.name}.new"), new)
            yield f"Kept your {name}. This release's is beside it, as {path.name}.new."
            return
        copy = _free_path(folder, name)
        _write(copy, present)
        yield (
            f"You had changed {name}. It is now up to date, and yours is "
            f"{copy.relative_to(folder)}."
        )
    if new is None:
        path.unlink(missing_ok=True)
    else:
        _write(path, new)


def lay_out(folder: Path) -> Iterator[str]:
    """Yields a message for each file that the user had changed. Their other files are
    not touched.
    """
    shipped, record = _shipped(), folder / _RECORD
    try:
        before = json.loads((record if record.exists() else _FIRST_RECORD).read_bytes())["files"]
        for name in sorted({*before, *shipped}):
            if name.split("/")[0] in _PARTS and ".." not in name:
                yield from _update(folder, name, shipped.get(name), before.get(name))
    except (OSError, KeyError, json.JSONDecodeError) as error:
        raise TopicsegError(
            f"Cannot bring {folder} up to date: {error}. Check {record}."
        ) from error
    digests = {name: _digest(data) for name, data in sorted(shipped.items())}
    write_text(record, json.dumps({"version": 1, "files": digests}, indent=1))
