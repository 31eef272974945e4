"""The command `topicseg segment`."""

from typing import Annotated, Any

from typer import Option

from topicseg.api import outputs
from topicseg.cli.options import Encoding, InputFormat, Model, Output, Page, Paths, with_flags_of
from topicseg.core.errors import TopicsegError
from topicseg.core.options import FIELD_HELP, SegmentOptions
from topicseg.formats import format_named
from topicseg.io.escaping import one_line

_FORMATS = "outline, json, csv, markdown, minutes, toc, or the chapters youtube or vtt."


@with_flags_of(SegmentOptions)
def segment(
    paths: Paths = None,
    *,
    field: Annotated[str | None, Option(help=FIELD_HELP)] = None,
    model: Model = None,
    input_format: InputFormat = None,
    encoding: Encoding = None,
    form: Annotated[str, Option("--format", "-f", help=_FORMATS)] = "outline",
    output: Output = None,
    html: Page = None,
    **options: Any,
) -> None:
    """Cut texts or transcripts into topics.

    Reads plain text, Markdown, HTML, PDF, DOCX, EPUB, JSON Lines, CSV, subtitles and transcripts.

    \b
    Examples:
      topicseg segment report.pdf --levels 2 --html report.html
      topicseg segment talk.srt --format youtube
      topicseg segment talk.srt --format toc -o talk.toc
      topicseg segment talk.srt --toc talk.toc --format minutes
      topicseg segment notes/ --max-size 300 --format json
    """
    from topicseg.cli.batch import Batch, tell, wrong_command
    from topicseg.io.files import PAGE
    from topicseg.pipeline.segment.request import SegmentRequest
    from topicseg.pipeline.segment.run import segment_content

    options["embeddings"] = model or options["embeddings"]
    with wrong_command():
        chosen = format_named(form, "write")
        format_named(input_format or "text", "read")
        request = SegmentRequest(**options, chapters=form == "youtube")
    shown, uncut, kept = [], [], (request.fitted, request.toc)
    with Batch.of(paths, output, (html, PAGE), any_name=bool(input_format), keep=kept) as batch:
        for content in batch.documents(request, input_format, encoding, field):
            with batch.attempt(content.source):
                if batch.has_written and chosen.FORMAT.one_document:
                    raise TopicsegError(f"The format {form} holds one document. Give one.")
                if request.toc and (batch.has_written or len(batch.files) > 1):
                    raise TopicsegError("A table of contents is of one document. Give one.")
                document = segment_content(content, request)
                text = outputs.write_document(document, chosen)
                if form == "youtube" and len(batch.files) > 1:
                    text = f"{one_line(content.source)}\n{text}\n"
                batch.write(text if batch.has_written else chosen.FORMAT.header + text)
                if html:
                    shown.append(document)
                if document.note:
                    uncut.append(f"{content.source}: {document.note}")
        if len(uncut) > 1:
            tell(f"{uncut[0]} So were {len(uncut) - 1} more.")
        elif uncut:
            tell(uncut[0])
        if html and shown:
            batch.save(html, outputs.as_page(shown, batch.failures + batch.passed_over))
