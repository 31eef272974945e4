"""topicseg themes"""

from typing import Annotated, Literal

from typer import BadParameter, Option

from topicseg.cli import options
from topicseg.errors import TopicsegError
from topicseg.methods import FINDERS


def themes(
    paths: options.Paths = None,
    count: Annotated[
        int | None, Option("--themes", min=1, help="How many. Estimated if not given.")
    ] = None,
    method: Annotated[str, Option(help=f"One of {', '.join(FINDERS)}.")] = "topicseg",
    unit: Annotated[
        Literal["paragraph", "document"], Option(help="What gets a theme.")
    ] = "paragraph",
    ordered: Annotated[
        bool, Option(help="Let neighbouring paragraphs tend to share a theme.")
    ] = True,
    form: options.Format = "outline",
    output: options.Output = None,
    html: options.Page = None,
    language: options.Language = None,
    embeddings: options.Embeddings = False,
    model: options.Model = None,
    input_format: options.InputFormat = None,
    encoding: options.Encoding = None,
    field: options.Field = None,
) -> None:
    """Find the themes of a collection, and where each runs.

    Reads folders, JSON Lines, CSV, and every format that segment reads.

    \b
    Examples:
      topicseg themes articles/ --html themes.html
      topicseg themes tickets.csv --field body --unit document --themes 12
    """
    from topicseg.cli.batch import Batch
    from topicseg.documents import writers
    from topicseg.documents.page import page
    from topicseg.documents.theming import Request, find_themes

    try:
        request = Request(method, unit, count, language, model or embeddings, ordered)
    except TopicsegError as error:
        raise BadParameter(str(error)) from error
    with Batch(paths, output, html) as batch, batch.attempt():
        contents = list(batch.documents(input_format, encoding, field))
        if not contents:
            return
        batch.status = f"finding the themes of {len(contents):,} documents"
        found = find_themes(contents, request)
        if form == "outline":
            batch.write(writers.themes_outline(found))
        elif form == "json":
            batch.write(writers.themes_json(found.themes, found.documents))
        else:
            for content, document in zip(contents, found.documents, strict=True):
                with batch.attempt(content.source):
                    batch.emit(document, content, form)
        if html:
            batch.save(html, page(found.documents, found.themes))
