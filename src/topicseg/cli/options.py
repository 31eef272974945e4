"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

Paths = Annotated[
    list[str] | None,
    Argument(metavar="[PATH]...", help="Files or folders. Standard input if - or none."),
]
Format = Annotated[
    Literal["outline", "json", "csv", "markdown", "youtube", "vtt"],
    Option("--format", "-f", help="What to print. youtube and vtt are chapters of a transcript."),
]
Output = Annotated[Path | None, Option("--output", "-o", help="Write to this file instead.")]
Page = Annotated[Path | None, Option("--html", help="Also write a self-contained web page here.")]
Language = Annotated[str | None, Option(help="A code such as en, fr or zh. Detected if not given.")]
Embeddings = Annotated[
    bool, Option("--embeddings", help="Also use sentence embeddings (needs the embeddings extra).")
]
Model = Annotated[
    str | None, Option(help="english, multilingual or a model's folder. Implies --embeddings.")
]
InputFormat = Annotated[
    Literal["text", "markdown", "html", "pdf", "json", "csv", "srt", "vtt"] | None,
    Option(help="By default, taken from the file's name or its first characters."),
]
Encoding = Annotated[str | None, Option(help="Needed only beyond UTF-8, UTF-16 and cp1252.")]
Field = Annotated[str | None, Option(help="The CSV column or JSON key that holds the text.")]
