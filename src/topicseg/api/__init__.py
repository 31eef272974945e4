"""The public functions. Each imports the pipeline when it is called, to keep start-up quick."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from inspect import signature
from os import PathLike, fspath
from typing import Any, Concatenate, ParamSpec, TypeVar

from topicseg.core.errors import TopicsegError, about
from topicseg.core.options import (
    MAX_COLLECTION,
    File,
    SegmentOptions,
    ThemeOptions,
    check_segment_option_names,
)
from topicseg.core.results import Evaluation, Segment, SegmentedText, SegmentedTexts, ThemedTexts

Texts = PathLike[str] | Iterable[Any] | Mapping[Any, Any]
Options = ParamSpec("Options")
Input = TypeVar("Input")
Result = TypeVar("Result")


def _with_keywords_of(
    options: Callable[Options, Any],
) -> Callable[
    [Callable[Concatenate[Input, ...], Result]], Callable[Concatenate[Input, Options], Result]
]:
    """Make `help` and type checkers show the fields of `options` in place of `**options`."""

    def decorate(function: Any) -> Any:
        own = signature(function)
        first, _ = own.parameters.values()
        keywords = signature(options).parameters.values()
        function.__signature__ = own.replace(parameters=[first, *keywords])
        return function

    return decorate


@_with_keywords_of(SegmentOptions)
def segment(text: str | PathLike[str] | Sequence[str], **options: Any) -> SegmentedText:
    """Cut a text into topics. With no overlap, the segments' texts, joined, give the text back.

    A `Path` is read in its own format. A list of strings is taken as the units themselves, each
    followed by a line break. The options are those of `topicseg segment --help`, and also:

    - `chapters=True` holds a transcript's segments to YouTube's rules.
    - `embeddings` may be "multilingual", or a folder that holds the English model.
    - `size_in` may be a function from a text to its size.
    - `titles` is a function from a segment's text to its title.
    """
    from topicseg.formats.inputs.arguments import Reader, checked_text, units_content
    from topicseg.formats.plain import content_of
    from topicseg.pipeline.segment.request import SegmentRequest
    from topicseg.pipeline.segment.run import segment_content

    request = SegmentRequest(**options)
    if isinstance(text, str):
        content = content_of("", checked_text(text), request.markdown)
        return segment_content(content, request)
    if not isinstance(text, PathLike):
        content = units_content(text)
        return segment_content(content, request, one_unit_a_block=True)
    contents = Reader(None, request.markdown, request.keep_all).contents(text)
    if len(contents) != 1:
        raise TopicsegError(f"{fspath(text)} holds {len(contents)} documents. Use segment_many.")
    with about(contents[0].source):
        return segment_content(contents[0], request)


def segment_many(
    texts: Texts, *, field: str | None = None, workers: int | None = None, **options: Any
) -> SegmentedTexts:
    """Cut many texts, with the options of `segment`. It uses every core unless `workers` is given.

    `texts` is a folder or a file, or a list or a mapping of strings, paths or records. `field`
    names the key or column of a record that holds its text.
    """
    from topicseg.formats.inputs.arguments import Reader
    from topicseg.pipeline.segment.request import SegmentRequest
    from topicseg.pipeline.segment.run import segment_all

    check_segment_option_names(options)
    request = SegmentRequest(**options)
    contents = Reader(field, request.markdown, request.keep_all).contents(texts)
    if request.toc and len(contents) > 1:
        raise TopicsegError("A table of contents is of one document. Use segment.")
    return SegmentedTexts(segment_all(contents, request, workers))


@_with_keywords_of(ThemeOptions)
def themes(texts: Texts, **options: Any) -> ThemedTexts:
    """Find the themes of a collection, and where each runs in each text.

    `texts` is as for `segment_many`. A mapping's keys name the texts; otherwise they are numbered
    from 0. The options are those of `topicseg themes --help`. In addition, `embeddings` may name a
    model as for `segment`, and `titles` is a function from a theme's typical passages to its title.
    `names` may be a mapping from themes' numbers to titles.
    """
    from topicseg.formats.inputs.arguments import Reader
    from topicseg.pipeline.themes.request import ThemeRequest
    from topicseg.pipeline.themes.run import find_themes

    request = ThemeRequest(**options)
    reader = Reader(request.field, request.markdown, request.keep_all, MAX_COLLECTION)
    return find_themes(reader.contents(texts), request)


def fit(
    examples: PathLike[str] | Iterable[Sequence[str | Sequence[str]]],
    output: File,
    *,
    language: str | None = None,
) -> None:
    """Learn from examples how fine a topic is. It writes a file for `segment(fitted=...)`.

    `examples` is a file or a folder in a corpus format, or a list of documents, each a list of its
    segments. A segment is a text, or a list of its units.
    """
    from topicseg.formats.inputs.files import inputs_under
    from topicseg.formats.inputs.segmentations import read_examples, record_sections
    from topicseg.io.files import FITTED, check_kind, refuse_to_overwrite, write_file
    from topicseg.pipeline.fit import fit_examples

    if isinstance(examples, str | PathLike):
        refuse_to_overwrite(inputs_under([fspath(examples)]).files, fspath(output))
        documents = read_examples(fspath(examples))
    else:
        listed = list(examples) if isinstance(examples, Iterable) else [examples]
        if not all(isinstance(document, list | tuple) for document in listed):
            raise TopicsegError("Pass a Path, or a list of documents, each a list of its segments.")
        documents = [record_sections(list(document)) for document in listed]
    check_kind(fspath(output), FITTED)
    write_file(fspath(output), fit_examples(documents, language))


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
    from topicseg.core.segmentation import of_segments
    from topicseg.pipeline.evaluate import compare

    return compare(of_segments(reference), of_segments(predicted), window, tolerance)
