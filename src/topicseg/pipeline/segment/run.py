"""Runs the steps in order, on one document or on many."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from topicseg.core.errors import TopicsegError, about, collected_warnings, warn
from topicseg.core.methods import NEURAL
from topicseg.core.options import LLM, whole_number
from topicseg.core.results import SegmentedText
from topicseg.core.segmentation import Entry
from topicseg.document.content import Content
from topicseg.pipeline.segment.analyse import AnalysedText
from topicseg.pipeline.segment.build import segments_of
from topicseg.pipeline.segment.corrected import corrected_outline
from topicseg.pipeline.segment.request import SegmentRequest
from topicseg.pipeline.segment.titles import with_joins_titled, written_by
from topicseg.pipeline.units import Units, fewest_units, refuse_too_many, split_units
from topicseg.segmenters import llm, neural
from topicseg.segmenters.base import Passage
from topicseg.text.language import language_of

# --- Cuts one document: it makes units, runs the segmenter, applies limits and builds segments.

MAX_CHARACTERS = 30_000_000
_SHORT_TEXT = 200  # words


def _outline(units: Units, language: str, request: SegmentRequest) -> list[Entry]:
    """Return the user's outline or the model's, by offsets in the text.

    The model reads the units before any size limit breaks them, so that its answers serve again.
    """
    if request.toc:
        return corrected_outline(units, request)
    if not (request.method == LLM and request.server) or len(units.starts) < 3:
        return []
    passage = Passage(units.texts, language, layout=units.layout)
    found = llm.outline_of(passage, request.server, may_stand_in=True)
    found = found or [Entry(0, 1, "")]  # one untitled topic
    return [entry._replace(start=units.starts[entry.start]) for entry in found]


def _why_uncut(text: AnalysedText) -> str:
    """Return the note for a text that came back whole, unless the options asked for that."""
    request, units, words = text.request, len(text.units.starts), text.words.sum()
    if request.segments == 1 or request.detail < 0:
        return ""
    if request.toc or request.method == "no_boundary":
        return ""
    remedy = "Ask for --detail 1, --segments or --max-size"
    if request.min_size:
        cause, remedy = "no cut leaves the minimum size on both sides", "Lower --min-size"
    elif units < 3:
        cause = f"it has only {units} {request.unit}{'s' if units > 1 else ''}"
        remedy = (
            "Try --unit sentence or --max-size" if request.unit != "sentence" else "Try --max-size"
        )
    elif request.method == LLM:
        cause = "the model found one topic"
    elif words < _SHORT_TEXT:
        cause = f"at {words} words it is shorter than a usual topic, and has no clear break"
    else:
        cause = "its words stay the same throughout"
    if request.max_size and not request.min_size:
        remedy = "Lower --max-size"
    return f"It was left whole: {cause}. {remedy} to get more segments."


def segment_content(
    content: Content, request: SegmentRequest, *, one_unit_a_block: bool = False
) -> SegmentedText:
    if len(content.text) > MAX_CHARACTERS:
        raise TopicsegError(
            f"The text has {len(content.text):,} characters, and the limit is "
            f"{MAX_CHARACTERS:,}. Split it."
        )
    if request.chapters and not content.times:
        raise TopicsegError("Chapters need times: give a transcript such as an SRT or VTT file.")
    language = language_of(request.language, content.masked_text)
    if one_unit_a_block:
        units = replace(Units.at(content, content.block_starts), are_users_own=True)
    else:
        refuse_too_many(fewest_units(content, request.unit))
        units = split_units(content, request.unit, language)
    refuse_too_many(len(units.starts))
    empty = SegmentedText(
        content.source,
        language,
        (),
        fields=content.other_fields,
        set_aside=content.set_aside,
        _content=content,
        _writer=request.server,
    )
    if not units.starts:
        return empty
    if request.method == NEURAL:
        neural.warn_if_unhelpful(language)
    outline = _outline(units, language, request)
    text = AnalysedText(units, language, request, outline)
    segments = segments_of(text, request)
    if request.server and not outline:
        segments = written_by(request.server, content, segments)
    elif request.server and not request.toc:
        segments = with_joins_titled(request.server, content, outline, segments)
    # The analysis is large, so the result keeps only the means to repeat it for the page's slider.
    # It holds none of the user's functions, so that it can be pickled.
    analyse_again = partial(AnalysedText, replace(units), language, request, outline)
    has_functions = request.titles or callable(request.size_in)
    has_slider = not (has_functions or request.toc or request.levels > 1)
    return replace(
        empty,
        segments=segments,
        strengths=tuple(text.strengths),
        note=_why_uncut(text) if len(segments) == 1 else "",
        _analyse=analyse_again if has_slider else None,
    )


# --- Cuts many documents on every core.

_EVERY_CORE = -1  # to joblib
_WORTH_WORKERS = 1_000_000  # characters; with less, starting them takes longer than the work


def _one(content: Content, request: SegmentRequest) -> tuple[SegmentedText, list[str]]:
    with collected_warnings() as messages, about(content.source):
        return segment_content(content, request), messages


def segment_all(
    contents: Sequence[Content], request: SegmentRequest, workers: int | None
) -> list[SegmentedText]:
    """Cut the documents and return them in order. The workers' warnings are raised again here."""
    from joblib import Parallel, delayed

    is_large = len(contents) > 1 and sum(len(content.text) for content in contents) > _WORTH_WORKERS
    usual = _EVERY_CORE if is_large else 1
    jobs = usual if workers is None else whole_number("workers", workers)
    done = Parallel(jobs)(delayed(_one)(content, request) for content in contents)
    for _, messages in done:
        for message in messages:
            warn(message)
    return [document for document, _ in done]
