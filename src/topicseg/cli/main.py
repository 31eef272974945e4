"""The topicseg command. Commands import numpy only when they run, which keeps --help quick."""

from typing import Annotated

import typer

from topicseg.cli.examples import evaluate, fit
from topicseg.cli.segment import segment
from topicseg.cli.study import compare, study
from topicseg.cli.themes import themes

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in (segment, themes, fit, evaluate, compare, study):
    app.command()(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"topicseg {version('topicseg')}")
        raise typer.Exit


@app.callback()
def main(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Cut long texts and transcripts into topics.

    \b
    Examples:
      topicseg segment book.txt
      topicseg themes articles/

    The exit code is 0 if all went well, 1 if an input failed, and 2 for a wrong command.
    """
