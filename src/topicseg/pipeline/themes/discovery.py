"""Finds the themes and subthemes of some texts, or assigns the texts to saved themes."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from topicseg.arrays import Array, one_hot
from topicseg.features.counts import TermCounts, count_terms
from topicseg.features.embeddings import embed
from topicseg.features.naming import Namer
from topicseg.features.theme_model import Matches, ThemeModel
from topicseg.finders.base import Collection
from topicseg.finders.default import can_be_divided, subdivided
from topicseg.methods import DEFAULT, load
from topicseg.pipeline.themes.request import ThemeRequest
from topicseg.results import Theme, ThemedTexts
from topicseg.text.terms import terms, topic_terms

NO_THEME = -1


class Assigned(NamedTuple):
    """The themes, still without sizes or examples, and each text's theme and subtheme."""

    found: ThemedTexts
    themes: Matches
    subthemes: Array
    typical: Array  # each text's similarity to its subtheme


def _count(texts: Sequence[str], language: str, method: str) -> TermCounts:
    """Count the terms. A large collection drops its rare terms, which a small one cannot spare."""
    found = (topic_terms if method == DEFAULT else terms)(texts, language)
    return count_terms(found, min_texts=3 if len(texts) >= 1000 else 2 if len(texts) >= 50 else 1)


def _labels(collection: Collection, request: ThemeRequest) -> Array:
    count = request.themes and min(request.themes, collection.size)
    if count == 1 or not can_be_divided(collection.matrix):
        return np.zeros(collection.size, int)
    params = {"detail": request.detail} if request.detail else {}
    return load("finders", request.method)(collection, count, 0, **params).labels


def _by_size(labels: Array) -> Array:
    """Renumber the themes from the largest down. Ties go by their first text."""
    _, firsts, places, sizes = np.unique_all(labels)
    return np.argsort(np.lexsort((firsts, -sizes)))[places]


def _with_topic_words(
    texts: list[str], runs: list[Array], language: str, request: ThemeRequest
) -> list[int]:
    """Return the indices of the texts that have a word to cluster on, unlike "n/a"."""
    has_words = np.array(list(map(bool, topic_terms(texts, language))))
    for run in runs:
        has_words[run] = True  # its neighbours speak for it
    if has_words.sum() < (request.themes or 1):
        has_words[:] = True
    if not (has_words.all() or request.allow_none):
        warnings.warn(
            f"{(~has_words).sum():,} of the texts hold no word of a topic. They are put in theme 0 "
            "with a confidence of 0; --allow-none gives them no theme.",
            stacklevel=5,
        )
    return np.flatnonzero(has_words).tolist()


def _within_themes(labels: Array, finer: Array) -> Array:
    """Renumber the subthemes theme by theme, and within each theme from the largest down."""
    ranks = _by_size(finer)
    return np.unique(labels * len(labels) + ranks, return_inverse=True)[1]


def _named(namer: Namer, labels: Array, sublabels: Array) -> tuple[Theme, ...]:
    """Name the themes and subthemes. A theme's only subtheme gets the theme's name."""
    themes = []
    for number, name in enumerate(namer.of_themes(labels)):
        members = np.flatnonzero(labels == number)
        own, local = np.unique(sublabels[members], return_inverse=True)
        names = namer.of_subthemes(members, local, name) if len(own) > 1 else [name]
        parts = (Theme(int(i), n.keywords, 0, n.title) for i, n in zip(own, names, strict=True))
        themes.append(Theme(number, name.keywords, 0, name.title, subthemes=tuple(parts)))
    return tuple(themes)


def discovered(
    texts: list[str], runs: list[Array], language: str, request: ThemeRequest, speakers: list[str]
) -> Assigned:
    # Sorted, the texts give the same themes in whatever order they came.
    key = texts.__getitem__ if request.method == DEFAULT else None
    order = sorted(_with_topic_words(texts, runs, language, request), key=key)
    place, ordered = np.full(len(texts), -1), [texts[i] for i in order]
    place[order] = range(len(order))
    counts = _count(ordered, language, request.method)
    vectors = embed(ordered, language, request.embeddings)
    collection = Collection(counts, vectors=vectors, runs=[place[run] for run in runs])
    if request.method != DEFAULT:
        counts = _count(ordered, language, DEFAULT)
        import sklearn.cluster  # noqa: F401 - its threads must exist before they can be limited
    # Threads add in another order, which is enough to reach another clustering.
    with threadpool_limits(1):
        labels = _by_size(_labels(collection, request))
        sublabels = _within_themes(
            labels, subdivided(replace(collection, counts=counts), labels, 0)
        )
    model, finer = (
        ThemeModel.of(counts, vectors, x, language, request.embeddings) for x in (labels, sublabels)
    )
    themes = _named(Namer(ordered, language, speakers), labels, sublabels)

    def placed(values: Array) -> Array:
        """Put values back in the input's order. A text that was left out gets 0."""
        return np.append(values, 0)[place]

    return Assigned(
        ThemedTexts(themes, (), replace(model, finer=finer)),
        Matches(*map(placed, model.match(counts.matrix, vectors, labels))),
        placed(sublabels),
        placed(finer.match(counts.matrix, vectors, sublabels).similarity),
    )


def assigned_to(saved: ThemedTexts, texts: list[str]) -> Assigned:
    model: ThemeModel = saved._model
    counts, vectors = model.counts(texts), embed(texts, model.language, model.embeddings)
    matches = model.match(counts, vectors)
    if model.finer is None:  # a file of version 1
        return Assigned(saved, matches, np.full(len(texts), NO_THEME), matches.similarity)
    parents = np.array([theme.id for theme in saved.themes for _ in theme.subthemes])
    allowed = one_hot(parents, len(saved.themes)).T.tocsr()[matches.labels]
    sublabels = model.finer.nearest_within(counts, vectors, allowed)
    return Assigned(
        saved, matches, sublabels, model.finer.match(counts, vectors, sublabels).similarity
    )
