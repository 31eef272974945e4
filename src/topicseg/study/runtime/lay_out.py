"""Copies the workflow into a user's folder, over any copy from an earlier release."""

import hashlib
import json
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path

from topicseg.core.errors import TopicsegError
from topicseg.io.storage import write_bytes, write_text

_NUMBERS = [f"results/reference/tables/{name}" for name in ("estimates.csv.gz", "effects.csv")]
_PARTS = ("Snakefile", "config.yaml", "workflow", "profiles", *_NUMBERS)
_SETTINGS = ("config.yaml", "profiles/")
_RECORD = "workflow/laid_out.json"  # each file's hash as it was written, which shows later edits


def workflow_folder() -> Path:
    """Return the wheel's copy of the workflow or, in a checkout, the repository."""
    package = Path(__file__).parents[2]
    return package / "_workflow" if (package / "_workflow").is_dir() else package.parents[1]


def _shipped() -> dict[str, bytes]:
    root = workflow_folder()
    paths = (path for part in _PARTS for path in (root / part, *(root / part).rglob("*")))
    kept = (path for path in paths if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in kept}


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _update(folder: Path, written: dict[str, str]) -> Iterator[str]:
    def is_edited(name: str, new: bytes) -> bool:
        path = folder / name
        return path.exists() and _hash(path.read_bytes()) not in (written.get(name), _hash(new))

    backup = next(p for n in count(1) if not (p := folder / "previous" / str(n)).exists())
    for name, data in _shipped().items():
        target = name
        if is_edited(name, data) and name.startswith(_SETTINGS):
            names = chain([f"{name}.new"], (f"{name}.new{n}" for n in count(2)))
            target = next(other for other in names if not is_edited(other, data))
            yield f"Kept your {name}. This release's is beside it, as {Path(target).name}."
        elif is_edited(name, data):
            write_bytes(backup / name, (folder / name).read_bytes())
        if not (folder / target).exists() or (folder / target).read_bytes() != data:
            write_bytes(folder / target, data)
        written[target] = _hash(data)
    write_text(folder / _RECORD, json.dumps({"version": 1, "hashes": written}))
    if backup.exists():
        yield f"The workflow is up to date. The files that it replaced are in {backup}."


def lay_out(folder: Path) -> Iterator[str]:
    """Yield messages for the user. Only files under the workflow's own names are touched.

    Edited settings stay, and any other edited file is backed up before it is replaced.
    """
    try:
        record = folder / _RECORD
        yield from _update(
            folder, json.loads(record.read_bytes())["hashes"] if record.exists() else {}
        )
    except (OSError, ValueError, KeyError) as error:
        raise TopicsegError(f"Cannot bring {folder} up to date: {error}.") from error
