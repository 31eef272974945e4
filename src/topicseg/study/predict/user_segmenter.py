"""Wraps a researcher's function as a segmenter."""

import hashlib
import json
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from typing import Any

import numpy as np

from topicseg.core.errors import TopicsegError, about
from topicseg.core.segmentation import Segmentation
from topicseg.segmenters.base import Analysis, Passage
from topicseg.study.data.corpus import Corpus
from topicseg.study.predict.answers import (
    Answer,
    GivenCuts,
    analysis_of,
    looks_like_scores,
    refuse_lengths,
)
from topicseg.study.predict.predictions import Predictions
from topicseg.study.predict.user_functions import (
    DEV,
    FOLDS,
    Lessons,
    asks_for,
    fit,
    is_fitted,
    learns_from,
    takes_count,
    wanted,
)
from topicseg.study.runtime.user_code import call, declared, import_function

Trained = Callable[[], Callable[..., Any]]  # gives the function as fitted on the training corpora
_FIELDS = {"cuts", "scores"}


class UserSegmenter:
    """It keeps every answer in `memory`, so no question is asked twice.

    The first answer shows whether the function gives cuts, scores or both.
    """

    def __init__(
        self,
        path: str,
        corpus: Corpus,
        sweep: Sequence[float] = (),
        trained: Trained | None = None,
        memory: dict[str, Any] | None = None,
    ) -> None:
        self._path, self._function, self._trained = path, import_function(path), trained
        self._is_fitted, self._corpus = is_fitted(self._function), corpus.digest
        dev = corpus.dev if learns_from(self._function) == DEV else []
        lessons = Lessons(dev, FOLDS if self._is_fitted else len(dev))
        self._parts, self._lesson = lessons.parts, lru_cache(FOLDS + 1)(lessons.texts)
        self._fitted = lru_cache(FOLDS + 1)(self._fit)
        self._sweep = sweep if self._is_fitted or asks_for(self._function, "threshold") else ()
        self._memory = {} if memory is None else memory
        self.first: Answer | None = None
        self._without_count: list[GivenCuts] = []
        self._with_count: list[tuple[GivenCuts, int, Callable[..., GivenCuts]]] = []

    def _fit(self, lesson: Hashable, settings: str) -> Callable[..., Any]:
        if self._trained:
            return self._trained()
        return fit(self._path, self._function, self._lesson(lesson), json.loads(settings))

    def _called(
        self, part: Passage, lesson: Hashable, count: int | None, params: Mapping[str, Any]
    ) -> Any:
        function = self._function
        available = {"seed": part.seed, "vectors": part.vectors, "language": part.language}
        if self._is_fitted:
            settings = declared(function, {**params, "seed": part.seed, "language": part.language})
            function = self._fitted(lesson, json.dumps(settings))
            params = {key: value for key, value in params.items() if key not in settings}
        elif asks_for(function, "dev"):
            available["dev"] = self._lesson(lesson)
        if count and not takes_count(function):
            return {"cuts": []}  # `checked` drops these
        given = [list(part.units), count] if takes_count(function) else [list(part.units)]
        return call(self._path, function, *given, **wanted(function, available) | dict(params))

    def _read(self, given: Any, size: int) -> Answer:
        if not (isinstance(given, Mapping) and given and given.keys() <= _FIELDS):
            is_scores = self.first.cuts is None if self.first else looks_like_scores(given, size)
            given = {"scores" if is_scores else "cuts": given}
        answer = Answer.checked(given, size)
        if self.first and [x is None for x in answer] != [x is None for x in self.first]:
            raise TopicsegError("Give cuts for every text, scores for every text, or both.")
        return answer

    def __call__(self, passage: Passage, **params: Any) -> Analysis:
        text = hashlib.sha256(json.dumps([self._corpus, passage.units]).encode()).hexdigest()[:20]

        def about_part(part: slice, lesson: Hashable, count: int | None, **changes: Any) -> Answer:
            vectors = None if passage.vectors is None else passage.vectors[part]
            shown = replace(passage, units=passage.units[part], vectors=vectors)
            return self._read(self._called(shown, lesson, count, params | changes), shown.size)

        def ask(count: int | None = None, repeat: int = 0, **changes: Any) -> Answer:
            question = repr([text, passage.seed, count, repeat, params | changes])
            if question not in self._memory:
                parts = (about_part(*p, count, **changes) for p in self._parts(passage.units))
                self._memory[question] = reduce(Answer.then, parts)
            return Answer(*self._memory[question])

        def at_threshold(level: float) -> Segmentation:
            # NaN stands for the function's own threshold, which is among its arguments.
            self._without_count.append(
                (own if np.isnan(level) else ask(threshold=level)).given_cuts
            )
            return self._without_count[-1].segmentation()

        def with_count(count: int) -> Segmentation:
            self._with_count.append((ask(count).given_cuts, count, lambda *a: ask(*a).given_cuts))
            return self._with_count[-1][0].segmentation()

        own = ask()
        self.first = self.first or own
        if own.scores:
            self._without_count.append(own.given_cuts)
            return analysis_of(own)
        size = passage.size
        return Analysis(size, lambda: np.zeros(size), at_threshold, with_count, np.nan, self._sweep)

    def checked(self, predictions: Predictions) -> Predictions:
        """Refuse lengths, and drop the variants that the function does not really give."""
        with about(self._path):
            refuse_lengths(self._without_count)
            refuse_lengths(answer for answer, _, _ in self._with_count)
            # A count that is only an upper limit shows best where there are many cuts.
            longest = sorted(self._with_count, key=lambda call: -len(call[0].numbers))[:3]
            if self.first and self.first.scores:
                lacks = ["own", "untuned"] if self.first.cuts is None else []
            else:
                lacks = [] if any(_follows_count(ask, n) for _, n, ask in longest) else ["count"]
        return predictions.without(*lacks)


def _follows_count(ask: Callable[[int, int], GivenCuts], count: int) -> bool:
    """Return whether a function cuts a text more often when it is asked for more segments."""
    few, many = [], []
    for repeat in range(1, 6):  # so that a function which cuts at random does not pass by luck
        few.append(ask(2, repeat).segmentation().count)
        many.append(ask(max(count, 3), repeat).segmentation().count)
        if max(few) >= min(many):
            return False
    return True
