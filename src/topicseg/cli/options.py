"""Makes flags from the library's options, and declares those that only the commands have."""

from collections.abc import Callable
from dataclasses import Field, fields
from inspect import Parameter, signature
from typing import Annotated, Any

from typer import Argument, Option

from topicseg.core.options import CommonOptions

Paths = Annotated[
    list[str] | None,
    Argument(metavar="[PATH]...", help="Files or folders. Standard input if - or none."),
]
Output = Annotated[
    str | None,
    Option("--output", "-o", metavar="FILE", help="Write here instead; - is standard output."),
]
Page = Annotated[
    str | None, Option("--html", metavar="FILE", help="Also write a self-contained web page here.")
]
Model = Annotated[
    str | None, Option(help="english, multilingual or a model's folder. Implies --embeddings.")
]
InputFormat = Annotated[
    str | None,
    Option(
        help=(
            "text, markdown, html, pdf, docx, epub, json, csv, srt, vtt or transcript. By default, "
            "taken from the file's name or its first characters."
        )
    ),
]
Encoding = Annotated[str | None, Option(help="Needed only beyond UTF-8, UTF-16 and cp1252.")]


def _parameter(declared: Field[Any]) -> Parameter:
    flag = declared.metadata["flag"]
    # A switch that is off by default needs no --no-NAME.
    names = ["--" + declared.name.replace("_", "-")] if declared.default is False else []
    typed = Annotated[  # type: ignore[valid-type]
        flag.type or declared.type,
        Option(*names, help=flag.help, metavar=flag.metavar, min=flag.least),
    ]
    return Parameter(
        declared.name, Parameter.KEYWORD_ONLY, default=declared.default, annotation=typed
    )


def with_flags_of(options: type[CommonOptions]) -> Callable[[Any], Any]:
    """Give a command a flag for each option. It receives them as `**options`."""
    # Fields are listed base class first, but a command's own options matter more.
    ordered = sorted(fields(options), key=lambda f: f.name not in options.__annotations__)
    flags = [_parameter(f) for f in ordered if "flag" in f.metadata]

    def decorate(command: Any) -> Any:
        argument, *own, _ = signature(command).parameters.values()
        command.__signature__ = signature(command).replace(parameters=[argument, *flags, *own])
        return command

    return decorate
