"""A document with its units and its segmenter's analysis, which can be cut at any granularity."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from topicseg.core.methods import DEFAULT, NEURAL, load
from topicseg.core.options import LLM
from topicseg.core.segmentation import Entry
from topicseg.document.transcript import FEWEST_CHAPTERS, SHORTEST_CHAPTER, clock_origin
from topicseg.features.embeddings import embed
from topicseg.features.naming import Namer
from topicseg.numeric.arrays import Array, ranks
from topicseg.pipeline.segment.context import ChunkContext
from topicseg.pipeline.segment.oversized import UnitSplitter
from topicseg.pipeline.segment.request import SegmentRequest
from topicseg.pipeline.segment.sizes import SizeMeasure
from topicseg.pipeline.units import Units
from topicseg.segmenters import default, llm, neural
from topicseg.segmenters.base import Analysis, Passage, run
from topicseg.segmenters.default.count import Fitted
from topicseg.segmenters.default.weights import shipped
from topicseg.text.words import count_words


def strengths(analysis: Analysis) -> Array:
    """Return each gap's probability of a cut within one unit or, for other methods, its rank."""
    if analysis.probabilities:
        return analysis.probabilities()
    return np.pad(ranks(analysis.evidence()[1:]), (1, 0))


def _as_fitted(passage: Passage, method: str, fitted: Fitted) -> Analysis:
    model = neural.model_of(passage) if method == NEURAL else default.model_of(passage, shipped())
    return default.as_fitted(model, fitted)


def _analysis(
    units: Units, language: str, request: SegmentRequest, outline: Sequence[Entry]
) -> Analysis:
    vectors = embed(units.texts, language, request.embeddings)
    passage = Passage(units.texts, language, vectors, layout=units.layout)
    if outline and not request.toc:
        in_units = [e._replace(start=bisect_left(units.starts, e.start)) for e in outline]
        return run(llm.analysis_of, passage, outline=in_units)
    if request.fitted_granularity:
        return run(_as_fitted, passage, method=request.method, fitted=request.fitted_granularity)
    return run(load("segmenters", DEFAULT if request.method == LLM else request.method), passage)


def _within_limits(
    units: Units, context: ChunkContext, language: str, request: SegmentRequest
) -> Units:
    if request.chapters:
        length = units.content.times[-1].end - clock_origin(units.content.times[0].start)
        # Units this short always leave room for the fewest chapters, if the recording does.
        longest = length / FEWEST_CHAPTERS - SHORTEST_CHAPTER
        if longest >= 0:
            in_seconds = ChunkContext(SizeMeasure(units.content, "seconds"), max(longest, 0.1))
            units = UnitSplitter(in_seconds, language).at_most(units)
    if request.max_size:
        units = UnitSplitter(context, language, request.overlap).at_most(units)
    return units


class AnalysedText:
    """Does the costly work once. `outline` is the user's or a model's, by offsets in the text."""

    def __init__(
        self, given: Units, language: str, request: SegmentRequest, outline: Sequence[Entry]
    ) -> None:
        self.content, self.request, self.outline = given.content, request, outline
        room = (request.max_size or np.inf) - request.overlap
        self.context = ChunkContext(SizeMeasure(self.content, request.size_in), room)
        if request.toc:
            units = replace(given, starts=sorted({*given.starts, *(e.start for e in outline)}))
        else:
            units = _within_limits(given, self.context, language, request)
        self.units = units
        # Results count a user's own units as they were given, even if a limit broke some up.
        self.counted_starts = given.starts if given.are_users_own else units.starts
        self.words = np.array(list(map(count_words, units.texts)))
        self.analysis = _analysis(units, language, request, outline)
        self.strengths: list[float] = strengths(self.analysis).round(3).tolist()
        self.namer = Namer(units.texts, language, [turn.speaker for turn in self.content.turns])
