"""topicseg study"""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Exit, Option

from topicseg.errors import TopicsegError

_PARTS = ("Snakefile", "config.yaml", "workflow", "profiles")


def _lay_out(folder: Path) -> None:
    """Files that are already there may hold the user's changes, and are kept."""
    from topicseg.storage import atomic

    package = Path(__file__).parents[1]
    origin = package / "_workflow" if (package / "_workflow").is_dir() else package.parents[1]
    for part in _PARTS:
        for file in (origin / part, *(origin / part).rglob("*")):
            target = folder / file.relative_to(origin)
            if file.is_file() and file.suffix != ".pyc" and not target.exists():
                with atomic(target) as scratch:
                    shutil.copyfile(file, scratch)


def study(
    folder: Annotated[Path, Argument(help="A new folder for the workflow.", file_okay=False)],
    demo: Annotated[bool, Option(help="Run the demo there, which needs no download.")] = True,
) -> None:
    """Lay the study's Snakemake workflow out in a folder, and run its demo.

    \b
    Example:
      topicseg study my-study
    """
    if not find_spec("snakemake"):
        raise BadParameter("This needs the study extra: run pip install '.[study]' in a clone.")
    if folder.exists() and any(folder.iterdir()) and not (folder / "workflow/demo.yaml").exists():
        raise BadParameter(f"{folder} holds other files. Give a new or empty folder.")
    try:
        _lay_out(folder)
    except TopicsegError as error:
        raise BadParameter(str(error)) from error
    if demo:
        command = [sys.executable, "-m", "snakemake", "--configfile", "workflow/demo.yaml"]
        if code := subprocess.call(command, cwd=folder):
            raise Exit(code)
        print(f"The demo's report is {folder / 'results/demo/report.html'}.")
    print(f"Run snakemake in {folder} for the full study.")
