"""The topicseg command. Commands import numpy only when they run, which keeps --help quick."""

from collections import Counter
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperOption

from topicseg.cli.examples import evaluate, fit
from topicseg.cli.segment import segment
from topicseg.cli.study import compare, study
from topicseg.cli.themes import themes


class Command(TyperCommand):
    """Refuses a second value for an option, as in `--field a --field b`. Typer drops the first."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        *_, given = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter(given).items():
            takes_one = isinstance(option, TyperOption) and not (option.multiple or option.is_flag)
            if takes_one and times > 1:
                ctx.fail(f"{option.opts[0]} takes one value. Give it once.")
        return super().parse_args(ctx, args)


app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in (segment, themes, fit, evaluate, compare, study):
    app.command(cls=Command)(command)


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
