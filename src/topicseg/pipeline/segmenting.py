"""Cutting one document into segments."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from topicseg.arrays import Array
from topicseg.errors import TopicsegError
from topicseg.features.naming import Name, Namer
from topicseg.methods import load
from topicseg.pipeline.breaking import Breaker
from topicseg.pipeline.content import Content
from topicseg.pipeline.frames import Frames
from topicseg.pipeline.options import embed, language_of, titled
from topicseg.pipeline.places import Places
from topicseg.pipeline.reasons import Explainer
from topicseg.pipeline.request import Request
from topicseg.pipeline.sizes import Ruler, overlap_start
from topicseg.pipeline.splitting import (
    FEWEST_CHAPTERS,
    SHORTEST_CHAPTER,
    Splitter,
    clock_origin,
    count_for,
)
from topicseg.pipeline.titling import from_headings, listed, written_by
from topicseg.pipeline.units import Units, count_words, fewest_units, refuse_too_many, split_units
from topicseg.results import Segment, SegmentedText
from topicseg.segmentation import Segmentation
from topicseg.segmenters import default
from topicseg.segmenters._search.analysis import Analysis, Passage, run
from topicseg.segmenters._search.limits import strengths

MAX_CHARACTERS = 30_000_000
_SHORT_TEXT = 200  # words


@dataclass(frozen=True)
class _Builder:
    """Turns splits into segments, with their names, places and reasons."""

    explainer: Explainer
    given: Units  # as the user counts them, where a maximum size broke some up

    def _title(self, places: Places, start: int, end: int, name: Name, parts: list[Segment]) -> str:
        if titler := self.explainer.request.titles:
            return titled(titler, places.content.text[start:end])
        if headed := from_headings(places, start, end):
            return headed
        if len(parts) < 2:
            return parts[0].title if parts else name.title
        edges, namer = self.explainer.units.edges, self.explainer.namer
        spans = ([bisect_left(edges, x) for x in (p.start + p.overlap, p.end)] for p in parts)
        is_in_all = all(namer.spread(*span).keys() >= set(name.terms) for span in spans)
        if name.title and is_in_all and name.title not in (part.title for part in parts):
            return name.title
        return listed([part.title for part in parts], [len(part.text) for part in parts])

    def _level(self, split: Segmentation, finer: list[Segment], places: Places) -> list[Segment]:
        explainer, segments, largest = self.explainer, [], self.explainer.request.max_size
        edges, bounds = explainer.units.edges, [0, *split.cuts, split.size]
        for i, name in enumerate(explainer.namer.of_segments(split)):
            first, stop = bounds[i : i + 2]
            start, end = edges[first], edges[stop]
            a, b = (bisect_right(finer, offset, key=lambda s: s.end) for offset in (start, end))
            reach = start
            if first and (overlap := explainer.request.overlap):
                reach = self._reach(edges[bounds[i - 1]], first, end, overlap)
            place = places.of(start, end)
            place.update(start=reach, text=places.content.text[reach:end])
            fallback = "" if explainer.request.titles else "".join(place["headings"][-1:])
            segments.append(
                Segment(
                    **place,
                    first_unit=bisect_right(self.given.starts, start) - 1,
                    last_unit=bisect_left(self.given.starts, end) - 1,
                    keywords=name.keywords,
                    strength=explainer.strengths[first] if first else None,
                    children=tuple(finer[a:b]) if b - a > 1 else finer[a].children if finer else (),
                    title=self._title(places, start, end, name, finer[a:b]) or fallback,
                    reasons=explainer.of(bounds[i - 1], first, stop) if first else (),
                    overlap=start - reach,
                    embed_text=explainer.frames.embed_text(reach, end, largest)
                    if largest
                    else None,
                )
            )
        return segments

    def _reach(self, floor: int, first: int, end: int, overlap: int) -> int:
        units, largest = self.explainer.units, self.explainer.request.max_size or np.inf
        frames = self.explainer.frames
        for size in range(overlap, 0, -1):  # tokens may merge differently across the join
            start = overlap_start(frames.ruler, units, floor, first, size)
            markup = frames.markup(start, end)
            frame = frames.before(start) + frames.after(end) if markup else 0
            if frames.ruler.size(start, end) + frame <= largest:
                return start
        return units.edges[first]

    def tree(self, splits: list[Segmentation]) -> tuple[Segment, ...]:
        places = Places(self.given.content)
        finer: list[Segment] = []
        for split in reversed(splits):
            finer = self._level(split, finer, places)
        return tuple(finer)


def _analysis(units: Units, language: str, request: Request) -> Analysis:
    vectors = embed(units.texts, language, request.embeddings)
    passage = Passage(units.texts, language, vectors, layout=units.layout)
    if request.own_granularity:
        return run(default.analyse_as_fitted, passage, fitted=request.own_granularity)
    return run(load("segmenters", request.method), passage)


def _why_uncut(units: Units, words: int, request: Request) -> str:
    if request.segments == 1 or request.method == "no_boundary" or request.detail < 0:
        return ""
    if request.min_size:
        cause, remedy = "no cut leaves the minimum size on both sides", "Lower --min-size"
    elif len(units.starts) < 3:
        cause = f"it has only {len(units.starts)} {request.unit}{'s' * (len(units.starts) > 1)}"
        remedy = (
            "Try --unit sentence or --max-size" if request.unit != "sentence" else "Try --max-size"
        )
    else:
        short = f"at {words} words it is shorter than a usual topic, and has no clear break"
        cause = short if words < _SHORT_TEXT else "its words stay the same throughout"
        remedy = "Ask for --detail 1, --segments or --max-size"
    if request.max_size and not request.min_size:
        remedy = "Lower --max-size"
    return f"It was left whole: {cause}. {remedy} to get more segments."


def _fitting_units(units: Units, frames: Frames, language: str, request: Request) -> Units:
    if request.chapters:
        if not units.content.times:
            raise TopicsegError(
                "Chapters need times: give a transcript such as an SRT or VTT file."
            )
        clock = Ruler(units.content, "seconds")
        length = units.content.times[-1].end - clock_origin(units.content.times[0].start)
        # Units this short always leave room for the fewest chapters, if the recording does.
        longest = length / FEWEST_CHAPTERS - SHORTEST_CHAPTER
        units = (
            Breaker(Frames(clock, max(longest, 0.1)), language).at_most(units)
            if longest >= 0
            else units
        )
    if request.max_size:
        units = Breaker(frames, language).at_most(units)
    return units


@dataclass(frozen=True)
class Reading:
    """A document after the costly work, from which it can be cut at any granularity."""

    content: Content
    request: Request
    one_unit_a_block: bool = False

    @cached_property
    def language(self) -> str:
        return language_of(self.request.language, self.content.said)

    @cached_property
    def _given(self) -> Units:
        if self.one_unit_a_block:
            return Units.at(self.content, self.content.block_starts)
        return split_units(self.content, self.request.unit, self.language)

    @cached_property
    def _frames(self) -> Frames:
        own_text = (self.request.max_size or np.inf) - self.request.overlap
        return Frames(Ruler(self.content, self.request.size_in), own_text)

    @cached_property
    def units(self) -> Units:
        refuse_too_many(len(self._given.starts))
        return _fitting_units(self._given, self._frames, self.language, self.request)

    @cached_property
    def words(self) -> Array:
        return np.array(list(map(count_words, self.units.texts)))

    @cached_property
    def analysis(self) -> Analysis:
        return _analysis(self.units, self.language, self.request)

    @cached_property
    def strengths(self) -> list[float]:
        return strengths(self.analysis).round(3).tolist()

    @cached_property
    def _namer(self) -> Namer:
        speakers = [turn.speaker for turn in self.content.turns]
        return Namer(self.units.texts, self.language, excluded=speakers)

    def segments(self, request: Request) -> tuple[Segment, ...]:
        """`request` may differ from the reading's own in its count or its detail."""
        analysis, units = self.analysis, self.units
        splits = Splitter(analysis, units, self._frames, request).splits(self.words)
        unforced = {*analysis.split(count_for(analysis, request)).cuts} if request.max_size else ()
        explainer = Explainer(units, self._namer, request, self.strengths, unforced, self._frames)
        counted = self._given if self.one_unit_a_block else units
        return _Builder(explainer, counted).tree(splits)


def segment_content(
    content: Content, request: Request, *, one_unit_a_block: bool = False
) -> SegmentedText:
    if len(content.text) > MAX_CHARACTERS:
        raise TopicsegError(
            f"The text has {len(content.text):,} characters, and the limit is "
            f"{MAX_CHARACTERS:,}. Split it."
        )
    if not one_unit_a_block:
        refuse_too_many(fewest_units(content, request.unit))
    reading = Reading(content, request, one_unit_a_block)
    empty = SegmentedText(
        content.source,
        reading.language,
        (),
        fields=content.other_fields,
        set_aside=content.set_aside,
        _content=content,
        _writer=request.server,
    )
    if not reading.units.starts:
        return empty
    segments = reading.segments(request)
    if request.server:
        segments = written_by(request.server, content, segments)
    is_whole = len(segments) == 1
    note = _why_uncut(reading.units, int(reading.words.sum()), request) if is_whole else ""
    # A result holds none of the user's functions, so that it can be pickled.
    is_plain = not request.titles and not callable(request.size_in)
    unread = replace(reading) if is_plain else None
    return replace(
        empty, segments=segments, strengths=tuple(reading.strengths), note=note, _reading=unread
    )
