"""Cutting one document into segments."""

import warnings
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from topicseg.documents.content import Content
from topicseg.documents.options import check_choice, check_model, check_positive, embed
from topicseg.documents.units import Units, count_words, split_units
from topicseg.errors import TopicsegError
from topicseg.features.keywords import commonest_forms, keywords
from topicseg.methods import SEGMENTERS, load
from topicseg.results import Segment, SegmentedText
from topicseg.segmentation import Segmentation
from topicseg.segmenters.base import Passage, run
from topicseg.segmenters.limits import Limits, nested, strengths
from topicseg.text.language import detect_language, language_code

MAX_CHARACTERS = 30_000_000
MAX_UNITS = 300_000
MAX_LEVELS = 5
_MEASURES: dict[str, Callable[[str], int]] = {
    "words": count_words,
    "chars": len,
    "units": lambda _: 1,
}


@dataclass(frozen=True)
class Request:
    method: str
    unit: str
    segments: int | None
    min_size: int | None
    max_size: int | None
    size_in: str
    levels: int
    language: str | None
    embeddings: bool | str

    def __post_init__(self) -> None:
        check_choice("method", self.method, SEGMENTERS)
        check_choice("unit", self.unit, ("sentence", "paragraph", "line"))
        check_choice("size measure", self.size_in, list(_MEASURES))
        check_positive(
            segments=self.segments,
            min_size=self.min_size,
            max_size=self.max_size,
            levels=self.levels or 0,
        )
        check_model(self.method, self.embeddings)
        if self.language:
            language_code(self.language)
        if self.levels > MAX_LEVELS:
            raise TopicsegError(f"There are at most {MAX_LEVELS} levels.")
        if self.min_size and self.max_size and self.min_size > self.max_size:
            raise TopicsegError("The minimum size is above the maximum size.")


def _tree(
    units: Units, passage: Passage, splits: list[Segmentation], strength: list[float]
) -> tuple[Segment, ...]:
    forms = commonest_forms(passage.units, passage.language)
    finer: list[Segment] = []
    for split in reversed(splits):
        names = keywords(passage.counts, split.labels, forms)
        level = []
        for (first, stop), name in zip(split.spans, names, strict=True):
            start, end = units.edges[first], units.edges[stop]
            a, b = (bisect_left(finer, unit, key=lambda s: s.first_unit) for unit in (first, stop))
            children = tuple(finer[a:b]) if b - a > 1 else finer[a].children if finer else ()
            place = start, end, first, stop - 1, units.content.text[start:end]
            opening = strength[first] if first else None
            level.append(
                Segment(*place, name, opening, *units.times(start, end), children=children)
            )
        finer = level
    return tuple(finer)


def _refuse_above(limit: int, size: int, what: str) -> None:
    if size > limit:
        raise TopicsegError(f"The text has {size:,} {what}, and the limit is {limit:,}. Split it.")


def segment_content(
    content: Content, request: Request, *, one_unit_a_block: bool = False
) -> SegmentedText:
    _refuse_above(MAX_CHARACTERS, len(content.text), "characters")
    language = (
        language_code(request.language) if request.language else detect_language(content.text)
    )
    if one_unit_a_block:
        units = Units.at(content, [block.start for block in content.blocks])
    else:
        units = split_units(content, request.unit, language)
    measure = _MEASURES[request.size_in]
    if request.max_size and not one_unit_a_block:
        units = units.at_most(request.max_size, measure, language)
    size = len(units.starts)
    _refuse_above(MAX_UNITS, size, "units")
    if not size:
        return SegmentedText(content.source, language, ())
    count = request.segments and min(request.segments, size)
    if count != request.segments:
        message = f"{request.segments} segments were asked for, but the text has only {size} units."
        warnings.warn(message, stacklevel=3)
    vectors = embed(units.texts, language, request.embeddings)
    passage = Passage(units.texts, language, vectors, layout=units.layout)
    analysis = run(load("segmenters", request.method), passage)
    sizes = np.array([measure(text) for text in units.raw])
    limits = Limits(sizes, request.min_size or 0, request.max_size or np.inf)
    splits = nested(analysis, limits, count, request.levels)
    strength = strengths(analysis).round(3).tolist()
    return SegmentedText(
        content.source, language, _tree(units, passage, splits, strength), tuple(strength)
    )
