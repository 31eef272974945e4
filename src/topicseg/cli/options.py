"""Options that several commands share."""

from typing import Annotated

from typer import Argument, Option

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
Detail = Annotated[
    str,
    Option(
        metavar="STEPS",
        help="Finer (1, 2, ...) or coarser (-1, ...) topics. Each step doubles or halves them.",
    ),
]
Language = Annotated[str | None, Option(help="A code such as en, fr or zh. Detected if not given.")]
Embeddings = Annotated[
    bool, Option("--embeddings", help="Also use sentence embeddings (needs the embeddings extra).")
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
Field = Annotated[str | None, Option(help="The CSV column or JSON key that holds the text.")]
Markdown = Annotated[
    bool, Option("--markdown", help="Read the text of records and plain files as Markdown.")
]
KeepAll = Annotated[
    bool, Option("--keep-all", help="Keep menus, running heads, hidden text and the like.")
]
Writer = Annotated[
    str | None,
    Option(
        metavar="URL",
        help="An OpenAI-compatible server to write titles and summaries. Your text is sent to it.",
    ),
]
WriterModel = Annotated[str | None, Option(metavar="NAME", help="The model that it is to use.")]
