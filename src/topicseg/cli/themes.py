"""topicseg themes"""

from typing import Annotated, Literal

from typer import Option

from topicseg.cli import options
from topicseg.errors import TopicsegError
from topicseg.methods import names


def themes(
    paths: options.Paths = None,
    count: Annotated[
        int | None, Option("--themes", min=1, help="How many. Estimated if not given.")
    ] = None,
    detail: options.Detail = "0",
    method: Annotated[str, Option(help=f"One of {', '.join(names('finders'))}.")] = "topicseg",
    unit: Annotated[
        Literal["paragraph", "document", "turn"], Option(help="What gets a theme.")
    ] = "paragraph",
    ordered: Annotated[
        bool, Option(help="Let neighbouring paragraphs tend to share a theme.")
    ] = True,
    allow_none: Annotated[
        bool, Option("--allow-none", help="Give no theme to a text that matches nothing.")
    ] = False,
    save: Annotated[str | None, Option(metavar="FILE", help="Also store the themes here.")] = None,
    saved: Annotated[
        str | None, Option(metavar="FILE", help="Assign the texts to the themes stored here.")
    ] = None,
    by: Annotated[
        str | None, Option(metavar="COLUMN", help="Also show each theme's share by this column.")
    ] = None,
    form: Annotated[
        str,
        Option(
            "--format",
            "-f",
            help=(
                "outline, json, rows (your records with their themes), shares (the table of --by), "
                "or any that segment writes."
            ),
        ),
    ] = "outline",
    output: options.Output = None,
    html: options.Page = None,
    language: options.Language = None,
    embeddings: options.Embeddings = False,
    model: options.Model = None,
    writer: options.Writer = None,
    writer_model: options.WriterModel = None,
    input_format: options.InputFormat = None,
    encoding: options.Encoding = None,
    field: options.Field = None,
    markdown: options.Markdown = False,
    keep_all: options.KeepAll = False,
) -> None:
    """Find the themes of a collection, and where each runs.

    Reads folders, JSON Lines, CSV, and every format that segment reads.

    \b
    Examples:
      topicseg themes articles/ --html themes.html
      topicseg themes tickets.csv --themes 12 --format rows --save themes.json
      topicseg themes new.csv --saved themes.json --format rows
    """
    from topicseg.cli.batch import Batch, wrong_command
    from topicseg.formats.registry import format_named
    from topicseg.formats.saved_themes import load_themes
    from topicseg.pipeline.theme_request import Request
    from topicseg.pipeline.theming import find_themes

    with wrong_command():
        format_named(form, "write", "write_themes")
        format_named(input_format or "text", "read")
        if form == "shares" and not by:
            raise TopicsegError("The format shares needs a column. Name one with --by.")
        request = Request(
            method=method,
            unit=unit,
            themes=count,
            detail=detail,
            language=language,
            embeddings=model or embeddings,
            writer=writer,
            writer_model=writer_model,
            ordered=ordered,
            allow_none=allow_none,
            by=by,
            saved=load_themes(saved) if saved else None,
        )
    batch = Batch.of(paths, output, html, save, any_name=bool(input_format), keep=saved)
    with batch, batch.attempt():
        contents = list(
            batch.documents(
                form=input_format,
                encoding=encoding,
                field=field,
                markdown=markdown,
                keep_all=keep_all,
            )
        )
        if not contents:
            return
        batch.status = f"finding the themes of {len(contents):,} documents"
        found = find_themes(contents, request)
        batch.write(found.format(form))
        if html:
            from topicseg.pages import themes_page

            batch.save(html, themes_page(found, batch.failures))
        if save:
            found.save(save)
