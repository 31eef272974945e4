"""The command `topicseg study`."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Exit, Option


def require_study_extra() -> None:
    if not find_spec("snakemake"):
        raise BadParameter("This needs the study extra: run pip install '.[study]' in a clone.")


def study(
    folder: Annotated[
        Path, Argument(help="A new folder, or one laid out before.", file_okay=False)
    ],
    demo: Annotated[bool, Option(help="Run the demo there, which needs no download.")] = True,
) -> None:
    """Lay the study's Snakemake workflow out in a folder, or bring it up to date, and run its demo.

    \b
    Example:
      topicseg study my-study
    """
    require_study_extra()

    from topicseg.cli.batch import wrong_command
    from topicseg.study.runtime.lay_out import lay_out

    if folder.exists() and any(folder.iterdir()) and not (folder / "workflow/demo.yaml").exists():
        raise BadParameter(f"{folder} holds other files. Give a new or empty folder.")
    with wrong_command():
        for message in lay_out(folder):
            print(message)
    if demo:
        command = [sys.executable, "-m", "snakemake", "--configfile", "workflow/demo.yaml"]
        if code := subprocess.call(command, cwd=folder):
            raise Exit(code)
        print(f"The demo's report is {folder / 'results/demo/report.html'}.")
    print(f"Run snakemake in {folder} for the full study.")
