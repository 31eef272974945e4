"""The public functions. Each imports its machinery when called, to keep start-up quick."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from topicseg.errors import TopicsegError
from topicseg.results import Evaluation, Segment, SegmentedText, ThemedTexts


def _strings(values: object, name: str) -> list[str]:
    items = list(values) if isinstance(values, Iterable) and not isinstance(values, str) else None
    if items is None or isinstance(values, bytes) or not all(isinstance(x, str) for x in items):
        raise TopicsegError(f"{name}; got a {type(values).__name__} that is not.")
    return items


def segment(
    text: str | Sequence[str],
    *,
    method: str = "topicseg",
    unit: Literal["sentence", "paragraph", "line"] = "sentence",
    segments: int | None = None,
    min_size: int | None = None,
    max_size: int | None = None,
    size_in: Literal["words", "chars", "units"] = "words",
    levels: int = 1,
    language: str | None = None,
    embeddings: bool | str = False,
    markdown: bool = False,
) -> SegmentedText:
    """Cut a text into topics. The segments' texts, joined, give the text back.

    A list of strings is taken as the units themselves, each followed by a line break.
    `embeddings` is True for the English model, "multilingual", or a folder that holds the model.
    """
    from topicseg.documents.content import Content
    from topicseg.documents.segmenting import Request, segment_content

    request = Request(
        method, unit, segments, min_size, max_size, size_in, levels, language, embeddings
    )
    if isinstance(text, str):
        return segment_content((Content.markdown if markdown else Content.plain)("", text), request)
    units = _strings(text, "text must be a string or a list of strings")
    content = Content.joined("", ((part, "solid") for part in units), "\n")
    return segment_content(content, request, one_unit_a_block=True)


def themes(
    texts: Iterable[str] | Mapping[str, str],
    *,
    themes: int | None = None,
    method: str = "topicseg",
    unit: Literal["paragraph", "document"] = "paragraph",
    ordered: bool = True,
    language: str | None = None,
    embeddings: bool | str = False,
) -> ThemedTexts:
    """Find the themes of a collection, and where each runs in each text.

    A mapping's keys name the texts; otherwise they are numbered from 0.
    With `ordered`, neighbouring paragraphs tend to share a theme.
    """
    from topicseg.documents.content import Content
    from topicseg.documents.theming import Request, find_themes

    request = Request(method, unit, themes, language, embeddings, ordered)
    bodies = _strings(
        texts.values() if isinstance(texts, Mapping) else texts, "texts must be a list of strings"
    )
    names = texts if isinstance(texts, Mapping) else range(len(bodies))
    contents = [Content.plain(str(name), body) for name, body in zip(names, bodies, strict=True)]
    return find_themes(contents, request)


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
    from topicseg.documents.evaluating import compare, of_segments

    return compare(of_segments(reference), of_segments(predicted), window, tolerance)
