"""Lists the tables and figures that the config makes, and deletes those that it no longer does."""

import json
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from topicseg.io.storage import write_text

_NAME = "manifest.json"


def read(results: Path) -> list[str]:
    """Return the paths that the target `study` made."""
    path = results / _NAME
    with suppress(FileNotFoundError, ValueError):  # a damaged list only leaves old tables behind
        return json.loads(path.read_bytes())["study"]
    return []


def update(results: Path, made: Collection[str]) -> list[Path]:
    """Delete what an earlier report showed and this config does not make, and return it."""
    outdated = (results / name for name in read(results) if name not in made)
    deleted = [path for path in outdated if path.exists()]
    for path in deleted:
        path.unlink()
    write_text(results / _NAME, json.dumps({"study": sorted(made)}))
    return deleted
