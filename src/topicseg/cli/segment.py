"""topicseg segment"""

from typing import Annotated, Literal

from typer import Option

from topicseg.cli import options
from topicseg.errors import TopicsegError
from topicseg.methods import names


def segment(
    paths: options.Paths = None,
    method: Annotated[str, Option(help=f"One of {', '.join(names('segmenters'))}.")] = "topicseg",
    unit: Annotated[
        Literal["sentence", "paragraph", "line", "turn"], Option(help="Cuts fall between these.")
    ] = "sentence",
    segments: Annotated[
        int | None, Option(min=1, help="Exactly this many. Chosen if not given.")
    ] = None,
    detail: options.Detail = "0",
    min_size: Annotated[int | None, Option(min=1, help="The smallest segment.")] = None,
    max_size: Annotated[int | None, Option(min=1, help="The largest segment.")] = None,
    size_in: Annotated[
        Literal["words", "chars", "units", "seconds", "tokens"], Option(help="What sizes count.")
    ] = "words",
    tokenizer: Annotated[
        str | None,
        Option(help="Count tokens: a tokenizer.json, or a Hugging Face or tiktoken name."),
    ] = None,
    overlap: Annotated[
        int, Option(min=0, help="Repeat up to this much of the segment before.")
    ] = 0,
    levels: Annotated[int, Option(min=1, help="Levels of detail, coarse to fine.")] = 1,
    fitted: Annotated[str | None, Option(metavar="FILE", help="A file from topicseg fit.")] = None,
    form: Annotated[
        str,
        Option(
            "--format",
            "-f",
            help="outline, json, csv, markdown, minutes, or the chapters youtube or vtt.",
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
    """Cut texts or transcripts into topics.

    Reads plain text, Markdown, HTML, PDF, DOCX, EPUB, JSON Lines, CSV, subtitles and transcripts.

    \b
    Examples:
      topicseg segment report.pdf --levels 2 --html report.html
      topicseg segment talk.srt --format youtube
      topicseg segment notes/ --max-size 300 --format json
    """
    from topicseg.cli.batch import Batch, tell, wrong_command
    from topicseg.formats.escaping import one_line
    from topicseg.formats.registry import format_named
    from topicseg.pipeline.request import Request
    from topicseg.pipeline.segmenting import segment_content

    with wrong_command():
        chosen = format_named(form, "write")
        format_named(input_format or "text", "read")
        request = Request(
            method=method,
            unit=unit,
            segments=segments,
            detail=detail,
            min_size=min_size,
            max_size=max_size,
            size_in=size_in,
            tokenizer=tokenizer,
            overlap=overlap,
            levels=levels,
            chapters=form == "youtube",
            language=language,
            embeddings=model or embeddings,
            writer=writer,
            writer_model=writer_model,
            fitted=fitted,
        )
    shown, uncut = [], []
    with Batch.of(paths, output, html, any_name=bool(input_format), keep=fitted) as batch:
        for content in batch.documents(
            form=input_format, encoding=encoding, field=field, markdown=markdown, keep_all=keep_all
        ):
            with batch.attempt(content.source):
                if batch.has_written and chosen.FORMAT.one_document:
                    raise TopicsegError(f"The format {form} holds one transcript. Give one.")
                document = segment_content(content, request)
                text = chosen.write(document)
                if form == "youtube" and len(batch.files) > 1:
                    text = f"{one_line(content.source)}\n{text}\n"
                batch.write(text if batch.has_written else chosen.FORMAT.header + text)
                shown += [document] if html else []
                uncut += [f"{content.source}: {document.note}"] if document.note else []
        if uncut:
            tell(uncut[0] + f" So were {len(uncut) - 1} more." * (len(uncut) > 1))
        if html and shown:
            from topicseg.pages import segments_page

            batch.save(html, segments_page(shown, batch.failures))
