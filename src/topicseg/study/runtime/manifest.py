"""Lists the tables and figures that the config makes, and deletes those that it no longer does."""

import json
from collections.abc import Iterable
from pathlib import Path

from topicseg.io.storage import write_text

_NAME, _OLD_NAME = "manifest.json", "recipes/outputs.json"


def read(results: Path) -> dict[str, list[str]]:
    """Return the paths that the target `study` makes, and those that any target can make."""
    for path in (results / _NAME, results / _OLD_NAME):
        if path.exists():
            return json.loads(path.read_bytes())
    return {"study": [], "all": []}


def update(results: Path, study: Iterable[str], optional: Iterable[str]) -> None:
    """Delete what an earlier config made and this one does not. Other files are not touched."""
    own = sorted(study)
    every = [*own, *sorted(optional)]
    for name in set(read(results)["all"]) - set(every):
        (results / name).unlink(missing_ok=True)
    write_text(results / _NAME, json.dumps({"study": own, "all": every}))
