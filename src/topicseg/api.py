"""The public functions. Each imports its machinery when called, to keep start-up quick."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike, fspath
from typing import Any, Literal

from topicseg.errors import TopicsegError
from topicseg.results import Evaluation, Segment, SegmentedText, SegmentedTexts, ThemedTexts

Texts = PathLike[str] | Iterable[Any] | Mapping[Any, Any]
File = str | PathLike[str]


def segment(
    text: str | PathLike[str] | Sequence[str],
    *,
    method: str = "topicseg",
    unit: Literal["sentence", "paragraph", "line", "turn"] = "sentence",
    segments: int | None = None,
    detail: float | Literal["coarse", "fine"] = 0,
    min_size: int | None = None,
    max_size: int | None = None,
    size_in: Literal["words", "chars", "units", "seconds", "tokens"]
    | Callable[[str], int] = "words",
    tokenizer: Any = None,
    overlap: int = 0,
    levels: int = 1,
    chapters: bool = False,
    language: str | None = None,
    embeddings: bool | str = False,
    markdown: bool = False,
    keep_all: bool = False,
    fitted: File | None = None,
    titles: Callable[[str], str] | None = None,
    writer: str | None = None,
    writer_model: str | None = None,
) -> SegmentedText:
    """Cut a text into topics. With no overlap, the segments' texts, joined, give the text back.

    A `Path` is read in its own format. A list of strings is taken as the units themselves, each
    followed by a line break. Each step of `detail` doubles or halves the number of topics.
    `chapters` holds a transcript's segments to YouTube's rules. `embeddings` is True for the
    English model, "multilingual", or a folder that holds the model. `fitted` is a file from `fit`.
    `titles` is a function from a segment's text to its title. `keep_all` keeps the menus, running
    heads and the like that a file's reader would set aside. `writer` is the address of an
    OpenAI-compatible server, whose `writer_model` then writes the titles and the minutes'
    summaries.
    """
    from topicseg import inputs
    from topicseg.formats.plain import content_of
    from topicseg.pipeline.options import flag
    from topicseg.pipeline.request import Request
    from topicseg.pipeline.segmenting import segment_content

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
        chapters=chapters,
        language=language,
        embeddings=embeddings,
        fitted=fitted,
        titles=titles,
        writer=writer,
        writer_model=writer_model,
    )
    if isinstance(text, str):
        return segment_content(
            content_of("", inputs.checked_text(text), flag("markdown", markdown)), request
        )
    if not isinstance(text, PathLike):
        return segment_content(inputs.units_content(text), request, one_unit_a_block=True)
    contents = inputs.Reader(None, markdown, keep_all).contents(text)
    if len(contents) != 1:
        raise TopicsegError(f"{fspath(text)} holds {len(contents)} documents. Use segment_many.")
    return segment_content(contents[0], request)


def segment_many(
    texts: Texts,
    *,
    field: str | None = None,
    markdown: bool = False,
    keep_all: bool = False,
    workers: int | None = None,
    **options: Any,
) -> SegmentedTexts:
    """Cut many texts, on every core unless `workers` says how many. `options` are those of
    `segment`.

    `texts` is a folder or a file, or a list or a mapping of strings, paths or records. `field`
    names the key or column of a record that holds its text.
    """
    from topicseg import inputs
    from topicseg.pipeline.parallel import segment_all
    from topicseg.pipeline.request import Request

    if unknown := options.keys() - Request.__dataclass_fields__.keys():
        raise TopicsegError(f"Unknown option {unknown.pop()!r}.")
    request = Request(**options)
    return SegmentedTexts(
        segment_all(inputs.Reader(field, markdown, keep_all).contents(texts), request, workers)
    )


def themes(
    texts: Texts,
    *,
    themes: int | None = None,
    detail: float | Literal["coarse", "fine"] = 0,
    method: str = "topicseg",
    unit: Literal["paragraph", "document", "turn"] = "paragraph",
    ordered: bool = True,
    language: str | None = None,
    embeddings: bool | str = False,
    field: str | None = None,
    markdown: bool = False,
    keep_all: bool = False,
    allow_none: bool = False,
    saved: File | None = None,
    by: str | None = None,
    titles: Callable[[str], str] | None = None,
    writer: str | None = None,
    writer_model: str | None = None,
) -> ThemedTexts:
    """Find the themes of a collection, and where each runs in each text.

    `texts` is as for `segment_many`. A mapping's keys name the texts; otherwise they are numbered
    from 0. With `ordered`, neighbouring paragraphs tend to share a theme. With `allow_none`, a text
    that matches nothing gets no theme. `saved` is a file from `ThemedTexts.save`, whose themes the
    texts are assigned to. `titles` is a function from a theme's typical passages to its title,
    and `writer` is as for `segment`. `by` names a column by which the outputs show each theme's
    share.
    """
    from topicseg import inputs
    from topicseg.formats.saved_themes import load_themes
    from topicseg.pipeline.theme_request import Request
    from topicseg.pipeline.theming import find_themes

    request = Request(
        method=method,
        unit=unit,
        themes=themes,
        detail=detail,
        language=language,
        embeddings=embeddings,
        ordered=ordered,
        allow_none=allow_none,
        saved=load_themes(saved) if saved else None,
        by=by,
        titles=titles,
        writer=writer,
        writer_model=writer_model,
    )
    return find_themes(inputs.Reader(field, markdown, keep_all).contents(texts), request)


def fit(
    examples: PathLike[str] | Iterable[Sequence[str | Sequence[str]]],
    output: File,
    *,
    language: str | None = None,
    embeddings: bool | str = False,
) -> None:
    """Learn from examples how fine a topic is. It writes a file for `segment(fitted=...)`.

    `examples` is a file or a folder in a corpus format, or a list of documents, each a list of its
    segments. A segment is a text, or a list of its units.
    """
    from topicseg.formats.files import inputs_under, refuse_to_overwrite
    from topicseg.formats.output import check_writable, write_file
    from topicseg.formats.segmentations import read_examples
    from topicseg.formats.segmented import record_sections
    from topicseg.pipeline.fitting import fit_examples

    check_writable(fspath(output))
    if isinstance(examples, str | PathLike):
        refuse_to_overwrite(inputs_under([fspath(examples)]).files, fspath(output))
        documents = read_examples(fspath(examples))
    else:
        listed = list(examples) if isinstance(examples, Iterable) else [examples]
        if not all(isinstance(document, list | tuple) for document in listed):
            raise TopicsegError("Pass a Path, or a list of documents, each a list of its segments.")
        documents = [record_sections(list(document)) for document in listed]
    write_file(fspath(output), fit_examples(documents, language, embeddings))


def evaluate(
    *,
    reference: Iterable[int] | Iterable[Segment],
    predicted: Iterable[int] | Iterable[Segment],
    window: int | None = None,
    tolerance: int = 2,
) -> Evaluation:
    """Score a segmentation. Each side is a list of segment lengths, or a result of `segment`.

    `window` is the k of Pk and WindowDiff: by default half the mean reference segment.
    `tolerance` is how far off a cut may be and still count for precision and recall.
    """
    from topicseg.pipeline.evaluating import compare, of_segments

    return compare(of_segments(reference), of_segments(predicted), window, tolerance)
