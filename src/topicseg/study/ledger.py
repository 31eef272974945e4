"""The tables and figures that belong to the study as it is now configured."""

import json
from collections.abc import Iterable
from pathlib import Path

from topicseg.storage import write_text

_NAME = "recipes/outputs.json"


def read(results: Path) -> dict[str, list[str]]:
    """Paths under `results`: those of the target `study`, and all that any target can make."""
    path = results / _NAME
    return json.loads(path.read_bytes()) if path.exists() else {"study": [], "all": []}


def update(results: Path, study: Iterable[str], optional: Iterable[str]) -> None:
    """Delete what an earlier config made and this one does not. Other files are not touched."""
    own = sorted(study)
    every = [*own, *sorted(optional)]
    for name in set(read(results)["all"]) - set(every):
        (results / name).unlink(missing_ok=True)
    write_text(results / _NAME, json.dumps({"study": own, "all": every}))
