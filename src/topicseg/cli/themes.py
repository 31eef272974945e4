"""The command `topicseg themes`."""

from typing import Annotated, Any

from typer import Option

from topicseg.api import outputs
from topicseg.cli.options import Encoding, InputFormat, Model, Output, Page, Paths, with_flags_of
from topicseg.core.errors import TopicsegError
from topicseg.core.options import ThemeOptions
from topicseg.formats import format_named

_FORMATS = (
    "outline, json, rows (your records with their themes), shares (the table of --by), "
    "or any that segment writes."
)


@with_flags_of(ThemeOptions)
def themes(
    paths: Paths = None,
    *,
    model: Model = None,
    input_format: InputFormat = None,
    encoding: Encoding = None,
    form: Annotated[str, Option("--format", "-f", help=_FORMATS)] = "outline",
    output: Output = None,
    html: Page = None,
    save: Annotated[str | None, Option(metavar="FILE", help="Also store the themes here.")] = None,
    **options: Any,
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
    from topicseg.io.files import PAGE, SAVED_THEMES
    from topicseg.pipeline.themes.request import ThemeRequest
    from topicseg.pipeline.themes.run import find_themes
    from topicseg.pipeline.themes.saved import save_themes

    options["embeddings"] = model or options["embeddings"]
    with wrong_command():
        format_named(form, "write", "write_themes")
        format_named(input_format or "text", "read")
        if form == "shares" and not options["by"]:
            raise TopicsegError("The format shares needs a column. Name one with --by.")
        request = ThemeRequest(**options)
    request.shows_subthemes = bool(form in ("outline", "json", "rows") or html or save)
    kept = request.saved, request.names
    others = (html, PAGE), (save, SAVED_THEMES)
    batch = Batch.of(paths, output, *others, any_name=bool(input_format), keep=kept)
    with batch, batch.attempt():
        contents = list(batch.documents(request, input_format, encoding, request.field))
        if not contents:
            return
        batch.status = f"finding the themes of {len(contents):,} documents"
        found = find_themes(contents, request)
        batch.write(outputs.as_text(found, form))
        if html:
            batch.save(html, outputs.as_page(found, batch.failures + batch.passed_over))
        if save:
            save_themes(found, save)
