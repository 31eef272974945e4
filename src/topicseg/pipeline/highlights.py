"""The sentences that stand for a segment."""

from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from topicseg.features.counts import count_terms
from topicseg.pipeline.content import Content
from topicseg.pipeline.units import count_words, sentence_pieces
from topicseg.results import Segment
from topicseg.text.phrases import PhraseReader

_SENTENCES = 2
_WORDS_AND_WORTH = (3, 10, 35, 80), (0.1, 1, 1, 0.3)
_KEYWORD_BONUS, _QUESTION_WORTH, _REPEAT_WORTH = 2, 0.5, 0.3


class Highlight(NamedTuple):
    speaker: str
    sentence: str


def _sentence_starts(content: Content, segment: Segment, language: str) -> list[int]:
    """Written blocks end a sentence, and cues do not."""
    blocks = () if content.times else (x for b in content.blocks for x in (b.start, b.end))
    inside = (
        x for x in (*blocks, *(t.start for t in segment.turns)) if segment.start < x < segment.end
    )
    spans = pairwise(sorted({segment.start, *inside, segment.end}))
    return [a + x for a, b in spans for x in sentence_pieces(content.said[a:b], language)]


def highlights(content: Content, segment: Segment, language: str) -> list[Highlight]:
    """Those that hold the most of the segment's recurring terms, and not the same ones."""
    starts = _sentence_starts(content, segment, language)
    texts = [content.plain_text(a, b) for a, b in pairwise([*starts, segment.end])]
    reader = PhraseReader(language, segment.speakers)
    counts = count_terms([list(filter(None, map(reader.term, reader.words(t)))) for t in texts])
    present = counts.matrix.sign()
    named = [
        reader.term(word) for word in reader.words(" ".join([segment.title, *segment.keywords]))
    ]
    weights = np.log(present.sum(axis=0) + 0.2) * (
        1 + _KEYWORD_BONUS * np.isin(counts.vocabulary, named)
    )
    lengths = np.array(list(map(count_words, texts)))
    worth = np.interp(lengths, *_WORDS_AND_WORTH) / np.sqrt(lengths + 5)
    worth *= [_QUESTION_WORTH if text.endswith("?") else not text.startswith("#") for text in texts]
    chosen: list[int] = []
    for _ in range(_SENTENCES):
        said = {texts[i] for i in chosen} | {""}
        scores = np.where([text in said for text in texts], -1, (present @ weights + 1e-3) * worth)
        if scores.max() >= 0:
            chosen.append(int(scores.argmax()))
            weights[present[[chosen[-1]]].indices] *= _REPEAT_WORTH
    speakers, turns = ["", *(t.speaker for t in segment.turns)], [t.start for t in segment.turns]
    return [Highlight(speakers[bisect_right(turns, starts[i])], texts[i]) for i in sorted(chosen)]
