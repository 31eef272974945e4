"""What a job's result depends on, beyond its input files."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from topicseg.storage import write_text
from topicseg.study.fingerprint import remembered_fingerprint


@dataclass(frozen=True)
class Recipe:
    """A job's settings, and the modules that it loads by name."""

    settings: dict[str, Any]
    modules: Iterable[str] = ()


@dataclass(frozen=True)
class Job:
    """Gives a rule its parameters, and the same again as an input file.

    Snakemake notices changed parameters only through `.snakemake/`. The file's date tells it even
    when that folder is gone.
    """

    script: Path
    folder: Path
    memory: Path  # the folder in which fingerprints are kept between runs
    recipe: Callable[..., Recipe]  # takes the rule's wildcards by name

    def params(self, wildcards: Any) -> dict[str, Any]:
        recipe = self.recipe(**dict(wildcards.items()))
        code = remembered_fingerprint(self.memory, self.script, *recipe.modules)
        return {**recipe.settings, "code": code}

    def file(self, wildcards: Any) -> str:
        path = self.folder / f"{'.'.join(wildcards) or 'job'}.json"
        text = json.dumps(self.params(wildcards), default=str)
        with suppress(FileNotFoundError):
            if path.read_bytes() == text.encode():
                return str(path)
        write_text(path, text)
        return str(path)
