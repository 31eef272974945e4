"""topicseg segment"""

from typing import Annotated, Literal

from typer import BadParameter, Option

from topicseg.cli import options
from topicseg.errors import TopicsegError
from topicseg.methods import SEGMENTERS


def segment(
    paths: options.Paths = None,
    method: Annotated[str, Option(help=f"One of {', '.join(SEGMENTERS)}.")] = "topicseg",
    unit: Annotated[
        Literal["sentence", "paragraph", "line"], Option(help="Cuts fall between these.")
    ] = "sentence",
    segments: Annotated[
        int | None, Option(min=1, help="Exactly this many. Chosen if not given.")
    ] = None,
    min_size: Annotated[int | None, Option(min=1, help="The smallest segment.")] = None,
    max_size: Annotated[int | None, Option(min=1, help="The largest segment.")] = None,
    size_in: Annotated[
        Literal["words", "chars", "units"], Option(help="What sizes count.")
    ] = "words",
    levels: Annotated[int, Option(min=1, help="Levels of detail, coarse to fine.")] = 1,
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
    """Cut texts or transcripts into topics.

    Reads plain text, Markdown, HTML, PDF, JSON Lines, CSV, SRT, VTT and Whisper JSON.

    \b
    Examples:
      topicseg segment report.pdf --levels 2 --html report.html
      topicseg segment talk.srt --segments 8 --format youtube
      topicseg segment notes/ --max-size 300 --format json
    """
    from topicseg.cli.batch import Batch
    from topicseg.documents.segmenting import Request, segment_content

    try:
        request = Request(
            method,
            unit,
            segments,
            min_size,
            max_size,
            size_in,
            levels,
            language,
            model or embeddings,
        )
    except TopicsegError as error:
        raise BadParameter(str(error)) from error
    shown = []
    with Batch(paths, output, html) as batch:
        for content in batch.documents(input_format, encoding, field):
            with batch.attempt(content.source):
                document = segment_content(content, request)
                batch.emit(document, content, form)
                shown += [document] if html else []
        if html and shown:
            from topicseg.documents.page import page

            batch.save(html, page(shown))
