"""A language model as the segmenter. It reads the numbered units, and returns an outline."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated

import numpy as np
from annotated_types import Ge

from topicseg.arrays import Array
from topicseg.chat.server import server_at
from topicseg.options import LEAST_CONTEXT, USUAL_CONTEXT
from topicseg.search.optimal import strongest
from topicseg.segmentation import Entry, Segmentation
from topicseg.segmenters import default
from topicseg.segmenters.base import Analysis, Passage
from topicseg.segmenters.llm.outline import PART, SECTION, SUBSECTION, outline_of

_NEAR = 2  # units; a cut of ours that is this close to one of the model's is the same cut


def analysis_of(passage: Passage, outline: Sequence[Entry], threshold: float = 0) -> Analysis:
    """Rank the model's cuts by their levels.

    The default segmenter orders the cuts within a level, and supplies any further cuts.
    """
    size, heights = passage.size, np.zeros(passage.size)
    for entry in sorted(outline, key=lambda entry: -entry.level):
        heights[entry.start] = SUBSECTION + 1 - entry.level
    heights[0] = 0
    own = cache(lambda: default.analyse(passage))

    def evidence() -> Array:
        return heights + own().evidence() / 2

    def down_to(level: float) -> Segmentation:
        return Segmentation.at(size, np.flatnonzero(heights >= max(SUBSECTION + 1 - level, 1)))

    def with_count(count: int) -> Segmentation:
        outlined = np.flatnonzero(heights)
        taken = {cut + step for cut in outlined for step in range(-_NEAR, _NEAR + 1)}
        further = {*own().split(count).cuts} - taken if count - 1 > len(outlined) else set()
        return strongest(evidence(), count, [*outlined, *further])

    counts = dict.fromkeys(down_to(level).count for level in (PART, SECTION, SUBSECTION))
    return Analysis(
        size,
        evidence,
        lambda level: down_to(SECTION - level),
        with_count,
        threshold,
        sweep=(-1, 0, 1, 2),
        level_counts=[count for count in counts if count > 1],
    )


def analyse(
    passage: Passage,
    *,
    writer: str | None = None,
    writer_model: str | None = None,
    writer_context: Annotated[int, Ge(LEAST_CONTEXT)] = USUAL_CONTEXT,
    threshold: float = 0,
) -> Analysis:
    """A `threshold` of 0 gives the sections, 1 the larger parts, and -1 the subsections too.

    The study scores these cuts under the model's name, so ours never stand in for an answer.
    """
    server = server_at(writer, writer_model, writer_context)
    return analysis_of(passage, outline_of(passage, server, may_stand_in=False), threshold)
